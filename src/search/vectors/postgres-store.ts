/** Vectors in PostgreSQL with pgvector, for a database that several people or machines share. */
import { slicesOf } from '../../facts/grouping.js';
import { type Extension, requireExtension } from '../../storage/postgres-extension.js';
import { openPostgres, type Postgres, PostgresError, type Session } from '../../storage/postgres.js';
import { nearestRows } from './postgres-nearest.js';
import { createShelf, dropShelves, type Layout, layoutOf, MAX_DIMENSIONS, SHELVES } from './postgres-shelves.js';
import {
  type Neighbour,
  type Shelf,
  UNUSED_DAYS,
  type VectorRow,
  type VectorStore,
  VectorStoreError,
} from './vector-store.js';

// Iterative scans came with this version.
const PGVECTOR: Extension = { name: 'vector', product: 'pgvector', oldestVersion: '0.8.0' };
const NO_SUCH_TABLE = '42P01';
// Indexing a row takes milliseconds, and a statement has a time limit.
const ROWS_PER_STATEMENT = 250;
const DAY_MS = 86_400_000;

function asStoreError(error: unknown): never {
  throw error instanceof PostgresError ? new VectorStoreError(error.message, { cause: error }) : error;
}

class PgVectors implements VectorStore {
  readonly location: string;

  constructor(
    private readonly database: Postgres,
    private readonly shelf: Shelf,
    private readonly layout: Layout,
    private readonly ownsDatabase: boolean,
  ) {
    this.location = database.location;
  }

  async missing(keys: readonly string[]): Promise<string[]> {
    const absent = await this.onShelf((session) =>
      session.query<{ key: string }>(
        `SELECT key FROM unnest($1::text[]) WITH ORDINALITY AS asked (key, place)
         WHERE NOT EXISTS (SELECT FROM ${this.layout.table} stored WHERE stored.key = asked.key) ORDER BY place`,
        [keys],
      ),
    );
    return absent.map(({ key }) => key);
  }

  async add(rows: readonly VectorRow[]): Promise<void> {
    // Two processes that add the same keys in different orders would deadlock.
    const sorted = rows.toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
    await this.onShelf(async (session) => {
      for (const batch of slicesOf(sorted, ROWS_PER_STATEMENT)) {
        await session.query(
          `INSERT INTO ${this.layout.table}
           SELECT key, path, vector::${this.layout.type}
           FROM unnest($1::text[], $2::bytea[], $3::text[]) AS added (key, path, vector) ON CONFLICT DO NOTHING`,
          [
            batch.map(({ key }) => key),
            batch.map(({ path }) => Buffer.from(path)),
            batch.map(({ vector }) => this.textOf(vector)),
          ],
        );
      }
    });
  }

  async nearest(query: Float32Array, count: number, pathPart = ''): Promise<Neighbour[]> {
    const vector = this.textOf(query);
    const whole = Math.min(Math.floor(count), 2 ** 31);
    return whole > 0 ? this.onShelf((session) => nearestRows(session, this.layout, vector, whole, pathPart)) : [];
  }

  async compare(query: Float32Array, keys: readonly string[]): Promise<Neighbour[]> {
    const vector = this.textOf(query);
    return this.onShelf((session) =>
      session.query<Neighbour>(
        `SELECT key, ${this.layout.similarity} AS similarity
         FROM unnest($2::text[]) WITH ORDINALITY AS asked (key, place) JOIN ${this.layout.table} USING (key)
         ORDER BY place`,
        [vector, keys],
      ),
    );
  }

