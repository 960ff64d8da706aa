/** What the outlines share: named spans of text, which nest by their offsets. */
import { draft, flattened, lineFinder, linesOf, type Draft } from '../drafts.js';
import type { DocumentFacts } from '../format.js';

export interface NamedSpan {
  readonly kind: string;
  readonly name: string;
  readonly start: number;
  end: number;
  /** Listed only when a query asks for it. Its key starts with its parent's. */
  readonly isDetail?: boolean;
}

// A file with more is generated, and its outline would be no shorter than its text.
const MAX_ENTRIES = 5000;
const MAX_DEPTH = 32;

export function outlineFrom(text: string, spans: readonly NamedSpan[], problem?: string): DocumentFacts {
  const lineAt = lineFinder(text);
  const roots: Draft[] = [];
  const open: { readonly end: number; readonly entry: Draft }[] = [];
  const sorted = spans.toSorted((a, b) => a.start - b.start || b.end - a.end);
  for (const { kind, name, start, end, isDetail } of sorted.slice(0, MAX_ENTRIES)) {
    while ((open.at(-1)?.end ?? Infinity) <= start) open.pop();
    const outer = open.at(-1);
    let last = Math.min(end, outer?.end ?? text.length) - 1;
    while (last > start && /\s/.test(text.charAt(last))) last--;
    const entry = { ...draft(kind, name, lineAt(start), lineAt(last)), isDetail, anchor: isDetail ? undefined : name };
    (outer?.entry.children ?? roots).push(entry);
    if (open.length < MAX_DEPTH) open.push({ end: last + 1, entry });
  }
  const cut = sorted.length > MAX_ENTRIES ? `only the first ${MAX_ENTRIES} entries are listed` : undefined;
  return { entries: flattened(roots), lineCount: linesOf(text).length, problem: problem ?? cut };
}

/** For each opening bracket of a pair such as `{}`, the offset after the one that closes it. */
export function bracketEnds(code: string, pair: '{}' | '()'): Map<number, number> {
  const [ends, open] = [new Map<number, number>(), [] as number[]];
  for (const { 0: bracket, index } of code.matchAll(new RegExp(`[${pair}]`, 'g'))) {
    const start = bracket === pair[0] ? void open.push(index) : open.pop();
    if (start !== undefined) ends.set(start, index + 1);
  }
  return ends;
}

export function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

export function unclosedAt(text: string, offset: number | undefined): string | undefined {
  return offset === undefined ? undefined : `the block on line ${lineFinder(text)(offset)} is not closed`;
}
