/**
 * What a tool says, before it is cut to a budget.
 *
 * Invariant: every piece has a text form and a data form side by side, so the two cannot drift apart.
 */

export type Data = Readonly<Record<string, unknown>>;

/** Ways in which an answer may be less than the whole truth. `broken` is of the code: it names what is not there. */
export type State = 'broken' | 'indexing' | 'partial' | 'stale' | 'truncated' | 'unavailable' | 'unconfirmed';

export interface Fact {
  readonly text: string;
  /** Merged into the answer's object. */
  readonly data: Data;
  /** What stands in its place when the budget is too small for it. */
  readonly brief?: Fact;
  /** It comes on top of the budget. Only for something small that the call asked for by a flag. */
  readonly isBeyondBudget?: boolean;
}

export interface Notice {
  readonly note: string;
  readonly state?: State;
}

export interface Row {
  /** Neighbouring rows of one group share a line that names it. */
  readonly group?: string | undefined;
  /** Continues the line before it, for rows that are a word each. */
  readonly isInline?: boolean | undefined;
  readonly text: string;
  readonly data: unknown;
}

export interface Section {
  /** The array that its rows join in the data. Several sections may share one. */
  readonly key: string;
  /** Shown even when no row is, so it gives the count. Empty for none. */
  readonly heading: string;
  readonly count: number;
  /** Called only for rows that may be shown, so it can read source. */
  rowAt(position: number): Row;
}

/** Sections that are paged as one list. The listings of an answer share its budget. */
export interface Listing {
  /** The value of `section` that asks for this listing alone. */
  readonly name: string;
  readonly sections: readonly Section[];
  /** The most rows shown unless the listing is asked for by name. */
  readonly preview?: number;
  /** The most rows shown when the call gives no limit. */
  readonly defaultLimit?: number;
  /** Its claim on a tight budget, where the others have 1. */
  readonly share?: number;
}

export type Part = Fact | Notice | Listing;

export const NO_FACT: Fact = { text: '', data: {} };

export function isListing(part: Part): part is Listing {
  return 'sections' in part;
}

export function isNotice(part: Part): part is Notice {
  return 'note' in part;
}

/** A fact that a small budget can do without. */
export function detail(text: string, data: Data): Fact {
  return { text, data, brief: NO_FACT };
}

/** An empty section shows `whenEmpty` in place of its heading, which by default is nothing. */
export function section<Item>(
  key: string,
  heading: string,
  items: readonly Item[],
  rowOf: (item: Item) => Row,
  whenEmpty = '',
): Section {
  return {
    key,
    heading: items.length > 0 ? heading : whenEmpty,
    count: items.length,
    rowAt: (position) => rowOf(items[position] as Item),
  };
}
