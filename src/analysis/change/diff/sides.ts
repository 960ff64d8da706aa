/** Finds out, file by file, whether the working tree has a diff applied, and so what stands before and after it. */
import { InputError } from '../../../workspace/input-error.js';
import type { FilePair, Lines } from '../file-changes.js';
import { applyPatch, GARBLED, type Walk } from './apply.js';
import type { Patch } from './parse.js';

export interface Side {
  readonly before: Lines;
  readonly after: Lines;
  readonly inTree: Lines;
}

export interface Sides {
  readonly byPath: ReadonlyMap<string, Side>;
  readonly pairs: readonly FilePair[];
}

function pathsOf({ from, to, action }: Patch): string[] {
  return [action === 'copy' ? undefined : from, to].filter((path) => path !== undefined);
}

/** The patches of one file, through its renames, in their order. */
function seriesOf(patches: readonly Patch[]): Patch[][] {
  const byPath = new Map<string, number[]>();
  for (const [index, patch] of patches.entries()) {
    const joined = [...new Set(pathsOf(patch).flatMap((path) => byPath.get(path) ?? [])), index];
    for (const member of joined) for (const path of pathsOf(patches[member] as Patch)) byPath.set(path, joined);
  }
  return [...new Set(byPath.values())].map((members) =>
    members.toSorted((a, b) => a - b).map((at) => patches[at] as Patch),
  );
}

interface Reading {
  readonly before: Walk;
  readonly after: Walk;
  readonly misfit: string | undefined;
}

/** Takes the tree to have the first `applied` patches of the series. */
function read(
  series: readonly Patch[],
  applied: number,
  tree: ReadonlyMap<string, Lines>,
  originalOf: (patch: Patch) => Lines,
): Reading {
  const start = (): Walk => ({ files: new Map(tree), matched: 0, offset: 0, hunks: 0 });
  const [before, after] = [start(), start()];
  let misfit: string | undefined;
  for (const patch of series.slice(0, applied).reverse()) misfit ??= applyPatch(before, patch, 'backward');
  for (const patch of series.slice(applied)) misfit ??= applyPatch(after, patch, 'forward', originalOf(patch));
  return { before, after, misfit };
}

/** Lines added at the end of a file fit both ways, and the way that finds more of them is the true one. */
function bestOf(readings: readonly Reading[]): Reading {
  const sum = ({ before, after }: Reading, key: 'matched' | 'offset' | 'hunks'): number => before[key] + after[key];
  const [best] = readings
    .filter(({ misfit }) => misfit === undefined)
    .sort((a, b) => sum(b, 'matched') - sum(a, 'matched') || sum(a, 'offset') - sum(b, 'offset'));
  if (best) return best;
  const isGarbled = ({ misfit }: Reading): number => Number(misfit?.endsWith(GARBLED));
  const [furthest] = readings
    .toReversed()
    .sort((a, b) => sum(b, 'hunks') - sum(a, 'hunks') || isGarbled(b) - isGarbled(a));
  const remedy = 'make the diff again from this checkout, or give base and head';
  throw new InputError(
    'diff_mismatch',
    `The diff fits the working tree neither as applied nor as unapplied: ${furthest?.misfit}; ${remedy}.`,
  );
}

function pairsOf(series: readonly Patch[], { before, after }: Reading): FilePair[] {
  const origins = new Map<string, string>();
  for (const { action, from, to } of series)
    if (action === 'rename' && from !== undefined && to !== undefined) origins.set(to, origins.get(from) ?? from);
  const isOnly = (walk: Walk, other: Walk, path: string): boolean =>
    walk.files.get(path) !== undefined && other.files.get(path) === undefined;
  const moves = new Map([...origins].filter(([to, from]) => isOnly(after, before, to) && isOnly(before, after, from)));
  const left = new Set(moves.values());
  return [...before.files.keys()].flatMap((path) => {
    const oldPath = moves.get(path);
    const pair = { path, before: before.files.get(oldPath ?? path), after: after.files.get(path) };
    if (left.has(path) || (pair.before ?? pair.after) === undefined) return [];
    return oldPath === undefined ? pair : { ...pair, oldPath };
  });
}

export function sidesOf(patches: readonly Patch[], linesInTree: (path: string) => Lines): Sides {
  const byPath = new Map<string, Side>();
  const pairs: FilePair[] = [];
  // Git copies a file as it was before the same diff changed it, so copies wait for the rest.
  const originalOf = ({ action, from }: Patch): Lines =>
    action !== 'copy' || from === undefined
      ? undefined
      : (byPath.get(from)?.before ?? byPath.get(from)?.after ?? linesInTree(from));
  const copies = (series: readonly Patch[]): number => Number(series.some(({ action }) => action === 'copy'));
  for (const series of seriesOf(patches).sort((a, b) => copies(a) - copies(b))) {
    const isUnseen = series.every(({ isOpaque, from, to }) => isOpaque && from === to);
    const tree = new Map(
      series.flatMap(pathsOf).map((path) => [path, linesInTree(path) ?? (isUnseen ? 'opaque' : undefined)]),
    );
    const readings = [...series, undefined].map((_, pending) =>
      read(series, series.length - pending, tree, originalOf),
    );
    const reading = bestOf(readings);
    pairs.push(...pairsOf(series, reading));
    if (isUnseen) continue;
    for (const [path, inTree] of tree)
      byPath.set(path, { before: reading.before.files.get(path), after: reading.after.files.get(path), inTree });
  }
  return { byPath, pairs };
}
