/** From the two versions of some files to what became of each: its status, its old path and its changed lines. */
import { diffArrays } from 'diff';
import { baseNameOf, comparePaths } from '../../workspace/paths.js';
import type { FileChange } from './model.js';

/** A file's lines, `'opaque'` for what is binary or was not read, or undefined for a file that is not there. */
export type Lines = readonly string[] | 'opaque' | undefined;

/** A file that is known to differ. */
export interface FilePair {
  readonly path: string;
  readonly oldPath?: string;
  readonly before: Lines;
  readonly after: Lines;
}

// The search is quadratic in the number of edited lines. Past this, the file has one hunk.
const MAX_EDITED_LINES = 1000;
// Git's threshold for a rename.
const MIN_SIMILARITY = 0.5;
// Beyond this many pairs of removed and added files, only those of one name are compared.
const MAX_RENAME_PAIRS = 40_000;

function hunksOf(before: readonly string[], after: readonly string[]): FileChange['hunks'] {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [old, current] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const isRewritten = old.length === 0 || current.length === 0;
  const runs = (isRewritten ? undefined : diffArrays(old, current, { maxEditLength: MAX_EDITED_LINES })) ?? [
    { removed: true, added: false, count: old.length },
    { removed: false, added: true, count: current.length },
  ];
  const hunks: { before: { start: number; end: number }; after: { start: number; end: number } }[] = [];
  let [oldLine, newLine] = [head, head];
  let open: (typeof hunks)[number] | undefined;
  for (const { added, removed, count } of runs) {
    if (count === 0) continue;
    if (!added && !removed) open = undefined;
    else if (!open)
      hunks.push(
        (open = { before: { start: oldLine + 1, end: oldLine }, after: { start: newLine + 1, end: newLine } }),
      );
    if (!added) oldLine += count;
    if (!removed) newLine += count;
    if (open) [open.before.end, open.after.end] = [oldLine, newLine];
  }
  return hunks;
}

interface Sample {
  readonly pair: FilePair;
  readonly lines: ReadonlySet<string>;
  readonly size: number;
}

function sampleOf(pair: FilePair, side: Lines): Sample | [] {
  if (typeof side !== 'object') return [];
  const lines = new Set(side.map((line) => line.trim()));
  const size = [...lines].reduce((sum, line) => sum + line.length, 0);
  return size === 0 ? [] : { pair, lines, size };
}

function similarityOf(one: Sample, other: Sample): number {
  const largest = Math.max(one.size, other.size);
  if (Math.min(one.size, other.size) < largest * MIN_SIMILARITY) return 0;
  let shared = 0;
  for (const line of one.lines) if (other.lines.has(line)) shared += line.length;
  return shared / largest;
}

/** Git cannot do this for us, since it does not see a move to an untracked path. */
function withRenames(pairs: readonly FilePair[]): FilePair[] {
  const removed = pairs.flatMap((pair) => (pair.after === undefined ? sampleOf(pair, pair.before) : []));
  if (removed.length === 0) return [...pairs];
  const added = pairs.flatMap((pair) => (pair.before === undefined ? sampleOf(pair, pair.after) : []));
  const comparesAll = removed.length * added.length <= MAX_RENAME_PAIRS;
  const names = new Map(pairs.map((pair) => [pair, baseNameOf(pair.path)]));
  const candidates = removed.flatMap((from) =>
    added.flatMap((to) => {
      const isNamesake = names.get(from.pair) === names.get(to.pair);
      const score = comparesAll || isNamesake ? similarityOf(from, to) : 0;
      return score >= MIN_SIMILARITY ? { from: from.pair, to: to.pair, score, isNamesake } : [];
    }),
  );
  candidates.sort((a, b) => b.score - a.score || Number(b.isNamesake) - Number(a.isNamesake));
  const rest = new Set(pairs);
  const renamed: FilePair[] = [];
  for (const { from, to } of candidates) {
    if (!rest.has(from) || !rest.has(to)) continue;
    rest.delete(from);
    rest.delete(to);
    renamed.push({ path: to.path, oldPath: from.path, before: from.before, after: to.after });
  }
  return [...rest, ...renamed];
}

function fileChangeOf({ path, oldPath, before, after }: FilePair): FileChange {
  const isBinary = before === 'opaque' || after === 'opaque';
  const hunks = isBinary ? [] : hunksOf(before ?? [], after ?? []);
  if (oldPath !== undefined) return { path, status: 'renamed', oldPath, isBinary, hunks };
  return {
    path,
    status: before === undefined ? 'added' : after === undefined ? 'removed' : 'modified',
    isBinary,
    hunks,
  };
}

export function byPath(a: { readonly path: string }, b: { readonly path: string }): number {
  return comparePaths(a.path, b.path);
}

export function fileChangesOf(pairs: readonly FilePair[]): FileChange[] {
  return withRenames(pairs.toSorted(byPath)).map(fileChangeOf).sort(byPath);
}
