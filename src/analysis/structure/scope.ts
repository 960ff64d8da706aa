/** The part of a repository that a question is about. */
import type { IndexedFile } from '../../graph/file-set.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { importCyclesAmong, importCyclesOf, type ImportCycle } from './cycles.js';
import { centralityAmong, centralityOf, fileGraphOf, type Centrality, type FileGraph } from './file-graph.js';

export interface Scope {
  readonly snapshot: Snapshot;
  readonly graph: FileGraph;
  /** Every file in it, whatever its role. */
  readonly files: readonly IndexedFile[];
  /** The nodes that its structure is measured on, ascending: its own source, or all its files where it has none. */
  readonly subjects: ReadonlySet<number>;
  /** Counts what depends on a subject from outside the scope too. */
  readonly centrality: Centrality;
  /** The cycles that a subject is in. */
  cycles(): readonly ImportCycle[];
}

export interface Hub {
  readonly node: number;
  readonly file: IndexedFile;
  readonly fanIn: number;
  readonly fanOut: number;
}

/** Without `paths`, the whole repository. */
export function scopeOf(snapshot: Snapshot, paths?: ReadonlySet<string>): Scope {
  const graph = fileGraphOf(snapshot);
  const files = graph.files.filter(({ info }) => paths?.has(info.path) ?? true);
  const nodes = files.map(({ info }) => graph.nodeOf.get(info.path) ?? 0);
  const source = nodes.filter((node) => graph.roles[node] === 'source');
  const hasSource = source.length > 0;
  const subjects = new Set(hasSource ? source : nodes);
  const isCounted = (node: number): boolean => subjects.has(node) || graph.roles[node] === 'source';
  return {
    snapshot,
    graph,
    files,
    subjects,
    centrality: hasSource ? centralityOf(snapshot) : centralityAmong(graph, isCounted),
    cycles: () =>
      (hasSource ? importCyclesOf(snapshot) : importCyclesAmong(snapshot, isCounted)).filter((cycle) =>
        cycle.files.some((path) => subjects.has(graph.nodeOf.get(path) ?? -1)),
      ),
  };
}

export function fileAt({ graph }: Scope, node: number): IndexedFile {
  return graph.files[node] as IndexedFile;
}

/** Every subject, the most depended on first. */
export function byFanIn(scope: Scope): Hub[] {
  const { fanIn, rank, graph } = scope.centrality;
  return [...scope.subjects]
    .map((node) => ({ node, file: fileAt(scope, node), fanIn: fanIn[node] ?? 0, fanOut: graph[node]?.length ?? 0 }))
    .sort((a, b) => b.fanIn - a.fanIn || (rank[b.node] ?? 0) - (rank[a.node] ?? 0));
}
