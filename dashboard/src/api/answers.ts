/** What the answers of many tools have in common. */
export type State = 'broken' | 'indexing' | 'partial' | 'stale' | 'truncated' | 'unavailable' | 'unconfirmed';

export interface Continuation {
  /** The name of the list that was cut. */
  readonly list: string;
  readonly total: number;
  readonly omitted: number;
  readonly continue_with?: Readonly<Record<string, unknown>>;
}

export interface Answer {
  /** By the key of each list, how long it is before any cut. */
  readonly totals?: Readonly<Record<string, number | undefined>>;
  readonly more?: readonly Continuation[];
  readonly notes?: readonly string[];
  readonly states?: readonly State[];
}

export type Evidence = 'typed' | 'syntactic' | 'dataflow' | 'inferred';

export interface SymbolRow {
  readonly id: string;
  readonly name?: string;
  readonly kind?: string;
  readonly file?: string;
  readonly start_line: number;
  readonly end_line: number;
  readonly signature?: string;
  readonly summary?: string;
  readonly evidence?: Evidence;
}

/** A place where a symbol is used. */
export interface SiteRow {
  readonly file: string;
  readonly line: number;
  /** The id of the symbol whose code holds it. */
  readonly in?: string;
  readonly text?: string;
  readonly use?: string;
  readonly evidence?: Evidence;
  /** Why it did not resolve. */
  readonly reason?: string;
  readonly depth?: number;
}

export interface SourceLine {
  readonly line: number;
  readonly text: string;
}

export interface Risk {
  readonly score: number;
  readonly level: string;
  readonly reasons?: readonly { readonly text: string }[];
}
