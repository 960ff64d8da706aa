/** Records in one SQLite file, which any number of processes share. Invariant: it never deletes or replaces the file. */
import { statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { sql, type Kysely } from 'kysely';
import { Database, StorageError } from '../storage/database.js';
import { toStorageError } from '../storage/storage-error.js';
import type { Engine, TransactionOptions } from './engine.js';
import { explained } from './problems.js';
import { queriesOver } from './dialect.js';

// SQLite's own wait for a lock blocks the event loop, so the waiting is done here, between attempts that fail at once.
const BLOCKING_WAIT_MS = 0;
const MAX_PAUSE_MS = 40;
// Writes take milliseconds. A lock that is held this long belongs to a stopped process.
const DEFAULT_PATIENCE_MS = 30_000;

/** Differs when another file has taken the name. Undefined when there is none. */
export function identityOf(file: string): string | undefined {
  try {
    const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.dev} ${stats.ino}`;
  } catch (error) {
    throw explained(toStorageError(file, error));
  }
}

export class SqliteEngine implements Engine {
  readonly location: string;
  #open: { readonly database: Database; readonly identity: string | undefined } | undefined;
  #last: Promise<unknown> = Promise.resolve();

  /** Without a file, the records are in memory. */
  constructor(
    private readonly file: string | undefined,
    private readonly patienceMs = DEFAULT_PATIENCE_MS,
  ) {
    this.location = file ?? 'memory';
  }

  transaction<Result>(
    mode: 'read' | 'write',
    work: (db: Kysely<unknown>) => Promise<Result>,
    { signal }: TransactionOptions,
  ): Promise<Result> {
    return this.#inTurn(async () => {
      const database = await this.#whenFree(() => this.#begin(mode), signal);
      let isOver = false;
      const db = queriesOver('sqlite', (text, values) => {
        if (isOver) throw new Error('The transaction of these queries is over.');
        return database.query(text, values);
      });
      try {
        const result = await work(db).finally(() => (isOver = true));
        await this.#whenFree(() => database.commit(), signal);
        return result;
      } catch (error) {
        database.rollback();
        throw error;
      }
    });
  }

  async tableNames(db: Kysely<unknown>): Promise<string[]> {
    const { rows } = await sql<{ name: string }>`select name from sqlite_master where type = 'table'`.execute(db);
    return rows.map(({ name }) => name);
  }

  /** Waits for the transactions that were asked for. A later one opens the file again. */
  close(): Promise<void> {
    return this.#inTurn(async () => this.#letGo());
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(work).catch((error: unknown) => {
      // A connection remembers that its file was read-only or damaged, even once the user has put that right.
      if (error instanceof StorageError && error.kind !== 'other') this.#letGo();
      throw explained(error);
    });
    this.#last = result.catch(() => {});
    return result;
  }

  #letGo(): void {
    this.#open?.database.close();
    this.#open = undefined;
  }

  #begin(mode: 'read' | 'write'): Database {
    const { file } = this;
    // After a restore from a backup, the open file is no longer the store.
    if (file !== undefined && this.#open?.identity !== identityOf(file)) this.#letGo();
    this.#open ??=
      file === undefined
        ? { database: Database.inMemory(), identity: undefined }
        : { database: Database.openDurable(file, BLOCKING_WAIT_MS), identity: identityOf(file) };
    const { database } = this.#open;
    database.run(`PRAGMA query_only = ${mode === 'read'}`);
    database.begin(mode);
    return database;
  }

  async #whenFree<Result>(attempt: () => Result, signal: AbortSignal | undefined): Promise<Result> {
    const deadline = performance.now() + this.patienceMs;
    for (let pause = 2; ; pause = Math.min(pause * 2, MAX_PAUSE_MS)) {
      signal?.throwIfAborted();
      try {
        return attempt();
      } catch (error) {
        if (!(error instanceof StorageError && error.kind === 'busy') || performance.now() > deadline) throw error;
      }
      // At random, so that waiting processes do not keep meeting.
      await delay(1 + Math.random() * pause);
    }
  }
}
