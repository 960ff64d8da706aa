/** The files around a subject: those that it imports, those that import it, and those that a change to it reaches. */
import type { CodeSymbol } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { comparePaths } from '../../../workspace/paths.js';
import { usersOf } from '../../risk/reach.js';
import type { Digraph } from '../../structure/digraph.js';
import { fileGraphOf, perSnapshot } from '../../structure/file-graph.js';
import type { Subject } from './subject.js';

export type Direction = 'imports' | 'importers' | 'dependencies' | 'dependents';
export type Relation = 'imports' | 'imported_by' | 'tested_by';

export interface Reached {
  readonly path: string;
  readonly distance: number;
}

export interface RelatedModule extends Reached {
  readonly relations: readonly Relation[];
}

// Past this many symbols, whole files are followed, which overstates the reach and never understates it.
const MAX_FOLLOWED_SYMBOLS = 1000;

function reversed(graph: Digraph): Digraph {
  const result = graph.map((): number[] => []);
  for (const [node, successors] of graph.entries()) for (const successor of successors) result[successor]?.push(node);
  return result;
}

const graphsOf = perSnapshot((snapshot): Readonly<Record<Direction, Digraph>> => {
  const { imports, dependencies } = fileGraphOf(snapshot);
  return { imports, dependencies, importers: reversed(imports), dependents: reversed(dependencies) };
});

export function isTestFile(snapshot: Snapshot, path: string): boolean {
  return snapshot.files.get(path)?.info.isTest ?? false;
}

/** The nearest first, tests after the rest, and none of the starts. */
export function filesFrom(
  snapshot: Snapshot,
  starts: readonly string[],
  direction: Direction,
  depth: number,
): Reached[] {
  const { files, nodeOf } = fileGraphOf(snapshot);
  const graph = graphsOf(snapshot)[direction];
  const distances = new Map(starts.flatMap((path) => nodeOf.get(path) ?? []).map((node) => [node, 0]));
  for (const [node, distance] of distances) {
    if (distance >= depth) break;
    for (const next of graph[node] ?? []) if (!distances.has(next)) distances.set(next, distance + 1);
  }
  const reached = [...distances].map(([node, distance]) => ({ path: files[node]?.info.path ?? '', distance }));
  return nearestFirst(
    snapshot,
    reached.filter(({ distance }) => distance > 0),
  );
}

function nearestFirst<Item extends Reached>(snapshot: Snapshot, items: readonly Item[]): Item[] {
  const rankOf = ({ path, distance }: Reached): number => distance * 2 + Number(isTestFile(snapshot, path));
  return items.toSorted((a, b) => rankOf(a) - rankOf(b) || comparePaths(a.path, b.path));
}

export function relatedModulesOf(
  snapshot: Snapshot,
  { files }: Subject,
  wanted: ReadonlySet<Relation>,
  depth: number,
): RelatedModule[] {
  const found = new Map<string, RelatedModule>();
  const add = ({ path, distance }: Reached, relation: Relation): void => {
    const known = found.get(path) ?? { distance, relations: [] };
    if (wanted.has(relation))
      found.set(path, {
        path,
        distance: Math.min(distance, known.distance),
        relations: [...known.relations, relation],
      });
  };
  for (const file of filesFrom(snapshot, files, 'imports', depth)) add(file, 'imports');
  for (const file of filesFrom(snapshot, files, 'importers', depth))
    if (!isTestFile(snapshot, file.path)) add(file, 'imported_by');
  // A test in the same package imports nothing.
  for (const file of filesFrom(snapshot, files, 'dependents', depth))
    if (isTestFile(snapshot, file.path)) add(file, 'tested_by');
  return nearestFirst(snapshot, [...found.values()]);
}

function filesUsingSymbols(snapshot: Snapshot, starts: readonly CodeSymbol[], depth: number): Reached[] {
  const distances = new Map(starts.map((symbol) => [symbol, 0]));
  let followed = 0;
  for (const [symbol, distance] of distances) {
    if (distance >= depth) break;
    if (++followed > MAX_FOLLOWED_SYMBOLS)
      return filesFrom(
        snapshot,
        starts.map(({ file }) => file.path),
        'dependents',
        depth,
      );
    for (const user of usersOf(snapshot, symbol)) if (!distances.has(user)) distances.set(user, distance + 1);
  }
  return [...distances].map(([{ file }, distance]) => ({ path: file.path, distance }));
}

/** The other files that use the subject. For a named symbol, only those that lead to that symbol. */
export function blastRadiusOf(snapshot: Snapshot, subject: Subject, depth: number): Reached[] {
  const { wholeFiles, symbols, files } = subject;
  const starts = [...symbols].filter(({ file, visibility }) => !wholeFiles.has(file.path) && visibility !== 'local');
  const reached = [
    ...filesFrom(snapshot, [...wholeFiles], 'dependents', depth),
    ...filesUsingSymbols(snapshot, starts, depth),
  ];
  const seen = new Set(files);
  return nearestFirst(snapshot, reached).filter(({ path }) => seen.size < seen.add(path).size);
}
