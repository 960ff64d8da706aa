/** What corroborates a rename and a move at once: the same callers and callees on both sides. */
import type { Declaration } from '../declaration.js';
import { calleeKeyOf } from '../describe.js';

const MIN_NEIGHBOURS = 2;
const MAX_NEIGHBOURS = 64;

/** Gives each subject's neighbours as one text. It is undefined where they are too few or too many to prove anything. */
export function neighbourhoodsAmong(
  everything: Iterable<Declaration>,
  subjects: readonly Declaration[],
): (subject: Declaration) => string | undefined {
  const callers = new Map(subjects.map(({ locator }) => [calleeKeyOf(locator), [] as string[]]));
  for (const { locator, calls } of everything) for (const callee of calls) callers.get(callee)?.push(locator);
  return ({ locator, calls }) => {
    const own = callers.get(calleeKeyOf(locator)) ?? [];
    const count = own.length + calls.length;
    if (own.length === 0 || count < MIN_NEIGHBOURS || count > MAX_NEIGHBOURS) return undefined;
    return JSON.stringify([own.toSorted(), calls]);
  };
}
