/** Applies patches to files in memory, or takes them back. It writes nothing. */
import type { Lines } from '../file-changes.js';
import type { Hunk, Patch } from './parse.js';

export type Direction = 'forward' | 'backward';

/** Some files on the way through a series of patches, and how well those have fitted. */
export interface Walk {
  readonly files: Map<string, Lines>;
  /** The lines that were found as the patches give them. */
  matched: number;
  /** How far they were from where the patches put them. */
  offset: number;
  hunks: number;
}

export const GARBLED =
  "differs only in characters outside ASCII, which PowerShell's `>` garbles and `git diff --output=FILE` keeps";

/** The nearest place at which the lines stand. Mailers and editors drop the white space at a line's end. */
function findLines(
  lines: readonly string[],
  wanted: readonly string[],
  expected: number,
  least: number,
): number | undefined {
  const most = lines.length - wanted.length;
  const fitsAt = (start: number): boolean =>
    start >= least &&
    start <= most &&
    wanted.every((line, at) => line === lines[start + at] || line.trimEnd() === lines[start + at]?.trimEnd());
  const middle = Math.max(least, Math.min(expected, most));
  for (let step = 0; middle + step <= most || middle - step >= least; step++) {
    if (fitsAt(middle + step)) return middle + step;
    if (fitsAt(middle - step)) return middle - step;
  }
  return undefined;
}

/** Windows PowerShell reads git's output in the console's code page, which garbles all but ASCII. */
function misfitOf(lines: readonly string[], wanted: readonly string[]): string {
  const asciiOf = (all: readonly string[]): string[] => all.map((line) => line.replace(/[^\p{ASCII}]/gu, ''));
  const isGarbled =
    findLines(lines, wanted, 0, 0) === undefined && findLines(asciiOf(lines), asciiOf(wanted), 0, 0) !== undefined;
  return isGarbled ? GARBLED : 'does not match';
}

function applyHunks(
  walk: Walk,
  lines: readonly string[],
  hunks: readonly Hunk[],
  direction: Direction,
): string[] | string {
  const pieces: (readonly string[])[] = [];
  let [position, shift] = [0, 0];
  for (const [index, { before, after }] of hunks.entries()) {
    const [source, target] = direction === 'forward' ? [before, after] : [after, before];
    const expected = source.start - 1 + shift;
    const start = findLines(lines, source.lines, expected, position);
    if (start === undefined)
      return `hunk ${index + 1} (@@ -${before.start} +${after.start} @@) ${misfitOf(lines, source.lines)}`;
    // Context is taken from the file, whose line ends are the true ones.
    const found = lines.slice(start, start + source.lines.length);
    const asFound = new Map(source.lines.map((line, at) => [line, found[at] ?? line]));
    pieces.push(
      lines.slice(position, start),
      target.lines.map((line) => asFound.get(line) ?? line),
    );
    position = start + source.lines.length;
    shift += start - expected;
    walk.matched += source.lines.length;
    walk.offset += Math.abs(start - expected);
    walk.hunks++;
  }
  return [...pieces, lines.slice(position)].flat();
}

/** Gives the reason why the patch does not fit, if it does not. `original` is the file that a copy is made from. */
export function applyPatch(walk: Walk, patch: Patch, direction: Direction, original?: Lines): string | undefined {
  const { files } = walk;
  const { action, isOpaque, hunks } = patch;
  const from = action === 'copy' ? undefined : patch.from;
  const [source, target] = direction === 'forward' ? [from, patch.to] : [patch.to, from];
  const name = patch.to ?? patch.from;
  if (target !== undefined && target !== source && files.get(target) !== undefined) return `${target} exists already`;
  const lines = source !== undefined ? files.get(source) : action === 'copy' ? original : [];
  // A link or a submodule is no file of the workspace, so it may be there unseen.
  if (lines === undefined && !(isOpaque && source === target)) return `${source ?? patch.from} is not in the workspace`;
  let result: Lines = isOpaque || lines === undefined ? 'opaque' : lines;
  if (hunks.length > 0) {
    if (typeof lines !== 'object') return `${name} is binary or too large`;
    const applied = applyHunks(walk, lines, hunks, direction);
    if (typeof applied === 'string') return `in ${name}, ${applied}`;
    result = applied;
  }
  const isLeftOver = target === undefined && action !== 'copy' && result !== 'opaque' && result.length > 0;
  if (isLeftOver) return `${name} has lines that the diff does not have`;
  if (source !== undefined) files.set(source, undefined);
  if (target !== undefined) files.set(target, result);
  return undefined;
}