  async keep(keys: readonly string[], now = new Date()): Promise<void> {
    const { table, unused } = this.layout;
    const cutoff = new Date(now.getTime() - UNUSED_DAYS * DAY_MS);
    await this.onShelf(async (session) => {
      // The lock on this row makes calls take turns.
      await session.query(`UPDATE ${SHELVES} SET kept_at = greatest(kept_at, $2) WHERE name = $1`, [table, now]);
      // Set operations, since a join that was planned on a new table's statistics can take quadratic time.
      await session.query(
        `WITH left_out AS (SELECT key FROM ${table} EXCEPT SELECT unnest($1::text[])),
           used_again AS (
             DELETE FROM ${unused} WHERE key = ANY (ARRAY(SELECT key FROM ${unused} EXCEPT SELECT key FROM left_out)))
         INSERT INTO ${unused} SELECT key, $2 FROM left_out ON CONFLICT DO NOTHING`,
        [keys, now],
      );
      await session.query(
        `WITH expired AS (DELETE FROM ${unused} WHERE since <= $1 RETURNING key)
         DELETE FROM ${table} WHERE key = ANY (ARRAY(SELECT key FROM expired))`,
        [cutoff],
      );
    });
    await this.drop('scope = $1 AND kept_at <= $2', [Buffer.from(this.shelf.scope), cutoff]);
  }

  clear(): Promise<void> {
    return this.drop('name = $1', [this.layout.table]);
  }

  close(): Promise<void> {
    return this.ownsDatabase ? this.database.close() : Promise.resolve();
  }

  private drop(condition: string, values: readonly unknown[]): Promise<void> {
    return this.database.changeSchema((session) => dropShelves(session, condition, values)).catch(asStoreError);
  }

  /** Makes the shelf's tables if they are not there: on first use, or since some process has dropped them. */
  private onShelf<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.database
      .transaction(work)
      .catch(async (error: unknown) => {
        if (!(error instanceof PostgresError && error.code === NO_SUCH_TABLE)) throw error;
        await createShelf(this.database, this.shelf, this.layout);
        return this.database.transaction(work);
      })
      .catch(asStoreError);
  }

  private textOf(vector: Float32Array): string {
    const { dimensions } = this.shelf;
    if (vector.length !== dimensions)
      throw new VectorStoreError(
        `A vector has ${vector.length} dimensions, and this model's have ${dimensions}. Choose the model again.`,
      );
    // Such a vector has no cosine, and PostgreSQL would sort its NaN before every number.
    if (!vector.every(Number.isFinite) || vector.every((value) => value === 0))
      throw new VectorStoreError('A vector is all zeros or holds what is not a number. Check the model.');
    // Five digits tell all 16-bit numbers apart.
    return `[${Array.from(vector, (value) => value.toPrecision(5)).join(',')}]`;
  }
}

/** Given a URL it has connections of its own. A database that it is given stays open when it closes. */
export async function openPgVectors(source: string | Postgres, shelf: Shelf): Promise<VectorStore> {
  const { dimensions } = shelf;
  if (!Number.isInteger(dimensions) || dimensions < 1 || dimensions > MAX_DIMENSIONS)
    throw new VectorStoreError(
      `pgvector stores 1 to ${MAX_DIMENSIONS} dimensions, and the model gives ${dimensions}. Choose another model or size.`,
    );
  const isOwn = typeof source === 'string';
  const database = isOwn ? await openPostgres(source).catch(asStoreError) : source;
  try {
    const store = new PgVectors(database, shelf, layoutOf(shelf, await requireExtension(database, PGVECTOR)), isOwn);
    // A user who may not make or read the tables learns it now, before anything is embedded.
    await store.missing([]);
    return store;
  } catch (error) {
    if (isOwn) await database.close();
    return asStoreError(error);
  }
}

/** Whether vectors could be kept there. It makes no table, and gives the location. Throws `PostgresError`. */
export async function checkPgVectors(url: string): Promise<string> {
  const database = await openPostgres(url);
  try {
    await requireExtension(database, PGVECTOR);
    const [rights] = await database.transaction((session) =>
      session.query<{ creates: boolean | null }>("SELECT has_schema_privilege(current_schema(), 'CREATE') AS creates"),
    );
    if (rights?.creates) return database.location;
    throw new PostgresError(
      `PostgreSQL at ${database.location} does not let this user create tables. Connect as the owner of the database, or have CREATE granted on its schema.`,
    );
  } finally {
    await database.close();
  }
}
