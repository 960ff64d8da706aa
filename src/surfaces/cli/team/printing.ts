/** How a server's answers are shown. */

type Cell = string | number | null | undefined;

/** A server's text comes from other people, and must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, ' ');
}

/** `columns` are by their headings. `empty` is said instead of a table with no rows. */
export function table<Row>(
  rows: readonly Row[],
  empty: string,
  columns: Readonly<Record<string, (row: Row) => Cell>>,
): string {
  if (rows.length === 0) return empty;
  const cellsOf = (row: Row): string[] =>
    Object.values(columns).map((cellOf) => String(cellOf(row) ?? '-').replaceAll('\n', ' '));
  const headings = Object.keys(columns).map((heading) => heading.toUpperCase());
  const lines = [headings, ...rows.map(cellsOf)];
  const widths = headings.map((_, at) => lines.reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), 0));
  const lineOf = (cells: readonly string[]): string => cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ');
  return lines.map((cells) => lineOf(cells).trimEnd()).join('\n');
}

/** To the second, in UTC. */
export function time(iso: string | null): string | undefined {
  return iso?.replace(/\.\d+Z$/, 'Z');
}

export interface Paged {
  readonly next_cursor: string | null;
}

/** Adds the way to the next page, if there is one. */
export function paged(text: string, { next_cursor }: Paged): string {
  return next_cursor === null ? text : `${text}\nFor more, add --cursor ${next_cursor}`;
}
