/**
 * The packages that few users need, and that `sextant add` puts in the cache folder.
 *
 * Invariant: one is looked for there and beside Sextant, and never in a repository.
 */
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder } from '../../storage/folders.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { foldersAbove } from '../installed.js';

export interface Extra {
  readonly purpose: string;
  /** An npm package, and its exact version. */
  readonly name: string;
  readonly version: string;
}

export const EXTRAS = {
  onnx: { purpose: 'runs local embedding models (300 MB)', name: 'onnxruntime-node', version: '1.31.1' },
  'ast-grep-cpp': { purpose: 'searches C++ by syntax (34 MB)', name: '@ast-grep/lang-cpp', version: '0.0.6' },
  'ast-grep-csharp': { purpose: 'searches C# by syntax (63 MB)', name: '@ast-grep/lang-csharp', version: '0.0.6' },
  'ast-grep-kotlin': { purpose: 'searches Kotlin by syntax (43 MB)', name: '@ast-grep/lang-kotlin', version: '0.0.7' },
  'ast-grep-ruby': { purpose: 'searches Ruby by syntax (26 MB)', name: '@ast-grep/lang-ruby', version: '0.0.7' },
} as const satisfies Record<string, Extra>;

export type ExtraName = keyof typeof EXTRAS;

export function isExtraName(name: string): name is ExtraName {
  return Object.hasOwn(EXTRAS, name);
}

/** Each version has its own, so that two releases of Sextant can share a cache. */
export function installFolderOf(extra: ExtraName): string {
  const { name, version } = EXTRAS[extra];
  const digest = sha256Of(`${name}@${version}`, 8);
  return join(cacheFolder(), 'extras', `${extra}-${digest}`);
}

/** The folder of its package. Looked for at each call, so that a running server sees one that was added. */
export function findExtra(extra: ExtraName): string | undefined {
  return [installFolderOf(extra), ...foldersAbove(dirname(fileURLToPath(import.meta.url))).filter(holdsOwnPackages)]
    .map((folder) => join(folder, 'node_modules', EXTRAS[extra].name))
    .find((folder) => existsSync(join(folder, 'package.json')));
}

/** Further up may lie a project that has Sextant as a dependency, and whose packages are its own choice. */
function holdsOwnPackages(folder: string): boolean {
  return existsSync(join(folder, 'dist', 'program.chunks'));
}
