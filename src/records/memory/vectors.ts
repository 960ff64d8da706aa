/** The vectors of entities, and the shelves of their sketches. */
import { sql } from 'kysely';
import { batchesOf, rowsFor } from '../batches.js';
import type { Queries } from '../tables.js';
import { rowsOfEach, within, type MemoryTables, type Space } from './tables.js';

export type ShelfRow = Omit<MemoryTables['memory_shelves'], keyof Space>;

/** The ids of some entities that this model has not embedded. Two ranges, since "differs from" can use no index. */
export async function unembedded(db: Queries, space: Space, model: string, most: number): Promise<string[]> {
  const all = db.selectFrom('memory_entities').select('id').where(within(space)).limit(most);
  const rows = await rowsOfEach(db, [all.where('embedded_by', '<', model), all.where('embedded_by', '>', model)]);
  return rows.slice(0, most).map(({ id }) => id);
}

export function vectorsOf(
  db: Queries,
  space: Space,
  ids: readonly string[],
): Promise<Pick<MemoryTables['memory_entities'], 'id' | 'vector' | 'embedded_by' | 'shelf'>[]> {
  const all = db.selectFrom('memory_entities').select(['id', 'vector', 'embedded_by', 'shelf']).where(within(space));
  return rowsFor(ids, (batch) => all.where('id', 'in', batch));
}

/** For at most one shelf's worth. */
export async function setVectors(
  db: Queries,
  space: Space,
  { id: shelf, model }: ShelfRow,
  vectors: readonly { readonly id: string; readonly vector: Uint8Array }[],
): Promise<void> {
  const cases = vectors.map(({ id, vector }) => sql`when ${id} then ${vector}`);
  await db
    .updateTable('memory_entities')
    // The last branch tells PostgreSQL the type of the others.
    .set({ embedded_by: model, shelf, vector: sql`case id ${sql.join(cases, sql` `)} else vector end` })
    .where(within(space))
    .where(
      'id',
      'in',
      vectors.map(({ id }) => id),
    )
    .execute();
}

export async function clearVectors(db: Queries, space: Space, ids: readonly string[]): Promise<void> {
  const cleared = db.updateTable('memory_entities').set({ embedded_by: '', shelf: '', vector: null });
  for (const batch of batchesOf(ids)) await cleared.where(within(space)).where('id', 'in', batch).execute();
}

/** The newest first. */
export function newestShelves(db: Queries, space: Space, model: string, most: number): Promise<ShelfRow[]> {
  const all = db.selectFrom('memory_shelves').select(['id', 'model', 'sketches']).where(within(space));
  return all.where('model', '=', model).orderBy('id', 'desc').limit(most).execute();
}

export function shelvesWithIds(db: Queries, space: Space, ids: readonly string[]): Promise<ShelfRow[]> {
  const all = db.selectFrom('memory_shelves').select(['id', 'model', 'sketches']).where(within(space));
  return rowsFor(ids, (batch) => all.where('id', 'in', batch));
}

/** One that is empty is deleted. */
export async function putShelves(db: Queries, space: Space, shelves: readonly ShelfRow[]): Promise<void> {
  const { scope, chat } = space;
  for (const batch of batchesOf(shelves.map(({ id }) => id)))
    await db.deleteFrom('memory_shelves').where(within(space)).where('id', 'in', batch).execute();
  for (const batch of batchesOf(shelves.filter(({ sketches }) => sketches.length > 0)))
    await db
      .insertInto('memory_shelves')
      .values(batch.map((row) => ({ ...row, scope, chat })))
      .execute();
}
