/** Arithmetic on dependency paths, which are absolute and use `/` on every platform. */
import { posix } from 'node:path';
import { isOutsideWorkspace, type Disk } from '../../facts/dependencies.js';
import { folderOf } from '../../workspace/paths.js';

/** The folder of an importer, whichever kind of path names it. */
export function diskFolderOf(disk: Disk, importer: string): string {
  return folderOf(isOutsideWorkspace(importer) ? importer : posix.join(disk.root, importer));
}

/** An absolute path as the platform writes it. Undefined for a relative one, whose meaning is not known here. */
export function dependencyPathOf(written: string | undefined): string | undefined {
  if (written === undefined) return undefined;
  const path = /^[a-z]:[/\\]/i.test(written) ? `/${written.replaceAll('\\', '/')}` : written;
  return path.startsWith('/') ? posix.normalize(path).replace(/\/$/, '') : undefined;
}

/** Stops at the first result, so that later places are not probed. */
export function firstResult<T, R>(items: Iterable<T>, find: (item: T) => R | undefined): R | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}
