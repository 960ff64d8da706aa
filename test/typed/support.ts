/** Trusted scratch workspaces, and their call edges as lines to compare. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { openRepository, type OpenOptions, type Repository } from '../../src/app/index.js';
import { grantTrust } from '../../src/toolchain/trust.js';
import { isAlive } from '../support/programs.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

const hasGo = spawnSync('go', ['version']).status === 0;
if (!hasGo) console.warn('Go is not installed, so the tests of its compiler tier are skipped. They fail in CI.');

export const CAN_TEST_GO = hasGo || process.env.CI === 'true';

/** Only a compiler follows the renamed keys from `getUser` to `User.save`. */
export const REMAPPED = `
-- model.ts --
export class User { save() {} }
export class Draft { save() {} }
type Getters<T> = { [K in keyof T & string as \`get\${Capitalize<K>}\`]: () => T[K] };
export declare function wrap(): Getters<{ user: User }>;
-- main.ts --
import { wrap } from './model';
export function run() { wrap().getUser().save(); }
-- other.ts --
export function alone() { alone(); }
`;

export function useScratchSettings() {
  const folder = temporaryFolder();
  vi.stubEnv('SEXTANT_CONFIG_DIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

export function trusted(archive: string) {
  useScratchSettings();
  const root = unpack(archive, { useGit: false });
  grantTrust(root);
  return root;
}

export async function open(root: string, options: OpenOptions = {}) {
  const repository = await openRepository({ root, cacheFolder: false, ...options });
  onTestFinished(() => repository.close());
  return repository;
}

export async function callsIn(repository: Repository, file: string) {
  return [...(await repository.export())].flatMap((record) =>
    record.type === 'edge' &&
    record.file === file &&
    /^(calls|instantiates)$/.test(record.kind) &&
    record.evidence !== 'inferred'
      ? `${record.name} ${record.kind} ${record.target} ${record.evidence}`
      : [],
  );
}

export function edit(root: string, path: string, change: (text: string) => string) {
  writeFileSync(join(root, path), change(readFileSync(join(root, path), 'utf8')));
}

export function filesUnder(root: string) {
  return readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
}

/** A package that passes for TypeScript 7, and runs `script` where its API would load. */
export function brokenTypeScript(script: string) {
  return `-- node_modules/typescript/package.json --
{ "name": "typescript", "version": "7.9.0", "exports": { "./sync": "./sync.cjs" } }
-- node_modules/typescript/sync.cjs --
${script}
`;
}

/** Starts a child, notes both process ids in the workspace, and never answers. */
export const HANGING = brokenTypeScript(`
const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
require('fs').writeFileSync('pids', process.pid + ' ' + child.pid);
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);`);

/** Those of the hanging compiler's processes that still run. One that nobody has collected yet does not. */
export function survivors(root: string) {
  const pids = readFileSync(join(root, 'pids'), 'utf8').split(' ');
  return pids.map(Number).filter(isAlive);
}
