/** Between entry points and code, along calls. A guess from a name is never followed. */
import { calleesOf, callersOf } from '../../graph/calls.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Exposure } from '../exposure/model.js';

export interface Region {
  readonly path: string;
  readonly startLine: number;
  readonly endLine: number;
}

export interface Reached extends Region {
  /** In calls from the start. */
  readonly depth: number;
}

export interface Arrival {
  readonly exposure: Exposure;
  readonly depth: number;
}

export const MAX_DEPTH = 8;
// Past this a walk has run into a hub, and says little of the place that it began at.
const MAX_REGIONS = 500;

export function regionOf({ file, startLine, endLine }: CodeSymbol): Region {
  return { path: file.path, startLine, endLine };
}

export function holds(region: Region, place: { readonly path: string; readonly line: number }): boolean {
  return region.path === place.path && region.startLine <= place.line && place.line <= region.endLine;
}

export function regionsOf({ handlers, inline, path }: Exposure): Region[] {
  return [...handlers.map(regionOf), ...(inline ? [{ path, ...inline }] : [])];
}

const callees = new WeakMap<Snapshot, Map<string, readonly CodeSymbol[]>>();

function calleesIn(snapshot: Snapshot, region: Region): readonly CodeSymbol[] {
  const known = callees.get(snapshot) ?? new Map<string, readonly CodeSymbol[]>();
  callees.set(snapshot, known);
  const { path, startLine, endLine } = region;
  const key = `${startLine} ${endLine} ${path}`;
  if (!known.has(key)) {
    const sources = new Set(
      snapshot.edgesIn(path).flatMap(({ line, source }) => (holds(region, { path, line }) ? source : [])),
    );
    const steps = [...sources].flatMap((source) => calleesOf(snapshot, source));
    const own = steps.filter(
      ({ edge, evidence, callee }) =>
        evidence !== 'inferred' && !callee.isTest && holds(region, { path, line: edge.line }),
    );
    // Making an object runs its constructor, and not all of its class.
    const ran = own.flatMap(({ callee }) =>
      callee.kind === 'class' ? snapshot.childrenOf(callee).filter(({ kind }) => kind === 'constructor') : callee,
    );
    known.set(key, [...new Set(ran)]);
  }
  return known.get(key) ?? [];
}

/** The nearest first, with the starts themselves. The walk ends once its calls have led into `maxFiles` files. */
export function reachedFrom(
  snapshot: Snapshot,
  starts: readonly Region[],
  maxDepth = MAX_DEPTH,
  maxFiles = Infinity,
): { regions: Reached[]; isCut: boolean } {
  const regions = starts.map((region) => ({ ...region, depth: 0 }));
  const [seen, files] = [new Set<CodeSymbol>(), new Set<string>()];
  for (const region of regions) {
    if (region.depth >= maxDepth) break;
    if (regions.length >= MAX_REGIONS || files.size >= maxFiles) return { regions, isCut: true };
    for (const callee of calleesIn(snapshot, region)) {
      if (seen.size < seen.add(callee).size) regions.push({ ...regionOf(callee), depth: region.depth + 1 });
      files.add(callee.file.path);
    }
  }
  return { regions, isCut: false };
}

/** The entry points that lead to a line, the nearest first. `symbol` is the function around it. */
export function arrivalsAt(
  snapshot: Snapshot,
  exposures: readonly Exposure[],
  symbol: CodeSymbol | undefined,
  place: { path: string; line: number },
): Arrival[] {
  if (exposures.length === 0) return [];
  const byPath = new Map<string, [Region, Exposure][]>();
  for (const exposure of exposures)
    for (const region of regionsOf(exposure))
      byPath.set(region.path, [...(byPath.get(region.path) ?? []), [region, exposure]]);
  const [found, seen] = [new Map<Exposure, number>(), new Set<CodeSymbol>()];
  const queue = [{ symbol, place, depth: 0 }];
  for (const { symbol: inner, place: at, depth } of queue) {
    for (const [region, exposure] of byPath.get(at.path) ?? [])
      if (holds(region, at) && !found.has(exposure)) found.set(exposure, depth);
    if (depth >= MAX_DEPTH || seen.size >= MAX_REGIONS) continue;
    // A function that is written inside another is taken to run with it.
    for (
      let each = inner;
      each && each.parent >= 0 && each.kind !== 'class' && !seen.has(each);
      each = snapshot.parentOf(each)
    ) {
      seen.add(each);
      for (const { caller, edge, evidence } of callersOf(snapshot, each))
        if (evidence !== 'inferred' && !caller.isTest)
          queue.push({ symbol: caller, place: { path: caller.file.path, line: edge.line }, depth: depth + 1 });
    }
  }
  return [...found].map(([exposure, depth]) => ({ exposure, depth }));
}
