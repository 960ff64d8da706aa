/** Matching by place: a declaration that is where one was, now or earlier. */
import { groupedBy } from '../../../facts/grouping.js';
import { sortOf, stemOf, type Declaration, type Identified, type Match } from '../declaration.js';
import type { Pairing } from './pairing.js';

/** An id at a place that it has left. */
export interface FormerPlace extends Identified {
  /** Whether the id has been nowhere since. */
  readonly isLatest: boolean;
  readonly generation: number;
}

/** Overloads and repeated tests are told apart by their code first, so that inserting one does not shift the rest. */
export function joinNamesakes(
  pairing: Pairing,
  olds: readonly Identified[],
  news: readonly Declaration[],
  keyOf: (declaration: Declaration) => string,
  match: Match | undefined,
): void {
  const oldsOf = groupedBy(olds, (old) => `${sortOf(old)} ${keyOf(old)}`);
  for (const [key, group] of groupedBy(news, (now) => `${sortOf(now)} ${keyOf(now)}`)) {
    let [waiting, left] = [oldsOf.get(key) ?? [], group];
    for (const part of ['code', 'signature'] as const) {
      const byPart = groupedBy(waiting, (old) => old[part]);
      left = left.filter((now) => {
        const old = byPart.get(now[part])?.shift();
        return !old || !pairing.join(old, now, match);
      });
      waiting = waiting.filter(({ id }) => !pairing.isGiven(id));
    }
    // With more on one side, nothing says which of them is the new one.
    for (const [at, now] of left.entries())
      if (waiting.length === left.length) pairing.join(waiting[at] as Identified, now, match);
      else pairing.suggest(now, waiting);
  }
}

export function joinInPlace(pairing: Pairing, olds = pairing.olds, news = pairing.news): void {
  joinNamesakes(pairing, olds, news, stemOf, undefined);
}

/** Of the ids that have been at a declaration's place and that `allows` accepts, the last one there comes back. */
export function joinReturning(
  pairing: Pairing,
  former: readonly FormerPlace[],
  allows: (place: FormerPlace, now: Declaration) => boolean,
): void {
  const placesAt = groupedBy(
    former.toSorted((a, b) => b.generation - a.generation),
    ({ locator }) => locator,
  );
  for (const now of placesAt.size > 0 ? pairing.news : [])
    for (const place of placesAt.get(now.locator) ?? [])
      if (sortOf(place) === sortOf(now) && allows(place, now) && pairing.join(place, now, 'former-place')) break;
}
