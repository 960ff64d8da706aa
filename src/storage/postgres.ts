/**
 * The one wrapper around PostgreSQL.
 *
 * Invariant: no error of the driver gets out, and nothing outlives a transaction on its connection, so a pooler such
 * as PgBouncer may stand in between.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, Pool, PoolClient } from 'pg';
import { PostgresError, toPostgresError } from './postgres-error.js';

export { PostgresError };

export interface Session {
  /** Without values, `sql` may be several statements, and then gives no rows. */
  query<Row = never>(sql: string, values?: readonly unknown[]): Promise<Row[]>;
  /** One statement, with the number of rows that it changed. */
  run(sql: string, values: readonly unknown[]): Promise<{ rows: unknown[]; changes: number }>;
}

/** A `snapshot` only reads, and sees one moment throughout. */
export type Mode = 'latest' | 'snapshot';

export interface Postgres {
  /** The URL without its password and parameters. */
  readonly location: string;
  /**
   * All or nothing. After a restart of the server or a deadlock, `work` is run again, so it must change nothing but
   * the database. Throws `PostgresError`, or what `work` itself throws.
   */
  transaction<T>(work: (session: Session) => Promise<T>, mode?: Mode): Promise<T>;
  /** A transaction that waits for all others of its kind, since even `CREATE ... IF NOT EXISTS` fails in a race. */
  changeSchema<T>(work: (session: Session) => Promise<T>): Promise<T>;
  /** Lets the running transactions finish. An idle connection keeps no process alive, closed or not. */
  close(): Promise<void>;
}

export interface TimeLimits {
  readonly connectMs: number;
  readonly statementMs: number;
}

const DEFAULT_LIMITS: TimeLimits = { connectMs: 5000, statementMs: 60_000 };
const MAX_CONNECTIONS = 8;
// Shorter than the time after which routers forget a silent connection.
const IDLE_MS = 30_000;
// Enough for a quick restart. A longer wait would hold up an answer that can do without the database.
const RETRY_DELAYS_MS = [0, 100, 200, 400, 800, 1500];
// "sextant" in ASCII.
const SCHEMA_LOCK = '32481190344748660';

