/** Adds to and takes from a bracketed list with commas, as JSON and TOML both have, in the layout that it has. */
import { lineEndOf } from './format.js';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Its span includes the brackets. */
export interface CommaList extends Span {
  readonly items: readonly Span[];
}

const COMMA_AFTER_COMMENTS = /(?:\s|(?:\/\/|#)[^\n]*(?:\n|$)|\/\*(?:[^*]|\*(?!\/))*\*\/)*,/y;

export function splice(text: string, { start, end }: Span, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

export function insert(text: string, at: number, inserted: string): string {
  return splice(text, { start: at, end: at }, inserted);
}

export function lineStartOf(text: string, at: number): number {
  return at === 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

export function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(lineStartOf(text, at), at))?.[0] ?? '';
}

function startsLine(text: string, { start }: Span): boolean {
  return lineStartOf(text, start) + indentAt(text, start).length === start;
}

function commaAfter(text: string, { end }: Span): Span | undefined {
  COMMA_AFTER_COMMENTS.lastIndex = end;
  if (!COMMA_AFTER_COMMENTS.test(text)) return undefined;
  return { start: COMMA_AFTER_COMMENTS.lastIndex - 1, end: COMMA_AFTER_COMMENTS.lastIndex };
}

/**
 * `render` gets the indentation of the item's own line, or undefined if it shares one. The first item of a list gets
 * its own line if `step`, one level of indentation, is given.
 */
export function appendItem(
  text: string,
  list: CommaList,
  render: (indent: string | undefined) => string,
  step?: string,
): string {
  const [last, eol, close] = [list.items.at(-1), lineEndOf(text), list.end - 1];
  const afterComments = text.slice(0, close).trimEnd().length;
  if (last === undefined) {
    if (step === undefined) return insert(text, list.start + 1, render(undefined));
    const outer = indentAt(text, list.start);
    const lines = `${eol}${outer}${step}${render(outer + step)}${eol}${outer}`;
    return splice(text, { start: afterComments, end: close }, lines);
  }
  if (!startsLine(text, last)) return insert(text, last.end, `, ${render(undefined)}`);
  const indent = indentAt(text, last.start);
  const line = `${eol}${indent}${render(indent)}`;
  return commaAfter(text, last)
    ? insert(text, afterComments, `${line},`)
    : insert(insert(text, afterComments, line), last.end, ',');
}

export function removeItem(text: string, list: CommaList, index: number): string {
  const [previous, item] = [list.items[index - 1], list.items[index]];
  if (item === undefined) return text;
  const inside = { start: list.start + 1, end: list.end - 1 };
  const around = text.slice(inside.start, item.start) + text.slice(item.end, inside.end);
  if (/^[\s,]*$/.test(around)) return splice(text, inside);

  const ownComma = commaAfter(text, item);
  const rest = ownComma ? splice(text, ownComma) : text;
  const blanks = (from: number): number => /^[ \t]*/.exec(rest.slice(from))?.[0].length ?? 0;
  const after = item.end + blanks(item.end);
  let span: Span = { start: item.start, end: after };
  if (startsLine(text, item) && /[\r\n]/.test(rest.charAt(after)))
    span = { start: lineStartOf(text, item.start), end: rest.indexOf('\n', after) + 1 };
  else if (previous && !startsLine(text, item))
    span = { start: item.start - Number(text[item.start - 1] === ' '), end: item.end };
  const earlierComma = previous && !ownComma ? commaAfter(text, previous) : undefined;
  return earlierComma ? splice(splice(rest, span), earlierComma) : splice(rest, span);
}
