/** The baseline that permanent ids are matched against, and the places that they have left. */
import { batchesOf } from './batches.js';
import type { Queries } from './tables.js';

export interface IdentityTables {
  identity_baselines: { scope: string; generation: number; started_at: string; indexed_at: string };
  /** A file that has gone keeps a row with an empty `stamp`, so that a reader who is behind learns of it. */
  identity_files: { scope: string; path: string; stamp: string; generation: number; declarations: string };
  /** `place` is a hash of the locator, which may be too long for a key. `generation` orders an id's places. */
  identity_places: {
    scope: string;
    symbol_id: string;
    place: string;
    code: string;
    path: string;
    declaration: string;
    generation: number;
    revision: string;
    left_at: string;
  };
}

export type BaselineRow = IdentityTables['identity_baselines'];
export type IdentityFileRow = IdentityTables['identity_files'];
export type PlaceRow = IdentityTables['identity_places'];

export function baselineOf(db: Queries, scope: string): Promise<BaselineRow | undefined> {
  return db.selectFrom('identity_baselines').selectAll().where('scope', '=', scope).executeTakeFirst();
}

export function identityFilesSince(db: Queries, scope: string, generation: number): Promise<IdentityFileRow[]> {
  return db
    .selectFrom('identity_files')
    .selectAll()
    .where('scope', '=', scope)
    .where('generation', '>', generation)
    .execute();
}

export function identityFileAt(db: Queries, scope: string, path: string): Promise<IdentityFileRow | undefined> {
  return db
    .selectFrom('identity_files')
    .selectAll()
    .where('scope', '=', scope)
    .where('path', '=', path)
    .executeTakeFirst();
}

export async function placesWith(
  db: Queries,
  scope: string,
  column: 'symbol_id' | 'place' | 'code',
  values: Iterable<string>,
): Promise<PlaceRow[]> {
  const found: PlaceRow[][] = [];
  for (const batch of batchesOf([...new Set(values)]))
    found.push(
      await db
        .selectFrom('identity_places')
        .selectAll()
        .where('scope', '=', scope)
        .where(column, 'in', batch)
        .execute(),
    );
  return found.flat();
}

/** False, with nothing written, when another writer has made that generation first. */
export async function saveBaseline(
  db: Queries,
  baseline: BaselineRow,
  files: readonly IdentityFileRow[],
  places: readonly PlaceRow[],
): Promise<boolean> {
  const { scope, generation, indexed_at } = baseline;
  if (((await baselineOf(db, scope))?.generation ?? 0) !== generation - 1) return false;
  await db
    .insertInto('identity_baselines')
    .values(baseline)
    .onConflict((conflict) => conflict.column('scope').doUpdateSet({ generation, indexed_at }))
    .execute();
  for (const batch of batchesOf(files))
    await db
      .insertInto('identity_files')
      .values(batch)
      .onConflict((conflict) =>
        conflict.columns(['scope', 'path']).doUpdateSet((eb) => ({
          generation,
          stamp: eb.ref('excluded.stamp'),
          declarations: eb.ref('excluded.declarations'),
        })),
      )
      .execute();
  for (const batch of batchesOf(places))
    await db
      .insertInto('identity_places')
      .values(batch)
      .onConflict((conflict) =>
        conflict.columns(['scope', 'symbol_id', 'place']).doUpdateSet((eb) => ({
          generation,
          code: eb.ref('excluded.code'),
          declaration: eb.ref('excluded.declaration'),
          revision: eb.ref('excluded.revision'),
          left_at: eb.ref('excluded.left_at'),
        })),
      )
      .execute();
  return true;
}
