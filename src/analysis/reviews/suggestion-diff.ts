/** A suggestion's block, applied to the code that was reviewed. */
import { formatPatch, structuredPatch } from 'diff';
import type { ReviewedCode } from './anchor-reading.js';

/** Unified, with the line numbers of the text that the code is from. Null when it would change nothing, or be untrue. */
export function diffOf(path: string, code: ReviewedCode, replacement: readonly string[]): string | null {
  const { line, lines, above, below, lacksLastBreak, isClipped } = code;
  const textWith = (middle: readonly string[]): string => {
    const text = [...above, ...middle, ...below].map((each) => `${each}\n`).join('');
    return lacksLastBreak ? text.slice(0, -1) : text;
  };
  const patch = structuredPatch(
    `a/${path}`,
    `b/${path}`,
    textWith(lines),
    textWith(replacement),
    undefined,
    undefined,
    { context: Infinity },
  );
  if (isClipped || patch.hunks.length === 0) return null;
  const skipped = line - 1 - above.length;
  const hunks = patch.hunks.map((hunk) => ({
    ...hunk,
    oldStart: hunk.oldStart + skipped,
    newStart: hunk.newStart + skipped,
  }));
  return formatPatch({ ...patch, hunks }, { includeIndex: false, includeUnderline: false, includeFileHeaders: true });
}
