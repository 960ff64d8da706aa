/**
 * How shelves are laid out in PostgreSQL.
 *
 * Each has a table and an index of its own. An index takes vectors of one size only, and in a shared one the rows of
 * other repositories would crowd a small repository's out of every scan.
 */
import { createHash } from 'node:crypto';
import type { Postgres, Session } from '../../storage/postgres.js';
import type { Shelf } from './vector-store.js';

/** What pgvector can store. */
export const MAX_DIMENSIONS = 16_000;
/** What it can index at 16 bits a number. Of a longer vector, the signs are indexed. */
const MAX_INDEXED_DIMENSIONS = 4000;

export const SHELVES = 'sextant_shelves';

/** The pieces of SQL that differ from shelf to shelf. In them, `$1` is the query's vector. */
export interface Layout {
  readonly table: string;
  /** The keys that `keep` has left out. Not a column, since an updated row may have to be indexed again. */
  readonly unused: string;
  readonly type: string;
  readonly similarity: string;
  readonly indexed: string;
  /** The order that the index gives. */
  readonly indexOrder: string;
  readonly indexesSigns: boolean;
}

function unusedOf(table: string): string {
  return `${table}_unused`;
}

export function layoutOf({ scope, identity, dimensions }: Shelf, schema: string): Layout {
  const hash = createHash('sha256').update(JSON.stringify([scope, identity, dimensions]));
  const table = `sextant_vectors_${hash.digest('hex').slice(0, 24)}`;
  const type = `${schema}.halfvec(${dimensions})`;
  const distance = `embedding OPERATOR(${schema}.<=>) $1::${type}`;
  const signs = (vector: string): string => `(${schema}.binary_quantize(${vector})::bit(${dimensions}))`;
  const indexesSigns = dimensions > MAX_INDEXED_DIMENSIONS;
  return {
    table,
    unused: unusedOf(table),
    type,
    similarity: `1 - (${distance})`,
    indexed: indexesSigns
      ? `${signs('embedding')} ${schema}.bit_hamming_ops`
      : `embedding ${schema}.halfvec_cosine_ops`,
    indexOrder: indexesSigns ? `${signs('embedding')} OPERATOR(${schema}.<~>) ${signs(`$1::${type}`)}` : distance,
    indexesSigns,
  };
}

/** Users' text is kept as UTF-8 bytes: `text` refuses NUL, and whatever the database's encoding lacks. */
export function createShelf(database: Postgres, shelf: Shelf, layout: Layout): Promise<void> {
  const { table, unused, type, indexed } = layout;
  return database.changeSchema(async (session) => {
    await session.query(`
      CREATE TABLE IF NOT EXISTS ${SHELVES} (
        name text PRIMARY KEY, scope bytea NOT NULL, model bytea NOT NULL, kept_at timestamptz NOT NULL)`);
    await session.query(`INSERT INTO ${SHELVES} VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`, [
      table,
      Buffer.from(shelf.scope),
      Buffer.from(shelf.identity),
      new Date(),
    ]);
    // MAIN keeps a vector in its row where it fits, which spares an exact scan a look-up for each.
    await session.query(`
      CREATE TABLE IF NOT EXISTS ${table} (
        key text COLLATE "C" PRIMARY KEY, path bytea NOT NULL, embedding ${type} NOT NULL);
      ALTER TABLE ${table} ALTER embedding SET STORAGE MAIN;
      CREATE INDEX IF NOT EXISTS ${table}_hnsw ON ${table} USING hnsw (${indexed});
      CREATE TABLE IF NOT EXISTS ${unused} (key text COLLATE "C" PRIMARY KEY, since timestamptz NOT NULL)`);
  });
}

/** Those for which the condition on `SHELVES` holds. Call it in `changeSchema`. */
export async function dropShelves(session: Session, condition: string, values: readonly unknown[]): Promise<void> {
  const dropped = await session.query<{ name: string }>(
    `DELETE FROM ${SHELVES} WHERE name ~ '^sextant_vectors_[0-9a-f]+$' AND ${condition} RETURNING name`,
    values,
  );
  for (const { name } of dropped) await session.query(`DROP TABLE IF EXISTS ${name}, ${unusedOf(name)}`);
}

/** The repositories that have a shelf. */
export function shelvedScopes(database: Postgres): Promise<string[]> {
  return database.transaction(async (session) => {
    const [table] = await session.query<{ found: string | null }>('SELECT to_regclass($1)::text AS found', [SHELVES]);
    const rows = table?.found ? await session.query<{ scope: Buffer }>(`SELECT DISTINCT scope FROM ${SHELVES}`) : [];
    return rows.map(({ scope }) => scope.toString());
  });
}
