/** Import cycles, and whether each can bite as files load. */
import type { Link } from '../../facts/links.js';
import type { IndexedFile } from '../../graph/file-set.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { cyclicGroups, shortestLoop, type Digraph } from './digraph.js';
import { fileGraphOf, importSitesOf, perSnapshot, restricted, type FileGraph } from './file-graph.js';
import { isFunctionKind, linkTotalsOf, outlineOf } from './file-summary.js';
import { IMPORT_RULES, type ImportTiming } from './import-rules.js';
import { roleOf } from './roles.js';

export interface TimedImport {
  readonly file: string;
  readonly line: number;
  readonly timing: ImportTiming;
}

/** Files that all import each other, directly or not. */
export interface ImportCycle {
  /** `eager` when imports that run at load close it. Otherwise the weakest kind of import that it needs. */
  readonly kind: ImportTiming;
  readonly files: readonly string[];
  /** How many files it ties together once imports of every kind count. */
  readonly tangleSize: number;
  /** One short way round. Each file imports the next, and the last the first. */
  readonly loop: readonly TimedImport[];
}

/** From the one that binds most. */
export const TIMINGS: readonly ImportTiming[] = ['eager', 'lazy', 'type_only'];

const DEFERRING_KINDS: ReadonlySet<string | undefined> = new Set(['property', 'callback', 'test']);

function isInFunction(file: IndexedFile, owner: number): boolean {
  const { kinds, parents } = outlineOf(file);
  for (let at = owner; at > 0; at = parents[at] ?? 0)
    if (isFunctionKind(kinds[at]) || DEFERRING_KINDS.has(kinds[at])) return true;
  return false;
}

function namesType(snapshot: Snapshot, { targetPath, targetKey }: Link): boolean {
  const target = snapshot.files.get(targetPath);
  const outline = target && outlineOf(target);
  const kind = outline?.kinds[outline.keys.indexOf(targetKey)];
  return kind === 'interface' || kind === 'type';
}

// A change to what an import names relinks the importer, which gives it new links.
const timings = new WeakMap<Link, ImportTiming>();

function timingOf(snapshot: Snapshot, file: IndexedFile, site: Link): ImportTiming {
  let timing = roleOf(file.info) === 'stub' ? 'type_only' : timings.get(site);
  timing ??= IMPORT_RULES[file.info.family]?.timingOf?.({
    lines: snapshot.linesOf(file.info.path),
    row: site.line - 1,
    column: site.column - 1,
    bindsOnlyTypesFrom(row) {
      const names = linkTotalsOf(file).bindings.filter(({ line }) => line > row && line <= site.line);
      return names.length > 0 && names.every((name) => namesType(snapshot, name));
    },
  });
  timings.set(site, (timing ??= isInFunction(file, site.owner) ? 'lazy' : 'eager'));
  return timing;
}

/** Of the imports from one file to another, the one that binds most. */
function strongestImport(snapshot: Snapshot, { files }: FileGraph, from: number, to: number): TimedImport {
  const file = files[from] as IndexedFile;
  return importSitesOf(file, files[to]?.info.path ?? '')
    .map((site) => ({ file: file.info.path, line: site.line, timing: timingOf(snapshot, file, site) }))
    .reduce((best, each) => (TIMINGS.indexOf(each.timing) < TIMINGS.indexOf(best.timing) ? each : best));
}

function cyclesOfTangle(snapshot: Snapshot, graph: FileGraph, tangle: readonly number[]): ImportCycle[] {
  const positionOf = new Map(tangle.map((node, position) => [node, position]));
  const edges = tangle.map((from) => {
    const inside = graph.imports[from]?.filter((to) => positionOf.has(to)) ?? [];
    return new Map(inside.map((to) => [positionOf.get(to) ?? 0, strongestImport(snapshot, graph, from, to)]));
  });
  for (const [strength, kind] of TIMINGS.entries()) {
    const held: Digraph = edges.map((out) =>
      [...out].flatMap(([to, { timing }]) => (TIMINGS.indexOf(timing) <= strength ? to : [])),
    );
    const cycles = cyclicGroups(held).map((group) => {
      const busiest = group.reduce((best, each) =>
        (held[each]?.length ?? 0) > (held[best]?.length ?? 0) ? each : best,
      );
      const loop = shortestLoop(held, busiest, new Set(group));
      return {
        kind,
        files: group.map((position) => graph.files[tangle[position] ?? 0]?.info.path ?? ''),
        tangleSize: tangle.length,
        loop: loop.flatMap((from, step) => edges[from]?.get(loop[step + 1] ?? busiest) ?? []),
      };
    });
    if (cycles.length > 0) return cycles;
  }
  return [];
}

/** The worst kind first, and then the largest. Only the files of a cycle are read. */
export function importCyclesAmong(snapshot: Snapshot, isCounted: (node: number) => boolean): ImportCycle[] {
  const graph = fileGraphOf(snapshot);
  return cyclicGroups(restricted(graph.imports, isCounted))
    .sort(([a = 0], [b = 0]) => a - b)
    .flatMap((tangle) => cyclesOfTangle(snapshot, graph, tangle))
    .sort((a, b) => TIMINGS.indexOf(a.kind) - TIMINGS.indexOf(b.kind) || b.files.length - a.files.length);
}

/** Among the repository's own source. */
export const importCyclesOf = perSnapshot((snapshot): readonly ImportCycle[] => {
  const { roles } = fileGraphOf(snapshot);
  return importCyclesAmong(snapshot, (node) => roles[node] === 'source');
});
