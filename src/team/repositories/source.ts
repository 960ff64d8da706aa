import type { Checkout } from '../snapshots/checkout.js';

/** Where a repository's code comes from, with the rights of the organisation that added it. */
export interface Source {
  /** The commit that it is at, if that can be told without fetching. Being told proves the right to read it. */
  peek(signal: AbortSignal): Promise<string | undefined>;
  /** Brings its present commit into a checkout, which may hold an earlier one, and gives its id. */
  fetch(into: Checkout, signal: AbortSignal): Promise<string>;
}
