/** Puts a change together from its two graphs. */
import type { Snapshot } from '../../graph/snapshot.js';
import { byPath, fileChangesOf, type FilePair, type Lines } from './file-changes.js';
import type { Change, FileChange } from './model.js';
import { symbolChangesIn } from './symbol-changes.js';

export function assembleChange(sides: Omit<Change, 'files' | 'symbols'>, files: readonly FileChange[]): Change {
  const sorted = files.toSorted(byPath);
  return {
    ...sides,
    files: sorted,
    symbols: sorted.flatMap((file) => symbolChangesIn(sides.before, sides.after, file)),
  };
}

export interface BetweenOptions {
  readonly label?: string;
  /** True unless given. */
  readonly isInWorkingTree?: boolean;
  /** The files that differ and are in neither graph, which the snapshots cannot tell of. */
  readonly otherFiles?: readonly FilePair[];
}

/** Both snapshots must still be able to give their text, as a variant and the current snapshot can. */
export function changeBetween(before: Snapshot, after: Snapshot, options: BetweenOptions = {}): Change {
  const { label = 'two snapshots', isInWorkingTree = true, otherFiles = [] } = options;
  const paths = new Set([...before.files.all(), ...after.files.all()].map(({ info }) => info.path));
  const linesIn = (side: Snapshot, path: string): Lines => side.files.get(path) && side.linesOf(path);
  const pairs = [...paths]
    .filter((path) => before.files.get(path)?.info.hash !== after.files.get(path)?.info.hash)
    .map((path) => ({ path, before: linesIn(before, path), after: linesIn(after, path) }));
  const others = otherFiles.filter(({ path }) => !paths.has(path));
  return assembleChange({ label, before, after, isInWorkingTree }, fileChangesOf([...pairs, ...others]));
}
