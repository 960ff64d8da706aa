/** Records in a schema of their own in PostgreSQL, which any number of servers share. */
import { sql, type Kysely } from 'kysely';
import { hashText } from '../facts/hash.js';
import { PostgresError, type Postgres } from '../storage/postgres.js';
import { InputError } from '../workspace/input-error.js';
import { queriesOver } from './dialect.js';
import type { Engine, TransactionOptions } from './engine.js';

const SCHEMA = 'sextant_records';
// The first half of an advisory lock's key: "sx" in ASCII, and then what the second half is.
const [ALL_WRITES, ONE_TURN] = [0x7378_0001, 0x7378_0002];

/** A collision of two turns' hashes only makes one wait for the other. */
function locksFor(turn: string | null | undefined): string {
  if (turn === undefined) return `SELECT pg_advisory_xact_lock(${ALL_WRITES}, 0);`;
  const own = turn === null ? '' : `SELECT pg_advisory_xact_lock(${ONE_TURN}, ${hashText(turn)});`;
  return `SELECT pg_advisory_xact_lock_shared(${ALL_WRITES}, 0); ${own}`;
}

export class PostgresEngine implements Engine {
  readonly location: string;
  #hasSchema = false;

  constructor(private readonly postgres: Postgres) {
    this.location = postgres.location;
  }

  /** After a restart of the server, `work` is run again. */
  async transaction<Result>(
    mode: 'read' | 'write',
    work: (db: Kysely<unknown>) => Promise<Result>,
    { signal, turn }: TransactionOptions,
  ): Promise<Result> {
    try {
      await this.#createSchema();
      return await this.postgres.transaction(
        async (session) => {
          signal?.throwIfAborted();
          await session.query(`SET LOCAL search_path = ${SCHEMA}; ${mode === 'write' ? locksFor(turn) : ''}`);
          let isOver = false;
          const db = queriesOver('postgres', (text, values) => {
            if (isOver) throw new Error('The transaction of these queries is over.');
            return session.run(text, values);
          });
          const result = await work(db).finally(() => (isOver = true));
          signal?.throwIfAborted();
          return result;
        },
        mode === 'read' ? 'snapshot' : 'latest',
      );
    } catch (error) {
      // A broken constraint or a wrong query is a fault of ours, and says nothing of the store's state.
      if (!(error instanceof PostgresError) || /^(?:2[23]|42(?!501))/.test(error.code)) throw error;
      throw new InputError('records_unavailable', error.message);
    }
  }

  async tableNames(db: Kysely<unknown>): Promise<string[]> {
    const query = sql<{
      name: string;
    }>`select relname as name from pg_class where relkind = 'r' and relnamespace = to_regnamespace(${SCHEMA})`;
    return (await query.execute(db)).rows.map(({ name }) => name);
  }

  close(): Promise<void> {
    return this.postgres.close();
  }

  async #createSchema(): Promise<void> {
    if (this.#hasSchema) return;
    await this.postgres.changeSchema(async (session) => {
      // Even with IF NOT EXISTS, PostgreSQL asks for the right to create it.
      const [row] = await session.query<{ found: string | null }>('SELECT to_regnamespace($1)::text AS found', [
        SCHEMA,
      ]);
      if (!row?.found) await session.query(`CREATE SCHEMA ${SCHEMA}`);
    });
    this.#hasSchema = true;
  }
}
