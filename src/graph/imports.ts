/** Which files import which. */
import { folderOf } from '../workspace/paths.js';
import { compareEdges, type Edge, type FileInfo } from './model.js';
import type { Snapshot } from './snapshot.js';

export function importsOf(snapshot: Snapshot, path: string): Edge[] {
  return snapshot.edgesIn(path).filter((edge) => edge.kind === 'imports');
}

/** In a language that imports whole packages, an import's edge goes to one file and stands for all of them. */
export function importersOf(snapshot: Snapshot, file: FileInfo): Edge[] {
  const { packageName } = file.header;
  const folder = folderOf(file.path);
  const isSibling = (other: FileInfo): boolean =>
    other.header.packageName === packageName && folderOf(other.path) === folder;
  const files =
    packageName === '' || file.isTest
      ? [file]
      : snapshot.files
          .all()
          .map(({ info }) => info)
          .filter(isSibling);
  return files
    .flatMap(({ path }) => snapshot.symbolsIn(path).slice(0, 1))
    .flatMap((module) => snapshot.edgesTo(module).filter((edge) => edge.kind === 'imports'))
    .sort(compareEdges);
}
