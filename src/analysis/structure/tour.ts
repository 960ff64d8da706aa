/**
 * A reading tour: a chain of files from an entry point, each used by the one before, that passes the most central.
 *
 * Invariant: ties go to the first path, so the same tree always gives the same tour.
 */
import { groupedBy } from '../../facts/grouping.js';
import type { SymbolKind } from '../../facts/symbol.js';
import { compareSymbols, isBookkeepingKind, type CodeSymbol, type Edge } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { counted } from '../../workspace/strings/phrases.js';
import type { RankedEntry } from './entry-points/entry-points.js';
import { isFunctionKind, linkTotalsOf, outlineOf } from './file-summary.js';
import { byFanIn, fileAt, type Scope } from './scope.js';

export interface TourStep {
  /** What to read. It is the file's own symbol where no declaration stands out. */
  readonly symbol: CodeSymbol;
  readonly why: string;
}

const MIN_STEPS = 3;
const MAX_STEPS = 6;
// The chains that are kept after each step. Trying them all would take exponential time.
const BEAM_WIDTH = 64;
// Behaviour explains more than the data that it is handed.
const KIND_WEIGHTS = new Map<SymbolKind, number>([
  ['class', 3],
  ['function', 3],
  ['method', 3],
  ['struct', 3],
  ['interface', 0.75],
]);
// A longer class is not read in one step, so one of its methods stands for it.
const MAX_TYPE_LINES = 400;
// A shorter constant or type teaches nothing of its file.
const LEAST_TELLING_LINES = 8;
// A file that is named only in annotations is not where the work goes next.
const WORTH_OF_TYPES_ALONE = 0.25;

function startOf(
  scope: Scope,
  entries: readonly RankedEntry[],
): Pick<RankedEntry, 'node' | 'why' | 'functionName'> | undefined {
  const entry = entries.find(({ reach }) => reach > 0);
  if (entry) return { ...entry, why: `entry point: ${entry.why}` };

  const { subjects, centrality } = scope;
  const fromOutside = new Map<number, number>();
  for (const [node, successors] of centrality.graph.entries())
    if (!subjects.has(node)) for (const to of successors) fromOutside.set(to, (fromOutside.get(to) ?? 0) + 1);
  const [best] = [...subjects]
    .map((node) => {
      const inside = centrality.graph[node]?.filter((to) => subjects.has(to)).length ?? 0;
      return { node, inside, outside: fromOutside.get(node) ?? 0 };
    })
    .sort((a, b) => b.inside * (1 + b.outside) - a.inside * (1 + a.outside) || b.outside - a.outside);
  if (!best) return undefined;
  const own = entries.find(({ node }) => node === best.node);
  if (own) return { ...own, why: `entry point: ${own.why}` };
  const why =
    best.outside > 0
      ? `the way in: ${best.outside} outside this part depend on it`
      : `no entry point leads further; it uses ${best.inside} of the files`;
  return { node: best.node, why };
}

/** A step is worth more the more rests on its file, the more that ties together and holds, and the more it is used. */
function worthOf(scope: Scope, from: number, to: number): number {
  const { rank, graph } = scope.centrality;
  const file = fileAt(scope, to);
  const { uses, runs } = linkTotalsOf(fileAt(scope, from));
  const signs = [rank[to] ?? 0, graph[to]?.length ?? 0, outlineOf(file).lines, uses.get(file.info.path) ?? 0];
  const worth = signs.reduce((sum, sign) => sum + Math.log1p(sign), 0);
  return runs.has(file.info.path) ? worth : worth * WORTH_OF_TYPES_ALONE;
}

function bestChain(scope: Scope, start: number): readonly number[] {
  let beam = [{ chain: [start], worth: 0 }];
  for (let length = 1; length < MAX_STEPS; length++) {
    const longer = beam.flatMap(({ chain, worth }) => {
      const last = chain.at(-1) ?? start;
      const open = (scope.centrality.graph[last] ?? []).filter(
        (next) => scope.subjects.has(next) && !chain.includes(next),
      );
      // A file that only passes names on is a step only where there is no other way.
      const declaring = open.filter((next) => outlineOf(fileAt(scope, next)).kinds.length > 1);
      return (declaring.length > 0 ? declaring : open).map((next) => ({
        chain: [...chain, next],
        worth: worth + worthOf(scope, last, next),
      }));
    });
    if (longer.length === 0) break;
    beam = longer.sort((a, b) => b.worth - a.worth).slice(0, BEAM_WIDTH);
  }
  return beam[0]?.chain ?? [start];
}

