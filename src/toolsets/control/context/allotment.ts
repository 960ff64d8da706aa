/** Shares one budget of entries among all collections. Invariant: no other entry is given while a safety entry is left. */
import { MAX_ENTRIES } from '../facets.js';
import type { Collection } from './model.js';

export function totalOf(collections: readonly Collection[]): number {
  return collections.reduce((sum, { total }) => sum + total, 0);
}

export function safetyOf(collections: readonly Collection[]): Collection[] {
  return collections.filter(({ isSafety }) => isSafety);
}

/** The budget grows to hold the safety entries, as far as the hard cap. */
export function limitOf(collections: readonly Collection[], budget: number): number {
  return Math.min(Math.max(budget, totalOf(safetyOf(collections))), MAX_ENTRIES);
}

/** The collection that each entry comes from, in the order in which they are given. The others take turns. */
export function allot(collections: readonly Collection[], limit: number): Collection[] {
  const order = safetyOf(collections).flatMap((each) =>
    Array.from({ length: Math.min(each.total, limit) }, () => each),
  );
  for (let round = 0; round < limit && order.length < limit; round++)
    order.push(...collections.filter(({ isSafety, total }) => !isSafety && round < total));
  return order.slice(0, limit);
}
