/**
 * Finds entities by their names and by BM25.
 *
 * Invariant: what it reads is bounded by the query alone. Postings only propose: a hit is scored from its entity's
 * present text, so a stale posting or a collision of hashes finds nothing.
 */
import {
  bestPostings,
  entityCount,
  holderCounts,
  rarePostings,
  type Posting,
} from '../../../records/memory/entities.js';
import type { Space } from '../../../records/memory/tables.js';
import type { Queries } from '../../../records/tables.js';
import { presenceOf, rarityOf } from '../../../search/bm25.js';
import { entitiesById } from '../entities.js';
import { entityIdOf, keyOf, type Entity } from '../model.js';
import { namesOf, pairTermOf, phraseOf, phraseTermOf, tokensOf, wordTermsIn, wordTermsOf } from '../terms.js';

export interface WordHits {
  /** Those whose name or alias is the query, and then those whose name or alias it holds. */
  readonly named: readonly Entity[];
  /** The best first. */
  readonly ranked: readonly { readonly entity: Entity; readonly score: number }[];
}

// A task is said in its first lines. What follows is mostly logs.
const MAX_QUERY_LENGTH = 2000;
const MAX_QUERY_TERMS = 32;
const MAX_QUERY_TOKENS = 60;
const MAX_PHRASE_TOKENS = 8;
// Pairs are made of this many of the rarest terms. They find what has two common words and leads the list of neither.
const MAX_PAIRED_TERMS = 8;
const POSTINGS_A_PAIR = 8;
const MAX_RARE_POSTINGS = 128;
// Past these, more counting would hardly move a term's weight.
const MAX_COUNTED_HOLDERS = 1024;
const MAX_COUNTED_ENTITIES = 4096;
// Stands for the mean count of an entity's terms, which only a scan could give.
const USUAL_LENGTH = 6;
// In a large memory most words of a sentence name something, and would leave no room for better matches.
const MAX_ONE_WORD_NAMES = 3;

/** The runs of the query's words that could be a name, each with the first token and the one after its last. */
function phrasesIn(query: string): Map<string, readonly [number, number]> {
  const tokens = tokensOf(query).slice(0, MAX_QUERY_TOKENS);
  const phrases = new Map<string, readonly [number, number]>();
  for (let start = 0; start < tokens.length; start++)
    for (let end = start + 1; end <= Math.min(start + MAX_PHRASE_TOKENS, tokens.length); end++)
      phrases.set(tokens.slice(start, end).join(' '), [start, end]);
  return phrases.set(phraseOf(query), [0, Infinity]);
}

function namedAmong(ranked: WordHits['ranked'], query: string, phrases: ReturnType<typeof phrasesIn>): Entity[] {
  const key = keyOf(query);
  const found = ranked.flatMap(({ entity, score }) =>
    namesOf(entity).flatMap((name, position) => {
      const [start = 0, end = 0] = phrases.get(phraseOf(name)) ?? [];
      const exactness = keyOf(name) !== key ? 0 : position === 0 ? 2 : 1;
      // A name such as "it" or "on" is meant only when it is all that was asked.
      const isMeant = end === Infinity || (end > 0 && score > 0);
      return isMeant
        ? { entity, start, end, exactness, isWord: end - start === 1 && wordTermsIn(name).length < 2 }
        : [];
    }),
  );
  const outermost = found
    .filter(({ start, end }) => !found.some((o) => o.start <= start && end <= o.end && o.end - o.start > end - start))
    .sort((a, b) => b.exactness - a.exactness || Number(a.isWord) - Number(b.isWord));
  let words = 0;
  const kept = outermost.filter(({ isWord }) => !isWord || words++ < MAX_ONE_WORD_NAMES);
  return [...new Set(kept.map(({ entity }) => entity))];
}

/** The `count` entities with the most weight among the postings. */
function leadersOf(
  postings: readonly Posting[],
  weightsOf: (term: number) => [number, number][],
  count: number,
): string[] {
  const held = new Map<string, { length: number; weights: Map<number, number> }>();
  for (const { entity_id, term, length } of postings) {
    const entry = held.get(entity_id) ?? { length, weights: new Map<number, number>() };
    for (const [word, weight] of weightsOf(term)) entry.weights.set(word, weight);
    held.set(entity_id, entry);
  }
  return Array.from(held, ([id, { length, weights }]) => {
    const sum = [...weights.values()].reduce((all, weight) => all + weight, 0);
    return { id, score: sum * presenceOf(1, length / USUAL_LENGTH) };
  })
    .sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1))
    .slice(0, count)
    .map(({ id }) => id);
}

export async function findByWords(db: Queries, space: Space, written: string, count: number): Promise<WordHits> {
  const query = written.slice(0, MAX_QUERY_LENGTH);
  const asked = [...new Set(wordTermsIn(query))].slice(0, MAX_QUERY_TERMS);
  const holders = await holderCounts(db, space, asked, MAX_COUNTED_HOLDERS);
  const total = await entityCount(db, space, MAX_COUNTED_ENTITIES);
  const rarity = (term: number): number => (holders.get(term) ? rarityOf(holders.get(term) as number, total) : 0);
  const terms = asked.filter((term) => rarity(term) > 0).sort((a, b) => rarity(b) - rarity(a));

  const paired = terms.slice(0, MAX_PAIRED_TERMS);
  const pairs = new Map(
    paired.flatMap((a, at) => paired.slice(at + 1).map((b) => [pairTermOf(a, b), [a, b]] as const)),
  );
  const postings = [
    ...(await bestPostings(db, space, terms, count)),
    ...(await bestPostings(db, space, [...pairs.keys()], POSTINGS_A_PAIR)),
  ];
  const leaders = leadersOf(postings, (term) => (pairs.get(term) ?? [term]).map((word) => [word, rarity(word)]), count);
  const phrases = phrasesIn(query);
  const withName = await rarePostings(db, space, [...phrases.keys()].map(phraseTermOf), MAX_RARE_POSTINGS);

  const ids = [entityIdOf(query), ...withName.map(({ entity_id }) => entity_id), ...leaders];
  const scored = Array.from((await entitiesById(db, space, ids)).values(), (entity) => {
    const own = wordTermsOf(entity);
    const presence = (term: number): number =>
      presenceOf(own.filter((each) => each === term).length, own.length / USUAL_LENGTH);
    return { entity, score: terms.reduce((sum, term) => sum + rarity(term) * presence(term), 0) };
  }).sort((a, b) => b.score - a.score || (a.entity.id < b.entity.id ? -1 : 1));
  return { named: namedAmong(scored, query, phrases), ranked: scored.filter(({ score }) => score > 0) };
}