/** The outermost declaration that holds a symbol. A method that is written apart from its type goes with the type. */
function readableOf(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol {
  let found = symbol;
  while (found.parent > 0) {
    const parent = snapshot.parentOf(found) as CodeSymbol;
    const isTooLong = !isFunctionKind(parent.kind) && parent.endLine - parent.startLine > MAX_TYPE_LINES;
    if (isTooLong && isFunctionKind(found.kind)) return found;
    found = parent;
  }
  const [type] =
    found.kind === 'method' ? (snapshot.files.get(found.file.path)?.symbols.named(found.container) ?? []) : [];
  return type?.parent === 0 ? type : found;
}

function weightiest(
  snapshot: Snapshot,
  symbols: readonly CodeSymbol[],
  countOf: (symbol: CodeSymbol, times: number) => number,
): CodeSymbol | undefined {
  const declared = symbols.filter(({ parent }) => parent >= 0).map((symbol) => readableOf(snapshot, symbol));
  return [...groupedBy(declared, (symbol) => symbol)]
    .map(([symbol, { length }]) => {
      const size = Math.sqrt(Math.min(symbol.endLine - symbol.startLine + 1, MAX_TYPE_LINES));
      return { symbol, weight: countOf(symbol, length) * (KIND_WEIGHTS.get(symbol.kind) ?? 1) * size };
    })
    .sort((a, b) => b.weight - a.weight || compareSymbols(a.symbol, b.symbol))[0]?.symbol;
}

/** The declarations of a file that most files refer to. One such file may be only its own. */
export function leadingSymbols(snapshot: Snapshot, path: string, limit: number): CodeSymbol[] {
  return snapshot
    .symbolsIn(path)
    .filter(({ parent, kind }) => parent === 0 && kind !== 'field')
    .map((symbol) => ({ symbol, users: snapshot.referringFileCount(symbol) }))
    .filter(({ users }) => users > 1)
    .sort((a, b) => b.users - a.users)
    .slice(0, limit)
    .map(({ symbol }) => symbol);
}

function mainSymbolOf(snapshot: Snapshot, path: string): CodeSymbol {
  const symbols = snapshot.symbolsIn(path);
  const outermost = symbols.filter(({ parent }) => parent === 0);
  const main = weightiest(snapshot, outermost, (symbol) => Math.log(2 + snapshot.referringFileCount(symbol)));
  return main ?? (symbols[0] as CodeSymbol);
}

function edgesBetween(snapshot: Snapshot, from: string | undefined, to: string | undefined): Edge[] {
  return snapshot.edgesIn(from ?? '').filter(({ kind, target }) => target.file.path === to && !isBookkeepingKind(kind));
}

/** Three to six steps, unless the scope has fewer files. */
export function tourOf(scope: Scope, entries: readonly RankedEntry[]): TourStep[] {
  const { snapshot, centrality } = scope;
  const start = startOf(scope, entries);
  if (!start) return [];
  const chain = bestChain(scope, start.node);
  const paths = chain.map((node) => fileAt(scope, node).info.path);
  const standing = (node: number): string => counted(centrality.fanIn[node] ?? 0, 'dependent');

  const steps = chain.map((node, step): TourStep => {
    const path = paths[step] ?? '';
    const onward = edgesBetween(snapshot, path, paths[step + 1]).map(({ source }) => source);
    if (step === 0) {
      const named = snapshot.symbolsIn(path).find(({ qualifiedName }) => qualifiedName === start.functionName);
      const symbol = named ?? weightiest(snapshot, onward, (_, times) => times) ?? snapshot.symbolsIn(path)[0];
      return { symbol: symbol as CodeSymbol, why: start.why };
    }
    const incoming = edgesBetween(snapshot, paths[step - 1], path);
    const leadsOn = new Set(onward.map((symbol) => readableOf(snapshot, symbol)));
    const used = weightiest(
      snapshot,
      incoming.map(({ target }) => target),
      (symbol, times) => Math.log1p(times + snapshot.referringFileCount(symbol)) * (leadsOn.has(symbol) ? 2 : 1),
    );
    const sites = incoming.filter(({ target }) => !used || readableOf(snapshot, target) === used);
    const site = sites.find(({ kind }) => kind !== 'binds' && kind !== 'imports') ?? sites[0];
    const isTelling = used && (isFunctionKind(used.kind) || used.endLine - used.startLine + 1 >= LEAST_TELLING_LINES);
    const leading = used ? undefined : weightiest(snapshot, onward, (_, times) => times);
    const symbol = isTelling ? used : (leading ?? mainSymbolOf(snapshot, path));
    const verb = site?.kind === 'binds' || site?.kind === 'imports' ? 'imports' : 'uses';
    const link = `step ${step} ${verb} ${symbol === used ? 'it' : 'its file'}${site ? ` at line ${site.line}` : ''}`;
    return { symbol, why: `${link}; the file has ${standing(node)}` };
  });
  const others = byFanIn(scope).filter(({ node }) => !chain.includes(node));
  for (const { node, file } of others.slice(0, Math.max(MIN_STEPS - steps.length, 0)))
    steps.push({
      symbol: mainSymbolOf(snapshot, file.info.path),
      why: `off the chain; the file has ${standing(node)}`,
    });
  return steps;
}
