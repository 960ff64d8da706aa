// What the scripts know about the checkout they run in.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = join(dirname(fileURLToPath(import.meta.url)), '..');

/** In a build's folder, the file that holds the hash of what it was built from. */
export const STAMP_FILE = '.inputs';

export function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), 'utf8'));
}

/** The files in and below a folder, sorted, relative to it and with `/` between the parts. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => name.replaceAll('\\', '/'))
    .sort();
}

/** Of the names and contents of the given files and folders of the checkout. */
export function hashOf(paths, seed = '') {
  const hash = createHash('sha256').update(seed);
  for (const path of paths) {
    const isFolder = statSync(join(root, path)).isDirectory();
    for (const file of isFolder ? filesIn(join(root, path)).map((name) => `${path}/${name}`) : [path])
      hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest('hex');
}

export function hashOfBuildInputs() {
  return hashOf(['src', 'dashboard', 'scripts', 'package.json', 'package-lock.json', 'tsconfig.json']);
}
