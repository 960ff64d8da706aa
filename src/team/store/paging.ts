/** Lists that are read a page at a time. A cursor is the key of the last row given, so new rows shift no page. */

export interface Paging {
  readonly cursor?: string | undefined;
  readonly limit: number;
}

export interface Page<Item> {
  readonly items: Item[];
  /** Null at the end. */
  readonly next_cursor: string | null;
}

/** `rows` were read with a limit of one more than `limit`. */
export function pageOf<Item>(rows: readonly Item[], limit: number, keyOf: (item: Item) => string): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit), next_cursor: last === undefined ? null : keyOf(last) };
}
