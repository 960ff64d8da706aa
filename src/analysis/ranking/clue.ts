import type { CodeSymbol } from '../../graph/model.js';

/** A place in the repository that a task spells out. */
export interface Clue {
  readonly kind: 'stack_frame' | 'named_path' | 'named_symbol' | 'message' | 'route';
  readonly path: string;
  /** Undefined for a whole file. */
  readonly symbol: CodeSymbol | undefined;
  readonly line: number | undefined;
  /** From 0 to 1. It is shared when several places fit. */
  readonly strength: number;
}

// A name or path that fits more places than this points at none.
export const MAX_NAMESAKES = 4;

/** The items that pass, or all when none does. */
export function preferring<Item>(items: readonly Item[], passes: (item: Item) => boolean): readonly Item[] {
  return items.some(passes) ? items.filter(passes) : items;
}
