/** Numbered lines of a file. */
import type { Snapshot } from '../../../graph/snapshot.js';
import { section, type Notice, type Section } from '../../../toolkit/report.js';
import { clipped, counted } from '../../../toolkit/wording.js';

/** The first line and the last. */
export type LineRange = readonly [number, number];

interface NumberedLines {
  lines: Section;
  notices: Notice[];
}

// A longer line is data and not code, and must not be able to fill a budget alone.
const MAX_LINE_LENGTH = 2000;

export function sourceOf(snapshot: Snapshot, path: string, ranges: readonly LineRange[], key = 'lines'): NumberedLines {
  return numberedLines(snapshot.linesOf(path), ranges, key);
}

export function numberedLines(all: readonly string[], ranges: readonly LineRange[], key = 'lines'): NumberedLines {
  const numbers = new Set<number>();
  for (const [first, last] of ranges)
    for (let line = first; line <= Math.min(last, all.length); line++) numbers.add(line);
  const sorted = [...numbers].sort((a, b) => a - b);
  const long = sorted.filter((line) => (all[line - 1]?.length ?? 0) > MAX_LINE_LENGTH);
  const note = `${counted(long.length, 'line')} cut at ${MAX_LINE_LENGTH} characters, first ${long[0]}; read the file for the rest`;
  return {
    lines: section(key, '', sorted, (line) => {
      const text = clipped(all[line - 1] ?? '', MAX_LINE_LENGTH);
      return { text: `${line}\t${text}`, data: { line, text } };
    }),
    notices: long.length > 0 ? [{ state: 'truncated', note }] : [],
  };
}
