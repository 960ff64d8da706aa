/** Follows files through their renames, so that old commits speak of today's names. */
import type { CommitRecord } from './commit-records.js';
import { MAX_FOCUSED_FILES, type Commit, type Rename } from './model.js';

interface TrackedFile {
  path: string;
}

const NO_RENAMES: readonly Rename[] = [];

/** For each record, the file of each change. The records are newest first. */
function trackFiles(records: readonly CommitRecord[]): TrackedFile[][] {
  // An old name still leads to its file, since a branch that forked before the rename goes on using it.
  const byName = new Map<string, TrackedFile>();
  const track = ([status, path, from]: CommitRecord['changes'][number]): TrackedFile => {
    const name = from ?? path;
    const known = byName.get(name);
    const isNameReused = status === 'A' && known?.path !== name;
    const file = known && !isNameReused ? known : { path };
    if (from !== undefined) file.path = path;
    byName.set(name, file).set(path, file);
    return file;
  };
  return records
    .toReversed()
    .map(({ changes }) => changes.map(track))
    .reverse();
}

/** Today's names, each once, and beside them the names of the time. Two files may have come to share a name. */
function pairedNames(names: string[], changes: CommitRecord['changes']): [string[], string[]] {
  if (changes.every(([, path], at) => path === names[at])) return [names, names];
  const pairs = new Map(changes.map(([, path], at) => [names[at] ?? path, path]));
  return [[...pairs.keys()], [...pairs.values()]];
}

export function commitsOf(records: readonly CommitRecord[]): Commit[] {
  const tracked = trackFiles(records);
  return records.flatMap(({ id, time, author, subject, body, changes }, position) => {
    if (changes.length === 0) return [];
    const names = (tracked[position] ?? []).map(({ path }) => path);
    const renames = changes.some(([status]) => status === 'R')
      ? changes.flatMap(([, to, from], at) => (from === undefined ? [] : [{ from, to, path: names[at] ?? to }]))
      : NO_RENAMES;
    const [paths, pathsThen] = pairedNames(names, changes);
    const isBulk = paths.length > MAX_FOCUSED_FILES;
    return [{ id, time, author, subject, body, paths, isBulk, renames, pathsThen }];
  });
}
