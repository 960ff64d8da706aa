/** Which lines an edit has touched. A line that has only moved, or been indented otherwise, has not changed. */
import type { ChangedText } from './baseline.js';

export interface ChangedLines {
  /** By number, in the text after the edit and in that before it. */
  readonly added: ReadonlyMap<number, string>;
  readonly removed: ReadonlyMap<number, string>;
}

/** Of lines that occur more often than before, those between the first and the last difference are the new ones. */
function surplusOf(own: readonly string[], other: readonly string[]): Map<number, string> {
  let [start, end] = [0, 0];
  const shared = Math.min(own.length, other.length);
  while (start < shared && own[start] === other[start]) start++;
  while (end < shared - start && own.at(-1 - end) === other.at(-1 - end)) end++;
  const counts = new Map<string, number>();
  for (const line of other.slice(start, other.length - end)) counts.set(line, (counts.get(line) ?? 0) + 1);
  const surplus = new Map<number, string>();
  own.slice(start, own.length - end).forEach((line, at) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    if (left <= 0 && line !== '') surplus.set(start + at + 1, line);
  });
  return surplus;
}

const known = new WeakMap<ChangedText, ChangedLines>();

export function changedLinesOf(change: ChangedText): ChangedLines {
  let lines = known.get(change);
  if (lines) return lines;
  const [before = [], after = []] = [change.before, change.after].map((text) =>
    text?.split('\n').map((line) => line.trim()),
  );
  known.set(change, (lines = { added: surplusOf(after, before), removed: surplusOf(before, after) }));
  return lines;
}
