/**
 * The facts around some entities.
 *
 * Invariant: it reads a bounded number of facts of a bounded number of entities, so a hub costs no more than a leaf,
 * and entities take turns, so a hub crowds out nothing.
 */
import { linksAround, linksBetween, type Link } from '../../../records/memory/facts.js';
import type { Space } from '../../../records/memory/tables.js';
import { REDACTED } from '../../../records/redaction.js';
import type { Queries } from '../../../records/tables.js';
import { loadFacts } from '../facts.js';
import { MAX_RECALLED_FACTS } from '../limits.js';
import { entityIdOf, type MemoryFact } from '../model.js';
import { wordsOfPredicate, wordTermsIn } from '../terms.js';

export interface Reached extends MemoryFact {
  readonly hop: number;
}

export interface Subgraph {
  /** The most telling first. */
  readonly facts: readonly Reached[];
  /** Whether there may be more within that many hops. */
  readonly isTruncated: boolean;
}

export interface Walk {
  readonly starts: readonly string[];
  readonly depth: number;
  /** Other entities that the question speaks of. A fact that leads to one comes first, however old it is. */
  readonly near?: readonly string[];
  /** Facts whose predicates have its words come before others. */
  readonly query?: string;
}

const MAX_NEIGHBOURS = 24;
const FACTS_A_NEIGHBOUR = 12;
// With two hops, the first leaves this many places to the second, if it has a use for them.
const SECOND_HOP_SHARE = 24;

function inTurns(lists: readonly (readonly Link[])[]): Link[] {
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  return Array.from({ length: longest }, (_, at) => lists.flatMap((list) => list[at] ?? [])).flat();
}

function distinct(links: readonly Link[], seen = new Set<string>()): Link[] {
  return links.filter(({ id }) => seen.size < seen.add(id).size);
}

function orderFor(query: string): (a: Link, b: Link) => number {
  const asked = new Set(wordTermsIn(query));
  const shared = new Map<string, number>();
  const sharedBy = ({ predicate }: Link): number => {
    if (!shared.has(predicate))
      shared.set(predicate, wordTermsIn(wordsOfPredicate(predicate)).filter((term) => asked.has(term)).length);
    return shared.get(predicate) as number;
  };
  return (a, b) => sharedBy(b) - sharedBy(a) || (a.saved_at + a.id < b.saved_at + b.id ? 1 : -1);
}

export async function walk(
  db: Queries,
  space: Space,
  { starts, depth, near = [], query = '' }: Walk,
): Promise<Subgraph> {
  const order = orderFor(query);
  let isTruncated = false;
  const around = async (ids: readonly string[], most: number): Promise<Link[][]> => {
    const links = await linksAround(db, space, ids, most + 1);
    const lists = ids.map((id) => links.filter((link) => link.around === id).sort(order));
    const isCut = (id: string, at: number): boolean =>
      (['subject_id', 'object_id'] as const).some(
        (end) => (lists[at] ?? []).filter((l) => l[end] === id).length > most,
      );
    isTruncated ||= ids.some(isCut);
    return lists;
  };

  const ranked = [...new Set([...starts, ...near])];
  const standing = (link: Link): number => ranked.indexOf(link.subject_id) + ranked.indexOf(link.object_id);
  const between = await linksBetween(db, space, [starts, ranked], MAX_RECALLED_FACTS);
  const joining = distinct(between).sort((a, b) => standing(a) - standing(b) || order(a, b));
  const own = await around(starts, MAX_RECALLED_FACTS);
  const seen = new Set<string>();
  const first = distinct([...joining.slice(0, starts.length), ...inTurns([joining, ...own])], seen);

  let second: Link[] = [];
  if (depth > 1) {
    const shown = first.slice(0, MAX_RECALLED_FACTS - SECOND_HOP_SHARE);
    const ends = new Set(shown.flatMap(({ subject_id, object_id }) => [subject_id, object_id]));
    // Secrets that were taken out have one mark, and nothing else in common.
    ends.delete(entityIdOf(REDACTED));
    const neighbours = [...ends].filter((id) => !starts.includes(id));
    isTruncated ||= neighbours.length > MAX_NEIGHBOURS || shown.length < first.length;
    const most = Math.max(FACTS_A_NEIGHBOUR, Math.ceil(MAX_RECALLED_FACTS / (neighbours.length || 1)));
    const lists = await around(neighbours.slice(0, MAX_NEIGHBOURS), most);
    // A neighbour with few facts says more about the start than one that everything shares, such as a status.
    second = distinct(inTurns(lists.sort((a, b) => a.length - b.length)), seen);
  }
  const nearest = first.slice(0, MAX_RECALLED_FACTS - Math.min(second.length, SECOND_HOP_SHARE));
  const ids = [...nearest, ...second].slice(0, MAX_RECALLED_FACTS).map(({ id }) => id);
  const firstIds = new Set(nearest.map(({ id }) => id));
  return {
    facts: (await loadFacts(db, space, ids)).map((fact) => ({ ...fact, hop: firstIds.has(fact.id) ? 1 : 2 })),
    isTruncated: isTruncated || ids.length < first.length + second.length,
  };
}
