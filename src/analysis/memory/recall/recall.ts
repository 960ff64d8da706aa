/** From a question to the entities that it is about, and their facts. It reads the one memory that it is given. */
import { entitiesOfType } from '../../../records/memory/entities.js';
import type { Queries } from '../../../records/tables.js';
import { squeezed } from '../../../search/words.js';
import { embedQuery, type Embedding } from '../embedding.js';
import { entitiesById, entitiesNamed } from '../entities.js';
import { MAX_ENTRIES } from '../limits.js';
import { entityOf, type Entity } from '../model.js';
import { readMemory, type Memory } from '../spaces.js';
import { findByMeaning, type QueryVector } from './by-meaning.js';
import { findByWords } from './by-words.js';
import { isSmallTalk } from './small-talk.js';
import { walk, type Subgraph } from './walk.js';

export interface Entry extends Entity {
  readonly via: 'name' | 'vector' | 'both';
  /** Whether the query holds its name or an alias. */
  readonly isExact: boolean;
}

export interface Found {
  readonly entries: readonly Entry[];
  readonly ranking: 'lexical' | 'fused';
  /** Why the search by meaning was left out, or saw less than everything. */
  readonly gaps: readonly string[];
}

export interface Recalled extends Found, Subgraph {
  readonly isSmallTalk: boolean;
}

export interface Search {
  readonly query: string;
  readonly embedding?: Embedding | undefined;
  readonly signal?: AbortSignal | undefined;
}

const CANDIDATES = 48;
// In reciprocal rank fusion. The usual 60 is for lists of thousands.
const RANK_DAMPING = 10;
const MIN_ENTRIES = 3;
// After the first few, a hit by words alone needs this share of the best score.
const MIN_SHARE = 0.4;
const MAX_NEAR = 24;
export const MAX_NODES = 200;

interface Ranked extends Entry {
  readonly isWeak: boolean;
}

async function rank(
  db: Queries,
  memory: Memory,
  query: string,
  vector: QueryVector | undefined,
  count: number,
): Promise<{ ranked: Ranked[]; gaps: readonly string[] }> {
  const words = await findByWords(db, memory, query, count);
  const scores = new Map(words.ranked.map(({ entity, score }) => [entity.id, score]));
  const meaning = vector && (await findByMeaning(db, memory, vector, [...scores.keys()].slice(0, CANDIDATES)));
  const close = meaning?.ids.slice(0, count) ?? [];
  const points = new Map<string, number>();
  for (const ids of [[...scores.keys()], close])
    ids.forEach((id, at) => points.set(id, (points.get(id) ?? 0) + 1 / (RANK_DAMPING + at)));

  const entities = await entitiesById(
    db,
    memory,
    close.filter((id) => !scores.has(id)),
  );
  for (const entity of [...words.named, ...words.ranked.map((hit) => hit.entity)]) entities.set(entity.id, entity);
  const named = words.named.map(({ id }) => id);
  const fused = [...points].sort((a, b) => b[1] - a[1]).map(([id]) => id);
  const least = MIN_SHARE * (words.ranked[0]?.score ?? 0);
  const ranked = [...new Set([...named, ...fused])].flatMap((id): Ranked | [] => {
    const [entity, isExact, isClose] = [entities.get(id), named.includes(id), close.includes(id)];
    const via = !isClose ? 'name' : isExact || scores.has(id) ? 'both' : 'vector';
    return entity ? { ...entity, via, isExact, isWeak: !isExact && !isClose && (scores.get(id) ?? 0) < least } : [];
  });
  return { ranked, gaps: meaning?.gaps ?? [] };
}

