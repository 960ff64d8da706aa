import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { offlineMapOf } from '../../../app/offline-map.js';
import { cacheFolder } from '../../../storage/folders.js';
import { InputError } from '../../../workspace/input-error.js';
import { absolutePathOf } from '../../../workspace/root.js';
import { sha256Of } from '../../../workspace/strings/sha256.js';
import { errorCodeOf } from '../../../workspace/system-error.js';
import { print } from '../output.js';
import { withRepository } from '../with-repository.js';

/** Outside the repository, where nothing is written unasked. */
function usualFileFor(root: string): string {
  return join(cacheFolder(), 'maps', `${basename(root)}-${sha256Of(root, 8)}.html`);
}

export function writeMap(root: string | undefined, written: string | undefined): Promise<void> {
  if (written !== undefined && !/\.html?$/i.test(written))
    throw new InputError('invalid_argument', 'The map is HTML; give a file whose name ends in .html.');
  return withRepository(
    root,
    async (repository, options) => ({
      file: written === undefined ? usualFileFor(repository.root) : absolutePathOf(written, process.cwd()),
      html: await repository.inspect(({ snapshot }) => offlineMapOf(snapshot, basename(repository.root)), options),
    }),
    ({ file, html }) => {
      try {
        mkdirSync(dirname(file), { recursive: true, ...(written === undefined && { mode: 0o700 }) });
        writeFileSync(file, html);
      } catch (error) {
        throw new InputError('cannot_write', `${file} cannot be written (${errorCodeOf(error)}); give another file.`);
      }
      return print(file);
    },
  );
}
