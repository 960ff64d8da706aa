/** The relations between declarations that one side of a change has and the other lacks. Lines play no part. */
import { isBookkeepingKind, type CodeSymbol, type Edge } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { folderOf } from '../../workspace/paths.js';
import type { Change } from './model.js';
import { relinkedPaths } from './relinked.js';
import { holderOf } from './symbol-changes.js';

export interface EdgeChange {
  readonly status: 'added' | 'removed';
  /** The declaration or test that holds the site. */
  readonly source: CodeSymbol;
  /** The first site, on its side of the change. */
  readonly edge: Edge;
}

/** One edge for each source, kind and target. `pathNow` follows a renamed file. */
function relationsIn(snapshot: Snapshot, path: string, pathNow: (path: string) => string): Map<string, Edge> {
  // Without the ordinal, which shifts when a namesake is put above.
  const nameOf = ({ file, kind, qualifiedName }: CodeSymbol): string =>
    `${pathNow(file.path)}#${kind === 'module' ? '' : qualifiedName}`;
  const relations = new Map<string, Edge>();
  for (const edge of snapshot.edgesIn(path)) {
    const { kind, source, target } = edge;
    if (isBookkeepingKind(kind) || holderOf(snapshot, target) !== target) continue;
    // The import of a package names one of its files, and which one is of no account.
    const to =
      kind === 'imports' && target.file.header.packageName !== '' ? folderOf(target.file.path) : nameOf(target);
    const key = `${nameOf(holderOf(snapshot, source))}\0${kind}\0${to}`;
    if (!relations.has(key)) relations.set(key, edge);
  }
  return relations;
}

/** By file, the removed before the added. */
export function edgeChangesOf(change: Change): EdgeChange[] {
  const { before, after, files } = change;
  const newPaths = new Map(files.map(({ path, oldPath = path }) => [oldPath, path]));
  const oldPaths = new Map(files.map(({ path, oldPath = path }) => [path, oldPath]));
  const pathNow = (path: string): string => newPaths.get(path) ?? path;
  return relinkedPaths(change)
    .filter((path) => pathNow(path) === path)
    .flatMap((path) => {
      const olds = relationsIn(before, oldPaths.get(path) ?? path, pathNow);
      const news = relationsIn(after, path, (same) => same);
      const only = (status: EdgeChange['status'], side: Snapshot, own: typeof olds, other: typeof olds): EdgeChange[] =>
        [...own]
          .filter(([key]) => !other.has(key))
          .map(([, edge]) => ({ status, source: holderOf(side, edge.source), edge }));
      return [...only('removed', before, olds, news), ...only('added', after, news, olds)];
    });
}