/** The query is embedded before the transaction, which must wait for no model. */
async function withRanking<Result>(
  memory: Memory,
  { query, embedding, signal }: Search,
  count: number,
  work: (db: Queries, ranked: readonly Ranked[]) => Promise<Result>,
): Promise<Result & Omit<Found, 'entries'>> {
  const asked = embedding && (await embedQuery(embedding, query, signal));
  const [vector, failures] = typeof asked === 'string' ? [undefined, [asked]] : [asked, []];
  const read = async (db: Queries): Promise<Result & Omit<Found, 'entries'>> => {
    const { ranked, gaps } = await rank(db, memory, query, vector, count);
    return { ...(await work(db, ranked)), ranking: vector ? 'fused' : 'lexical', gaps: [...failures, ...gaps] };
  };
  return readMemory(memory, read, { signal });
}

export async function recall(memory: Memory, search: Search, depth: number): Promise<Recalled> {
  const { query, signal } = search;
  // "Go" and "Keep" are also names.
  const isNamed = async (db: Queries): Promise<boolean> =>
    !!(await entitiesNamed(db, memory, [query])).get(query)?.length;
  if (isSmallTalk(query) && !(await readMemory(memory, isNamed, { signal })))
    return { isSmallTalk: true, entries: [], facts: [], isTruncated: false, ranking: 'lexical', gaps: [] };
  return withRanking(memory, search, CANDIDATES, async (db, ranked) => {
    const strong = ranked.filter(({ isWeak }, at) => at < MIN_ENTRIES || !isWeak);
    const entries = strong.slice(0, MAX_ENTRIES);
    const [starts = [], near] = [entries, ranked.slice(0, MAX_NEAR)].map((some) => some.map(({ id }) => id));
    const { facts, isTruncated } = await walk(db, memory, { starts, depth, query, near: near ?? [] });
    return { isSmallTalk: false, entries, facts, isTruncated: isTruncated || strong.length > entries.length };
  });
}

/** The best `MAX_NODES` at most. A type narrows those, or with no query lists its own, the latest first. */
export async function searchNodes(
  memory: Memory,
  search: Search,
  type: string | undefined,
): Promise<Found & { readonly isTruncated: boolean }> {
  const { query, signal } = search;
  const key = squeezed(type ?? '');
  if (query === '') {
    const rows = await readMemory(memory, (db) => entitiesOfType(db, memory, key, MAX_NODES + 1), { signal });
    const entries = rows.slice(0, MAX_NODES).map((row): Entry => ({ ...entityOf(row), via: 'name', isExact: false }));
    return { entries, ranking: 'lexical', gaps: [], isTruncated: rows.length > MAX_NODES };
  }
  return withRanking(memory, search, MAX_NODES, async (_, ranked) => ({
    entries: ranked.filter((entry) => type === undefined || squeezed(entry.type) === key).slice(0, MAX_NODES),
    isTruncated: ranked.length >= MAX_NODES,
  }));
}

export interface NamedSubgraph extends Subgraph {
  readonly starts: readonly Entity[];
  /** Each name that no entity has, with the entities that are most like it. */
  readonly unknown: readonly { readonly name: string; readonly similar: readonly Entity[] }[];
}

export function subgraphOf(
  memory: Memory,
  names: readonly string[],
  { depth, signal }: { readonly depth: number; readonly signal?: AbortSignal | undefined },
): Promise<NamedSubgraph> {
  const read = async (db: Queries): Promise<NamedSubgraph> => {
    const named = await entitiesNamed(db, memory, names);
    const all = [...new Map([...named.values()].flat().map((entity) => [entity.id, entity])).values()];
    const unknown = [];
    for (const name of names.filter((each) => !named.get(each)?.length)) {
      const { ranked } = await findByWords(db, memory, name, CANDIDATES);
      unknown.push({ name, similar: ranked.slice(0, MIN_ENTRIES).map(({ entity }) => entity) });
    }
    const starts = all.slice(0, MAX_ENTRIES);
    const { facts, isTruncated } = await walk(db, memory, { starts: starts.map(({ id }) => id), depth });
    return { starts, unknown, facts, isTruncated: isTruncated || all.length > starts.length };
  };
  return readMemory(memory, read, { signal });
}
