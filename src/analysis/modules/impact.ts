/** The files that a change reaches through imports. */
import { comparePaths } from '../../workspace/paths.js';
import { effectThrough, EVERYTHING, exportsReachedBy, isKnownName, type Effect } from './changed-names.js';
import { withAssets, type ModuleEdge, type UnresolvedImport } from './model.js';
import type { ModuleGraph } from './module-graph.js';

export interface ModuleChange {
  readonly files: readonly string[];
  /** For some of the files, the symbols that changed. One without any has changed in full. */
  readonly symbols?: ReadonlyMap<string, readonly string[]> | undefined;
  readonly includeAssets?: boolean | undefined;
}

export interface ImpactedFile {
  readonly path: string;
  /** 0 for a changed file. */
  readonly depth: number;
  /** The file that it imports, one step nearer to the change. */
  readonly via: string | undefined;
}

export interface Impact {
  /** By depth and path, with the changed files. */
  readonly files: readonly ImpactedFile[];
  /** Of the whole workspace, since any of them could be a missing importer. */
  readonly unresolved: readonly UnresolvedImport[];
  /** As `file#name`: changed symbols that their file does not have, and that were taken for removed ones. */
  readonly unknownSymbols: readonly string[];
}

/** Name paths that have newly changed in a file. */
interface Wave {
  readonly path: string;
  readonly names: readonly string[];
  /** False for all that follows from a file without changed symbols, which reaches every importer. */
  readonly isNarrowed: boolean;
}

const IN_FULL: Effect = { names: [EVERYTHING] };

/** Pass the changed files that no longer exist to `moduleGraphOf`, or their importers are not found. */
export function impactOf(graph: ModuleGraph, { files, symbols, includeAssets = true }: ModuleChange): Impact {
  const { snapshot } = graph;
  const impacted = new Map<string, ImpactedFile>(files.map((path) => [path, { path, depth: 0, via: undefined }]));
  const sent = new Map<string, Set<string>>();
  const sentInFull = new Set<string>();
  const finishedGroups = new Set<readonly ModuleEdge[]>();
  let waves: Wave[] = [];

  /** A relay is listed only once the change has gone through it to another file. */
  const relays = new Map<string, ImpactedFile>();
  const list = (file: ImpactedFile): void => {
    for (let each: ImpactedFile | undefined = file; each && !impacted.has(each.path); each = relays.get(each.via ?? ''))
      impacted.set(each.path, each);
  };
  const send = (path: string, names: readonly string[], isNarrowed: boolean): void => {
    if (sentInFull.has(path)) return;
    if (!isNarrowed) sentInFull.add(path);
    const known = sent.get(path) ?? new Set();
    const fresh = isNarrowed
      ? names.filter((name) => !known.has(EVERYTHING) && known.size < known.add(name).size)
      : names;
    sent.set(path, known);
    if (fresh.length > 0) waves.push({ path, names: fresh, isNarrowed });
  };
  const unresolved = graph.allUnresolved();
  for (const path of [...impacted.keys()].sort(comparePaths)) {
    const named = symbols?.get(path) ?? [];
    send(path, named.length > 0 ? exportsReachedBy(snapshot, path, named) : [EVERYTHING], named.length > 0);
  }

  for (let depth = 1; waves.length > 0; depth++) {
    const current = waves.sort((a, b) => comparePaths(a.path, b.path));
    waves = [];
    for (const { path, names, isNarrowed } of current) {
      for (const group of graph.edgeGroupsTo(path)) {
        if (finishedGroups.has(group)) continue;
        // Embedding takes a file's bytes, which its own imports do not change.
        const edges = withAssets(group, includeAssets && depth === 1);
        if (!isNarrowed && edges.length === group.length) finishedGroups.add(group);
        for (const edge of edges) {
          const { from } = edge;
          if (from === path || sentInFull.has(from)) continue;
          const effect = isNarrowed ? effectThrough(snapshot, edge, names) : IN_FULL;
          if (!effect) continue;
          const file = { path: from, depth, via: path };
          if (!effect.isRelay) list(file);
          else if (!relays.has(from)) relays.set(from, file);
          send(from, effect.names, isNarrowed);
        }
      }
    }
  }
  return {
    files: [...impacted.values()].sort((a, b) => a.depth - b.depth || comparePaths(a.path, b.path)),
    unresolved: withAssets(unresolved, includeAssets),
    unknownSymbols: [...(symbols ?? [])].flatMap(([path, names]) => {
      const file = snapshot.files.get(path);
      const isRead = file?.symbols.moduleOutline.hasReadableExports;
      return names.flatMap((name) => (isRead && !isKnownName(file, name) ? `${path}#${name}` : []));
    }),
  };
}
