/** From counts to words, where the counts are clear. */
import { compareText } from '../../graph/model.js';
import type { Habit, Topic } from './habit.js';

export interface Evidence {
  readonly what: string;
  readonly count: number;
  /** `path:line`. */
  readonly example?: string;
}

/** One part of a topic's statement. */
export interface Clause {
  readonly topic: Topic;
  readonly text: string;
  readonly evidence: readonly Evidence[];
}

export interface Count {
  readonly what: string;
  count: number;
  /** Called only for what is said, since it may read the file. */
  readonly example: () => string;
}

// Twice can be one author's afternoon.
const LEAST_COUNT = 3;
// A choice claims that the other ways are avoided, which takes more cases to show.
const LEAST_FOR_CHOICE = 8;
// Below three to one, a newcomer is as well served by the file at hand.
const CLEAR_SHARE = 0.75;
// Beside the leading option, one this rare is an exception and not a habit.
const LEAST_SHARE_OF_LEADER = 0.1;
const MAX_OPTIONS = 3;

export function addCount(counts: Map<string, Count>, what: string, count: number, example: () => string): void {
  const known = counts.get(what);
  if (known) known.count += count;
  else counts.set(what, { what, count, example });
}

export function ranked<Item extends Pick<Count, 'what' | 'count'>>(counts: Iterable<Item>): Item[] {
  return [...counts].sort((a, b) => b.count - a.count || compareText(a.what, b.what));
}

/** The few that are common enough to follow, the commonest first. */
export function leading<Item extends Count>(counts: Iterable<Item>, least = LEAST_COUNT, most = MAX_OPTIONS): Item[] {
  const all = ranked(counts);
  const floor = Math.max(least, (all[0]?.count ?? 0) * LEAST_SHARE_OF_LEADER);
  return all.filter(({ count }) => count >= floor).slice(0, most);
}

export function evidenceOf({ what, count, example }: Count): Evidence {
  return { what, count, example: example() };
}

export function clauseOf({ topic, lead, unit, isChoice, least }: Habit, counts: readonly Count[]): Clause[] {
  const said = isChoice ? leading(counts, least ?? LEAST_FOR_CHOICE, 1) : leading(counts, least);
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  if (!said[0] || (isChoice && said[0].count < total * CLEAR_SHARE)) return [];
  const options = said.map(({ what, count }, position) => {
    if (position > 0) return `${what} (${count})`;
    return `${what} (${count}${isChoice ? ` of ${total}` : ''} ${count === 1 ? unit.replace(/s$/, '') : unit})`;
  });
  const evidence = (isChoice ? ranked(counts).slice(0, MAX_OPTIONS) : said).map(evidenceOf);
  return [{ topic, text: `${lead ? `${lead} ` : ''}${options.join(', ')}`, evidence }];
}
