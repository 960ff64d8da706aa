import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ownFolder = dirname(fileURLToPath(import.meta.url));
// Bundled, this code is in a chunk directly in `dist/`. Unbundled, it is in `src/languages/common/`.
const distFolder = basename(ownFolder) === 'common' ? join(ownFolder, '../../../dist') : ownFolder;

/** The absolute path of a file that the build puts under `dist/`. */
export function assetPath(relativePath: string): string {
  return join(distFolder, relativePath);
}