function checkedUrl(url: string): string {
  const afterHost = /^postgres(?:ql)?:\/\/[^/?#]*(.*)$/is.exec(url.trim())?.[1];
  // An @ there ends a password with a bare / ? or # in it, whose parts would be shown as the port and the database.
  if (afterHost === undefined || afterHost.includes('@')) throw malformedUrl();
  if (url.includes('uselibpqcompat=')) return url.trim();
  // The driver takes these modes for verify-full too, but prints a long warning.
  return url.trim().replace(/(?<=[?&]sslmode=)(?:prefer|require|verify-ca)(?=&|$)/, 'verify-full');
}

function malformedUrl(): PostgresError {
  return new PostgresError(
    'The database URL is malformed. Write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, ' +
      'with any @ / ? # or % inside a part percent-encoded.',
  );
}

/** As the driver reads the URL, with what it takes from PGHOST and the like. Connects to nothing. */
function locationOf(Driver: typeof Client, connectionString: string): string {
  try {
    const { user = '', host, port, database = '' } = new Driver({ connectionString });
    return `postgres://${user}@${host.includes(':') ? `[${host}]` : host}:${port}/${database}`;
  } catch (error) {
    if (!(error instanceof Error && 'path' in error)) throw malformedUrl();
    throw new PostgresError(`A file that the database URL names cannot be read (${error.message}). Correct its path.`);
  }
}

/** The pool forgets a client that failed to log in, whose socket would then keep the process alive for a minute. */
function closingOnFailure(Driver: typeof Client): typeof Client {
  return class extends Driver {
    override connect(): Promise<Client>;
    override connect(callback: (error: Error) => void): void;
    override connect(callback?: (error: Error) => void): Promise<Client> | void {
      if (!callback) return super.connect();
      super.connect((error: Error) => {
        if (error) this.connection.stream.destroy();
        callback(error);
      });
    }
  };
}

// A lost connection also fails the statement that is running, or the next one, and is reported there.
function ignore(): void {}

class PooledPostgres implements Postgres {
  private readonly running = new Set<Promise<unknown>>();
  /** A server that was not there the last time is not waited for. */
  private wasReachable = false;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly pool: Pool,
    readonly location: string,
    private readonly limits: TimeLimits,
  ) {
    pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));
  }

  async transaction<T>(work: (session: Session) => Promise<T>, mode: Mode = 'latest'): Promise<T> {
    if (this.closing) throw new PostgresError(`The connection to ${this.location} has been closed.`);
    const result = this.withRetries(work, mode);
    this.running.add(result);
    return result.finally(() => this.running.delete(result));
  }

  changeSchema<T>(work: (session: Session) => Promise<T>): Promise<T> {
    return this.transaction(async (session) => {
      await session.query(`SELECT pg_advisory_xact_lock(${SCHEMA_LOCK})`);
      return work(session);
    });
  }

  close(): Promise<void> {
    return (this.closing ??= Promise.allSettled(this.running).then(() => this.pool.end()));
  }

  private async withRetries<T>(work: (session: Session) => Promise<T>, mode: Mode): Promise<T> {
    for (let attempt = 0; ; attempt++) {
      const started = performance.now();
      const progress = { isCommitting: false };
      try {
        return await this.attempt(work, mode, progress);
      } catch (error) {
        if (!(error instanceof PostgresError && error.isPassing)) throw error;
        const delay = RETRY_DELAYS_MS[attempt];
        const hasWaited = performance.now() - started >= 0.9 * Math.min(this.limits.connectMs, this.limits.statementMs);
        // A commit whose answer was lost may have taken effect.
        if (delay === undefined || hasWaited || progress.isCommitting || !this.wasReachable) {
          this.wasReachable = false;
          throw error;
        }
        await sleep(delay);
      }
    }
  }

  private async attempt<T>(
    work: (session: Session) => Promise<T>,
    mode: Mode,
    progress: { isCommitting: boolean },
  ): Promise<T> {
    const client = await this.pool.connect().catch((error: unknown) => this.fail(error));
    this.wasReachable = true;
    const session = this.sessionOn(client);
    try {
      // The second limit frees the locks of a process that was suspended in the middle.
      await session.query(`BEGIN ISOLATION LEVEL ${mode === 'snapshot' ? 'REPEATABLE READ READ ONLY' : 'READ COMMITTED'};
        SET LOCAL statement_timeout = ${this.limits.statementMs};
        SET LOCAL idle_in_transaction_session_timeout = ${DEFAULT_LIMITS.statementMs}`);
      const result = await work(session);
      progress.isCommitting = mode !== 'snapshot';
      await session.query('COMMIT');
      client.release();
      return result;
    } catch (error) {
      // Ending the connection rolls back, and does not wait for a server that may be gone.
      const isKept =
        !(error instanceof PostgresError) &&
        (await client.query('ROLLBACK').then(
          () => true,
          () => false,
        ));
      client.release(!isKept);
      throw error;
    }
  }

  private sessionOn(client: PoolClient): Session {
    return {
      query: async <Row>(sql: string, values: readonly unknown[] = []) => {
        const result = await client.query(sql, [...values]).catch((error: unknown) => this.fail(error));
        return Array.isArray(result) ? [] : (result.rows as Row[]);
      },
      run: async (sql, values) => {
        const { rows, rowCount } = await client.query(sql, [...values]).catch((error: unknown) => this.fail(error));
        return { rows, changes: rowCount ?? 0 };
      },
    };
  }

  private fail(error: unknown): never {
    throw toPostgresError(this.location, error);
  }
}

/** Checks the URL. The first transaction connects. */
export async function openPostgres(url: string, limits: TimeLimits = DEFAULT_LIMITS): Promise<Postgres> {
  const connectionString = checkedUrl(url);
  const { default: driver } = await import('pg');
  const location = locationOf(driver.Client, connectionString);
  const pool = new driver.Pool({
    Client: closingOnFailure(driver.Client),
    connectionString,
    fallback_application_name: 'sextant',
    max: MAX_CONNECTIONS,
    idleTimeoutMillis: IDLE_MS,
    allowExitOnIdle: true,
    connectionTimeoutMillis: limits.connectMs,
    // For a server that has fallen silent, and so cannot say that a statement's time is up.
    query_timeout: limits.statementMs + limits.connectMs,
  });
  return new PooledPostgres(pool, location, limits);
}
