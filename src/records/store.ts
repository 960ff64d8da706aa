/**
 * Transactions on records whose schema is this release's, on any engine.
 *
 * Invariant: each transaction checks the schema under its own lock, since another release may migrate at any time.
 */
import type { Kysely } from 'kysely';
import type { Engine, TransactionOptions } from './engine.js';
import { MIGRATIONS, type Migration } from './migrations/index.js';
import { damagedStore, newerStore } from './problems.js';
import type { Queries } from './tables.js';

export const LEDGER = 'schema_migrations';
type Ledger = Kysely<{ [LEDGER]: { number: number; applied_at: string } }>;

/** It must not start another transaction of the same store, which would wait for this one. */
export type Work<Result> = (db: Queries) => Promise<Result>;

export interface Records {
  /** What every row of this repository carries, and every query must name. */
  readonly scope: string;
  /** False while nothing has ever been saved. It loads nothing, so a quick answer can ask it first. */
  exist(): boolean;
  /** With no store yet, `work` sees empty tables. */
  read<Result>(work: Work<Result>, options?: TransactionOptions): Promise<Result>;
  /** All or nothing, and on the disk when it resolves. It locks others out, so `work` should only run queries. */
  write<Result>(work: Work<Result>, options?: TransactionOptions): Promise<Result>;
}

export class RecordStore {
  constructor(
    private readonly engine: Engine,
    private readonly migrations: readonly Migration[] = MIGRATIONS,
  ) {}

  read<Result>(work: Work<Result>, options: TransactionOptions = {}): Promise<Result> {
    return this.#run('read', work, options);
  }

  /** All or nothing, and on the disk when it resolves. */
  write<Result>(work: Work<Result>, options: TransactionOptions = {}): Promise<Result> {
    return this.#run('write', work, options);
  }

  close(): Promise<void> {
    return this.engine.close();
  }

  async #run<Result>(mode: 'read' | 'write', work: Work<Result>, options: TransactionOptions): Promise<Result> {
    const attempt = async (db: Kysely<unknown>): Promise<{ result: Result } | undefined> =>
      (await this.#nextMigration(db)) ? undefined : { result: await work(db as Queries) };
    for (;;) {
      const done = await this.engine.transaction(mode, attempt, options);
      if (done) return done.result;
      await this.engine.transaction('write', (db) => this.#migrateOnce(db), { signal: options.signal });
    }
  }

  async #nextMigration(db: Kysely<unknown>): Promise<Migration | undefined> {
    const tables = await this.engine.tableNames(db);
    if (tables.length === 0) return this.migrations[0];
    if (!tables.includes(LEDGER)) throw damagedStore(`${this.engine.location}: holds another program's tables`);
    const rows = await (db as Ledger).selectFrom(LEDGER).select('number').execute();
    const applied = new Set(rows.map(({ number }) => number));
    const unknown = [...applied].filter((number) => !this.migrations.some((known) => known.number === number));
    if (unknown.length > 0) throw newerStore(this.engine.location, Math.max(...unknown));
    return this.migrations.find(({ number }) => !applied.has(number));
  }

  async #migrateOnce(db: Kysely<unknown>): Promise<void> {
    // Another process may have got here first.
    const migration = await this.#nextMigration(db);
    if (!migration) return;
    await db.schema
      .createTable(LEDGER)
      .ifNotExists()
      .addColumn('number', 'integer', (column) => column.primaryKey())
      .addColumn('applied_at', 'text', (column) => column.notNull())
      .execute();
    await migration.apply(db);
    const row = { number: migration.number, applied_at: new Date().toISOString() };
    await (db as Ledger).insertInto(LEDGER).values(row).execute();
  }
}
