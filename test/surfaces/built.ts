/** Runs the built command as a user would, on small repositories, with a cache of its own. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { temporaryFolder, unpack } from '../support/txtar.js';

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(CHECKOUT, 'dist', 'cli.js');
// What npm links as `sextant`. It starts sooner than the module above, which clients' settings name.
const BIN = join(CHECKOUT, 'dist', 'cli.cjs');

export const SHOP = `
-- src/store.ts --
export interface Store {
  save(item: string): void;
}
export class DiskStore implements Store {
  /** Writes an item to disk. */
  save(item: string): void {
    encodeItem(item);
  }
}
export function encodeItem(item: string): string {
  return item.trim();
}
-- src/checkout.ts --
import { DiskStore } from './store';
export function checkout(store: DiskStore): void {
  store.save('order');
}
`;

/** Far more text than the main thread parses by itself. Each file's `step<N>` calls that of the file before. */
export function largeRepository(files = 300) {
  const filler = Array.from(
    { length: 60 },
    (_, n) => `export function helper${n}(a: number) { return step(a) + ${n}; }`,
  );
  const fileOf = (n: number) =>
    [
      `-- src/part${n}.ts --`,
      n > 0 ? `import { step${n - 1} } from './part${n - 1}';` : '',
      `export function step${n}(a: number): number { return ${n > 0 ? `step${n - 1}(a)` : 'a'}; }`,
      `const step = step${n};`,
      ...filler,
    ].join('\n');
  return unpack(Array.from({ length: files }, (_, n) => fileOf(n)).join('\n'));
}

/** For a test of what lies in the cache: the command keeps its bytecode there, and not with that of other tests. */
export const OWN_BYTECODE = { NODE_COMPILE_CACHE: '' };

export function scratchEnv(extra: Record<string, string> = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SEXTANT_'));
  const folders = { SEXTANT_CACHE_DIR: temporaryFolder(), SEXTANT_CONFIG_DIR: temporaryFolder() };
  return { ...Object.fromEntries(inherited), ...folders, ...extra } as Record<string, string>;
}

export function sextant(cwd: string, args: string[], { env = scratchEnv(), input = '' } = {}) {
  const options = { cwd, env, input, encoding: 'utf8', maxBuffer: Infinity } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  return { status, stdout, stderr };
}

/** The source files of the chunks that a command ran, from the folder that was its `NODE_V8_COVERAGE`. */
export function modulesRun(coverage: string) {
  const read = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));
  const sources: string[][] = read(CHECKOUT, 'dist', '.chunk-sources.json');
  return readdirSync(coverage)
    .flatMap((file) => read(coverage, file).result)
    .flatMap(({ url }) => sources[Number(/program\.chunks(?:#|%23)(\d+)$/.exec(url)?.[1])] ?? []);
}

export function start(cwd: string, args: string[], env = scratchEnv()) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env });
  onTestFinished(() => void child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  return { child, ended: once(child, 'close').then(([status, signal]) => ({ status, signal, stderr })) };
}
