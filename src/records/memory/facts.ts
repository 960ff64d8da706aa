/** Facts, and the code that they are about. */
import { sql } from 'kysely';
import { batchesOf, rowsFor } from '../batches.js';
import type { Queries } from '../tables.js';
import { rowsOfEach, within, type MemoryTables, type Space } from './tables.js';

const LINK = ['id', 'subject_id', 'predicate', 'object_id', 'saved_at'] as const;
const PROVENANCE = ['actor', 'client', 'source', 'saved_at', 'origin_session_id'] as const;

export type FactRow = Omit<MemoryTables['memory_facts'], keyof Space>;
/** What a walk needs of a fact. */
export type Link = Pick<FactRow, (typeof LINK)[number]>;
export type AnchorRow = Omit<MemoryTables['memory_anchors'], keyof Space>;
export type End = 'subject_id' | 'object_id';

export const ENDS: readonly End[] = ['subject_id', 'object_id'];

export function factsWithIds(db: Queries, space: Space, ids: readonly string[]): Promise<FactRow[]> {
  const all = db.selectFrom('memory_facts').selectAll().where(within(space));
  return rowsFor(ids, (batch) => all.where('id', 'in', batch));
}

/** The newest first, from the one after `last`. */
export function newestFacts(
  db: Queries,
  space: Space,
  most: number,
  last?: Pick<Link, 'saved_at' | 'id'>,
): Promise<FactRow[]> {
  const all = db.selectFrom('memory_facts').selectAll().where(within(space));
  return (last ? all.where(sql<boolean>`(saved_at, id) < (${last.saved_at}, ${last.id})`) : all)
    .orderBy('saved_at', 'desc')
    .orderBy('id', 'desc')
    .limit(most)
    .execute();
}

export async function factCount(db: Queries, space: Space): Promise<number> {
  const all = db.selectFrom('memory_facts').where(within(space));
  return Number((await all.select(({ fn }) => fn.countAll().as('count')).executeTakeFirstOrThrow()).count);
}

/** For each of a few entities, its `most` newest facts in each direction. `around` says whose a fact is. */
export function linksAround(
  db: Queries,
  space: Space,
  ids: readonly string[],
  most: number,
): Promise<(Link & { around: string })[]> {
  const all = db.selectFrom('memory_facts').select(LINK).where(within(space));
  const newest = all.orderBy('saved_at', 'desc').orderBy('id', 'desc').limit(most);
  return rowsOfEach(
    db,
    ids.flatMap((id) => ENDS.map((end) => newest.select(`${end} as around`).where(end, '=', id))),
  );
}

/** The facts that join one of a few entities to one of a few others, either way round. */
export function linksBetween(
  db: Queries,
  space: Space,
  [some, others]: readonly [readonly string[], readonly string[]],
  most: number,
): Promise<Link[]> {
  const all = db.selectFrom('memory_facts').select(LINK).where(within(space));
  const first = all.orderBy('subject_id').orderBy('object_id').limit(most);
  const from = (subjects: readonly string[], objects: readonly string[]): typeof first =>
    first.where('subject_id', 'in', subjects).where('object_id', 'in', objects);
  return rowsOfEach(db, some.length > 0 && others.length > 0 ? [from(some, others), from(others, some)] : []);
}

/** At most `most` for each batch of entities. */
export function linksWithEnd(
  db: Queries,
  space: Space,
  { end, ids, predicates }: { end: End; ids: readonly string[]; predicates?: readonly string[] },
  most: number,
): Promise<Link[]> {
  const all = db.selectFrom('memory_facts').select(LINK).where(within(space)).orderBy(end).limit(most);
  const chosen = predicates ? all.where('predicate', 'in', predicates) : all;
  return rowsFor(ids, (batch) => chosen.where(end, 'in', batch));
}

/** Those of the entities that no fact names. */
export async function unusedAmong(db: Queries, space: Space, ids: readonly string[]): Promise<string[]> {
  const unused: string[] = [];
  let query = db.selectFrom('memory_entities').select('id').where(within(space));
  for (const end of ENDS)
    query = query.where((row) =>
      row.not(
        row.exists(
          row.selectFrom('memory_facts').select(end).where(within(space)).whereRef(end, '=', 'memory_entities.id'),
        ),
      ),
    );
  for (const batch of batchesOf([...new Set(ids)]))
    unused.push(...(await query.where('id', 'in', batch).execute()).map(({ id }) => id));
  return unused;
}

async function deleteAnchors(db: Queries, space: Space, factIds: readonly string[]): Promise<void> {
  for (const batch of batchesOf(factIds))
    await db.deleteFrom('memory_anchors').where(within(space)).where('fact_id', 'in', batch).execute();
}

/** A fact that is there already takes the new provenance and anchors. */
export async function putFacts(
  db: Queries,
  space: Space,
  facts: readonly FactRow[],
  anchors: readonly AnchorRow[],
): Promise<void> {
  const { scope, chat } = space;
  for (const batch of batchesOf(facts))
    await db
      .insertInto('memory_facts')
      .values(batch.map((row) => ({ ...row, scope, chat })))
      .onConflict((conflict) =>
        conflict
          .columns(['scope', 'chat', 'id'])
          .doUpdateSet(Object.fromEntries(PROVENANCE.map((name) => [name, sql.ref(`excluded.${name}`)]))),
      )
      .execute();
  await deleteAnchors(
    db,
    space,
    facts.map(({ id }) => id),
  );
  for (const batch of batchesOf(anchors))
    await db
      .insertInto('memory_anchors')
      .values(batch.map((row) => ({ ...row, scope, chat })))
      .execute();
}

export async function deleteFacts(db: Queries, space: Space, ids: readonly string[]): Promise<void> {
  await deleteAnchors(db, space, ids);
  for (const batch of batchesOf(ids))
    await db.deleteFrom('memory_facts').where(within(space)).where('id', 'in', batch).execute();
}

/** At most `most` for each batch of values. */
export function anchorsWith(
  db: Queries,
  space: Space,
  column: 'fact_id' | 'path' | 'symbol_id',
  values: readonly string[],
  most: number,
): Promise<AnchorRow[]> {
  const all = db
    .selectFrom('memory_anchors')
    .select(['fact_id', 'side', 'path', 'symbol_id', 'pin'])
    .where(within(space));
  return rowsFor(values, (batch) => all.where(column, 'in', batch).orderBy(column).limit(most));
}

export async function hasPinnedAnchor(db: Queries, space: Space): Promise<boolean> {
  const pinned = db.selectFrom('memory_anchors').select('fact_id').where(within(space)).where('symbol_id', '>', '');
  return (await pinned.limit(1).execute()).length > 0;
}
