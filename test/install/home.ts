/** A scratch home folder with a project in it, and an environment that names nothing outside them. */
import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { programsOnPath } from '../../src/toolchain/installed.js';
import { IS_WINDOWS, homeAt, makeLink, slashed } from '../support/platform.js';
import { CHECKOUT, sextant, SHOP } from '../surfaces/built.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

export const SCRIPT = join(CHECKOUT, 'dist', 'cli.cjs');
export const NODE = process.execPath;

const [GIT] = programsOnPath('git');

export function put(folder: string, files: Record<string, string | Buffer>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Every folder, link and file below it, with modes and bytes. */
export function treeOf(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => !/^\.git\b/.test(path));
  const describe = (path: string, stats = lstatSync(path)) => {
    if (stats.isSymbolicLink()) return `-> ${readlinkSync(path)}`;
    return stats.isFile() ? `${stats.mode.toString(8)} ${readFileSync(path, 'latin1')}` : 'folder';
  };
  return Object.fromEntries(paths.map((path) => [slashed(path), describe(join(folder, path))]));
}

/** Read by the formats' own libraries, not by the code under test. */
export function settingsIn(path: string) {
  const text = new TextDecoder().decode(readFileSync(path));
  if (path.endsWith('.toml')) return parseToml(text);
  const errors: never[] = [];
  const data = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) throw new Error(`${path} does not parse:\n${text}`);
  return data ?? {};
}

export function scratchHome(files: Record<string, string | Buffer> = {}) {
  const [home, bin, project] = [temporaryFolder(), temporaryFolder(), unpack(SHOP)];
  put(home, files);
  // On Windows git finds its parts from its own folder, which holds no client.
  if (!IS_WINDOWS) makeLink(GIT, join(bin, 'git'));
  const env: Record<string, string> = {
    ...homeAt(home),
    PATH: IS_WINDOWS ? bin + delimiter + dirname(GIT) : bin,
    NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE!,
    GLIBC_TUNABLES: process.env.GLIBC_TUNABLES!,
    SEXTANT_CACHE_DIR: temporaryFolder(),
    SEXTANT_CONFIG_DIR: join(temporaryFolder(), 'sextant'),
    SEXTANT_DATA_DIR: temporaryFolder(),
  };
  const run = (line: string, cwd = project) => sextant(cwd, line.split(' '), { env });
  return { home, bin, project, env, run, read: (path: string) => settingsIn(join(home, path)) };
}
