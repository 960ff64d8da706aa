/** Entities, and the postings that lead from a term to them. */
import { sql, type SelectQueryBuilder } from 'kysely';
import { batchesOf, rowsFor } from '../batches.js';
import type { Queries, Tables } from '../tables.js';
import { rowsOfEach, within, type MemoryTables, type Space } from './tables.js';

const COLUMNS = ['id', 'name', 'type', 'type_key', 'aliases', 'roles', 'saved_at'] as const;

export type EntityRow = Pick<MemoryTables['memory_entities'], (typeof COLUMNS)[number]>;
export type Posting = Omit<MemoryTables['memory_postings'], keyof Space>;

export function entitiesWithIds(db: Queries, space: Space, ids: readonly string[]): Promise<EntityRow[]> {
  const all = db.selectFrom('memory_entities').select(COLUMNS).where(within(space));
  return rowsFor(ids, (batch) => all.where('id', 'in', batch));
}

/** The latest to be written about first. */
export function entitiesOfType(db: Queries, space: Space, typeKey: string, most: number): Promise<EntityRow[]> {
  return db
    .selectFrom('memory_entities')
    .select(COLUMNS)
    .where(within(space))
    .where('type_key', '=', typeKey)
    .orderBy('saved_at', 'desc')
    .orderBy('id', 'desc')
    .limit(most)
    .execute();
}

/** An entity that is there already keeps its vector. */
export async function putEntities(db: Queries, { scope, chat }: Space, rows: readonly EntityRow[]): Promise<void> {
  for (const batch of batchesOf(rows))
    await db
      .insertInto('memory_entities')
      .values(batch.map((row) => ({ ...row, scope, chat, embedded_by: '', shelf: '', vector: null })))
      .onConflict((conflict) =>
        conflict
          .columns(['scope', 'chat', 'id'])
          .doUpdateSet(Object.fromEntries(COLUMNS.slice(1).map((name) => [name, sql.ref(`excluded.${name}`)]))),
      )
      .execute();
}

export async function deletePostings(db: Queries, space: Space, ids: readonly string[]): Promise<void> {
  for (const batch of batchesOf(ids))
    await db.deleteFrom('memory_postings').where(within(space)).where('entity_id', 'in', batch).execute();
}

export async function insertPostings(db: Queries, { scope, chat }: Space, rows: readonly Posting[]): Promise<void> {
  for (const batch of batchesOf(rows))
    await db
      .insertInto('memory_postings')
      .values(batch.map((row) => ({ ...row, scope, chat })))
      .execute();
}

export async function deleteEntities(db: Queries, space: Space, ids: readonly string[]): Promise<void> {
  await deletePostings(db, space, ids);
  for (const batch of batchesOf(ids))
    await db.deleteFrom('memory_entities').where(within(space)).where('id', 'in', batch).execute();
}

function postingsIn(db: Queries, space: Space): SelectQueryBuilder<Tables, 'memory_postings', Posting> {
  return db.selectFrom('memory_postings').select(['term', 'entity_id', 'length']).where(within(space));
}

/** For each term, its `most` shortest holders. */
export function bestPostings(db: Queries, space: Space, terms: readonly number[], most: number): Promise<Posting[]> {
  const best = postingsIn(db, space).orderBy('length').orderBy('entity_id').limit(most);
  return rowsOfEach(
    db,
    terms.map((term) => best.where('term', '=', term)),
  );
}

/** For terms that few entities share. At most `most` of each batch of terms. */
export function rarePostings(db: Queries, space: Space, terms: readonly number[], most: number): Promise<Posting[]> {
  const first = postingsIn(db, space).orderBy('term').orderBy('length').orderBy('entity_id').limit(most);
  return rowsFor(terms, (batch) => first.where('term', 'in', batch));
}

/** Counting stops at `most`. */
export async function holderCounts(
  db: Queries,
  space: Space,
  terms: readonly number[],
  most: number,
): Promise<Map<number, number>> {
  const some = db.selectFrom('memory_postings').select('term').where(within(space)).limit(most);
  const counts = terms.map((term) =>
    db
      .selectFrom(some.where('term', '=', term).as('holders'))
      .select(({ fn }) => [fn.max('term').as('term'), fn.countAll().as('count')]),
  );
  return new Map((await rowsOfEach(db, counts)).map(({ term, count }) => [term, Number(count)]));
}

/** Counting stops at `most`. */
export async function entityCount(db: Queries, space: Space, most: number): Promise<number> {
  const some = db.selectFrom('memory_entities').select('chat').where(within(space)).limit(most);
  const { count } = await db
    .selectFrom(some.as('entities'))
    .select(({ fn }) => fn.countAll().as('count'))
    .executeTakeFirstOrThrow();
  return Number(count);
}
