/**
 * Follows some lines from one text of a file to another: by a diff where both are at hand, and else by a fingerprint.
 *
 * Invariant: lines are `intact` only where they stand whole, and are not a twin of lines that have been edited.
 */
import { crc32 } from 'node:zlib';
import { diffArrays } from 'diff';

/** From 1, with both ends. */
export interface Lines {
  readonly line: number;
  readonly end_line: number;
}

/** A `changed` place is null when it cannot be told. */
export type Fate =
  | { readonly state: 'intact'; readonly at: Lines }
  | { readonly state: 'changed'; readonly at: Lines | null }
  | { readonly state: 'gone'; readonly at: null };

/** A stretch that both texts share, or else one that differs. Its starts are from 0. */
interface Stretch {
  isShared: boolean;
  from: number;
  fromCount: number;
  to: number;
  toCount: number;
}

// Comparing takes time with the square of this.
const MAX_DIFFERING_LINES = 1500;
const NEIGHBOURS = 2;
const FNV_PRIME = 0x01000193;
const GONE: Fate = { state: 'gone', at: null };

/** Undefined for texts that differ too much to be compared. */
export function stretchesBetween(before: readonly string[], after: readonly string[]): Stretch[] | undefined {
  const parts = diffArrays([...before], [...after], { maxEditLength: MAX_DIFFERING_LINES });
  if (!parts) return undefined;
  const stretches: Stretch[] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of parts) {
    const isShared = !added && !removed;
    let last = stretches.at(-1);
    if (last?.isShared !== isShared) stretches.push((last = { isShared, from, fromCount: 0, to, toCount: 0 }));
    if (!added) last.fromCount = (from += count) - last.from;
    if (!removed) last.toCount = (to += count) - last.to;
  }
  return stretches;
}

/** The same pairing of lines, read the other way. A second diff might pair repeated lines differently. */
export function reversed(stretches: readonly Stretch[]): Stretch[] {
  return stretches.map(({ isShared, from, fromCount, to, toCount }) => ({
    isShared,
    from: to,
    fromCount: toCount,
    to: from,
    toCount: fromCount,
  }));
}

export function fateByDiff(stretches: readonly Stretch[], { line, end_line }: Lines): Fate {
  const holding = (at: number): Stretch | undefined => stretches.find(({ from, fromCount }) => at <= from + fromCount);
  const [first, last] = [holding(line), holding(end_line)];
  if (!first || !last) return GONE;
  const at = {
    line: first.isShared ? line + first.to - first.from : first.to + 1,
    end_line: last.isShared ? end_line + last.to - last.from : last.to + last.toCount,
  };
  if (at.end_line < at.line) return GONE;
  return { state: first === last && first.isShared ? 'intact' : 'changed', at };
}

// Many comments may be on one large file.
const knownHashes = new WeakMap<readonly string[], number[]>();

function hashesOf(text: readonly string[]): number[] {
  const hashes = knownHashes.get(text) ?? text.map((line) => crc32(line));
  knownHashes.set(text, hashes);
  return hashes;
}

function hashOfRun(hashes: readonly number[], start: number, count: number): number {
  let hash = 1;
  for (let at = start; at < start + count; at++) hash = (Math.imul(hash, FNV_PRIME) + (hashes[at] ?? -1)) >>> 0;
  return hash;
}

/** A run may reach `beyond` lines past either end of the text. */
function startsOfRun(hashes: readonly number[], hash: number | undefined, count: number, beyond = 0): number[] {
  const starts: number[] = [];
  for (let start = 0 - beyond; start + count <= hashes.length + beyond; start++)
    if (hashOfRun(hashes, start, count) === hash) starts.push(start);
  return starts;
}

/** Short hashes of the lines, of those above and of those below, and how often the text has the lines. It is stored. */
export function fingerprintOf(text: readonly string[], { line, end_line }: Lines): string {
  const [hashes, count] = [hashesOf(text), end_line - line + 1];
  const own = hashOfRun(hashes, line - 1, count);
  const [above, below] = [
    hashOfRun(hashes, line - 1 - NEIGHBOURS, NEIGHBOURS),
    hashOfRun(hashes, end_line, NEIGHBOURS),
  ];
  return [own, above, below, startsOfRun(hashes, own, count).length].join(' ');
}

export function fateByFingerprint(text: readonly string[], fingerprint: string, { line, end_line }: Lines): Fate {
  const [own, above, below, copies = 1] = fingerprint.split(' ').map(Number);
  const [hashes, count] = [hashesOf(text), end_line - line + 1];
  const starts = new Set(startsOfRun(hashes, above, NEIGHBOURS, NEIGHBOURS).map((start) => start + NEIGHBOURS));
  const ends = new Set(startsOfRun(hashes, below, NEIGHBOURS, NEIGHBOURS));
  const sides = (start: number): number => Number(starts.has(start)) + Number(ends.has(start + count));
  const distance = (start: number): number => Math.abs(start + 1 - line);
  const found = startsOfRun(hashes, own, count);
  const [best] = found.toSorted((one, other) => sides(other) - sides(one) || distance(one) - distance(other));
  // With fewer copies than there were, this one may be the one that was edited.
  if (best !== undefined && (found.length >= copies || sides(best) === 2))
    return { state: 'intact', at: { line: best + 1, end_line: best + count } };
  const [start, end] = [...starts, ...ends];
  if (starts.size !== 1 || ends.size !== 1 || start === undefined || end === undefined || end < start)
    return { state: 'changed', at: null };
  return start === end ? GONE : { state: 'changed', at: { line: start + 1, end_line: end } };
}
