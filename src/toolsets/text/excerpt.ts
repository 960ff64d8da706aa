import { clipped } from '../../toolkit/wording.js';

// Longer than a line that a person wrote.
const MAX_LINE_LENGTH = 200;
const LEAD_LENGTH = 60;

/** A line without its trailing space. A long one is cut around `column`, with `…` at each cut. */
export function excerptOf(line: string, column = 1): string {
  const text = line.trimEnd();
  const start = Math.min(column - 1 - LEAD_LENGTH, text.length - MAX_LINE_LENGTH + 1);
  if (start <= 1) return clipped(text, MAX_LINE_LENGTH);
  const rest = text.slice(start, start + MAX_LINE_LENGTH).replace(/^[\uDC00-\uDFFF]/, '');
  return clipped(`…${rest}`, MAX_LINE_LENGTH);
}
