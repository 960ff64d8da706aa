/** Which files import which. */
import { hashText } from '../facts/hash.js';
import { folderOf } from '../workspace/paths.js';
import type { KeysOf } from './file-set.js';
import { compareEdges, type Edge, type FileInfo } from './model.js';
import type { Snapshot } from './snapshot.js';

const FOLDER_KEYS: KeysOf = ({ info }) => Int32Array.of(hashText(folderOf(info.path)));

export function importsOf(snapshot: Snapshot, path: string): Edge[] {
  return snapshot.edgesIn(path).filter((edge) => edge.kind === 'imports');
}

/** Without those of the folders inside it. */
export function filesInFolder(snapshot: Snapshot, folder: string): FileInfo[] {
  return snapshot.files
    .having(FOLDER_KEYS, hashText(folder))
    .map(({ info }) => info)
    .filter(({ path }) => folderOf(path) === folder);
}

/** The files that share a file's top-level names: those of its package, or else itself alone. */
export function packageFilesOf(snapshot: Snapshot, file: FileInfo): FileInfo[] {
  const { packageName } = file.header;
  if (packageName === '') return [file];
  return filesInFolder(snapshot, folderOf(file.path)).filter((other) => other.header.packageName === packageName);
}

/** In a language that imports whole packages, an import's edge goes to one file and stands for all of them. */
export function importersOf(snapshot: Snapshot, file: FileInfo): Edge[] {
  return (file.isTest ? [file] : packageFilesOf(snapshot, file))
    .flatMap(({ path }) => snapshot.symbolsIn(path).slice(0, 1))
    .flatMap((module) => snapshot.edgesTo(module).filter((edge) => edge.kind === 'imports'))
    .sort(compareEdges);
}
