/** What a file imports, directly and not. */
import { comparePaths } from '../../workspace/paths.js';
import { withAssets, type ImportPlace, type ModuleEdge, type UnresolvedImport } from './model.js';
import type { ModuleGraph } from './module-graph.js';

export const DEFAULT_MAX_DEPTH = 5;

export interface DependencyOptions {
  readonly maxDepth?: number | undefined;
  readonly includeExternal?: boolean | undefined;
  readonly includeAssets?: boolean | undefined;
}

export interface Dependency {
  readonly path: string;
  /** The fewest imports that lead to it. */
  readonly depth: number;
  readonly isAsset: boolean;
}

export interface Dependencies {
  /** By depth and path, without the roots. */
  readonly files: readonly Dependency[];
  /** These three are of the files that were expanded, nearest first. */
  readonly edges: readonly ModuleEdge[];
  readonly external: readonly ImportPlace[];
  readonly unresolved: readonly UnresolvedImport[];
  /** The files at the greatest depth that import something which is not in `files`. */
  readonly unexpanded: readonly string[];
  /** Source among `files` that is not indexed, so that its own imports are not known. */
  readonly unread: readonly string[];
}

export function dependenciesOf(
  graph: ModuleGraph,
  roots: readonly string[],
  options: DependencyOptions = {},
): Dependencies {
  const { maxDepth = DEFAULT_MAX_DEPTH, includeExternal = false, includeAssets = true } = options;
  const edgesOf = (path: string): readonly ModuleEdge[] => withAssets(graph.importsOf(path).edges, includeAssets);
  const files = new Map<string, Dependency>();
  const entered = new Set(roots);
  const expanded: string[] = [];
  const followed = new Set<readonly string[]>();
  let frontier = [...entered];
  for (let depth = 1; depth <= maxDepth && frontier.length > 0; depth++) {
    const next: string[] = [];
    for (const from of frontier) {
      expanded.push(from);
      for (const { targets, isAsset } of edgesOf(from)) {
        if (followed.size === followed.add(targets).size) continue;
        for (const path of targets) {
          if (!entered.has(path) && !files.has(path)) files.set(path, { path, depth, isAsset });
          // Source that is only embedded is a leaf.
          if (!isAsset && entered.size < entered.add(path).size) next.push(path);
        }
      }
    }
    frontier = next.sort(comparePaths);
  }
  const isNew = (path: string): boolean => !entered.has(path) && !files.has(path);
  const all = expanded.map((path) => graph.importsOf(path));
  return {
    files: [...files.values()].sort((a, b) => a.depth - b.depth || comparePaths(a.path, b.path)),
    edges: expanded.flatMap(edgesOf),
    external: includeExternal ? all.flatMap(({ external }) => withAssets(external, includeAssets)) : [],
    unresolved: all.flatMap(({ unresolved }) => withAssets(unresolved, includeAssets)),
    unexpanded: frontier.filter((path) => edgesOf(path).some(({ targets }) => targets.some(isNew))),
    unread: [...entered].filter((path) => files.has(path) && !graph.snapshot.files.get(path)).sort(comparePaths),
  };
}
