/**
 * The one wrapper around SQLite.
 *
 * Invariant: no type, value or error of the driver gets out, so `node:sqlite` can take its place.
 */
import { isUtf8 } from 'node:buffer';
import { closeSync, existsSync, mkdirSync, openSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { StorageError, toStorageError } from './storage-error.js';

export { StorageError };

export type SqlValue = string | number | Uint8Array | null;

export interface DatabaseOptions {
  /** A whole number above 0. A file of any other version is refused as `corrupt`. */
  readonly schemaVersion: number;
  /** The statements that set up a new file, spelled as SQLite keeps them: `CREATE TABLE`, without `IF NOT EXISTS`. */
  readonly schema: string;
  readonly busyTimeoutMs?: number;
  /** A commit then does not wait for the disk. A killed process loses nothing; a power cut may damage the file. */
  readonly isDisposable?: boolean;
}

interface DurableOptions {
  readonly busyTimeoutMs: number;
}

export interface Outcome {
  readonly rows: Record<string, SqlValue>[];
  /** How many rows a statement that returns none has changed. */
  readonly changes: number;
}

type DriverValue = SqlValue | bigint | ArrayBuffer;

interface DriverColumn {
  readonly name: string;
  /** The table's column that it shows, if it is no expression. */
  readonly column: string | null;
}

interface DriverStatement {
  raw(enabled: boolean): unknown;
  columns(): DriverColumn[];
  run(values: DriverValue[]): { readonly changes: number };
  get(values: DriverValue[]): DriverValue[] | undefined;
  all(values: DriverValue[]): DriverValue[][];
}

interface DriverConnection {
  readonly inTransaction: boolean;
  exec(sql: string): void;
  prepare(sql: string): DriverStatement;
  close(): void;
}

interface Prepared {
  readonly statement: DriverStatement;
  /** Of its columns. A statement that returns no rows has none. */
  readonly names: readonly string[];
  readonly onlyReads: boolean;
  readonly decode: (value: DriverValue) => SqlValue;
}

const IN_MEMORY = ':memory:';
const DEFAULT_BUSY_TIMEOUT_MS = 5000;
// SQL with a varying number of placeholders would otherwise grow the cache without end.
const MAX_PREPARED_STATEMENTS = 200;
// SQLite refuses or disregards these inside a transaction.
const NEEDS_NO_TRANSACTION = /^\s*(?:PRAGMA|VACUUM)\b/i;
// These cannot be subqueries, and show no table's text.
const ABOUT_THE_DATABASE = /^\s*(?:PRAGMA|EXPLAIN)\b/i;
const UP_TO_RETURNING = /^(?!\s*SELECT\b).*\bRETURNING\b/is;
// These can change what a `*` stands for.
const CHANGES_COLUMNS = /^\s*(?:ALTER|DROP)\b/i;

/**
 * On Linux the driver first asks for a diagnostic report of the whole process, to tell glibc from musl. That is slow,
 * and looks up the name of every peer of an open socket. Given an empty report, it reads the answer from the system.
 */
function loadDriver(): new (file: string) => DriverConnection {
  const { report } = process;
  const real = Object.getOwnPropertyDescriptor(report, 'getReport')!;
  const restore = (): object => Object.defineProperty(report, 'getReport', real);
  report.getReport = () => (restore(), {});
  try {
    return createRequire(import.meta.url)('libsql') as new (file: string) => DriverConnection;
  } finally {
    restore();
  }
}

function connect(file: string): DriverConnection {
  // Only a missing file is touched: closing any descriptor of a file drops this process's locks on it.
  if (file !== IN_MEMORY && !existsSync(file)) {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    closeSync(openSync(file, 'a', 0o600));
  }
  // Loaded here, so that a command that needs no database does not load a native library.
  const Driver = loadDriver();
  try {
    return new Driver(file);
  } catch (cause) {
    throw new StorageError('unwritable', `${file}: cannot be opened as a database file`, { cause });
  }
}

function toDriver(value: SqlValue): DriverValue {
  // The driver binds every number as a real, and SQLite's functions read text only as far as its first NUL.
  if (typeof value === 'number' && Number.isSafeInteger(value)) return BigInt(value);
  if (typeof value !== 'string') return value;
  if (value.includes('\0')) throw new Error('text with a NUL must be stored as a blob');
  // Half of a surrogate pair is no UTF-8.
  return value.toWellFormed();
}

function fromDriver(value: DriverValue): SqlValue {
  if (typeof value === 'bigint') return Number(value);
  if (typeof value !== 'object' || value === null) return value;
  // A Buffer's `slice` shares memory where a Uint8Array's copies it.
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

/**
 * The same statement, giving each text in hexadecimal. The driver aborts the process at text that is not UTF-8, as in
 * a damaged file, and SQLite has no way to test for that. `RETURNING` can then list only columns, not expressions.
 */
function withTextInHex(sql: string, columns: readonly DriverColumn[]): string {
  const inHex = (name: string): string => `iif(typeof(${name}) = 'text', hex(${name}), ${name})`;
  const write = UP_TO_RETURNING.exec(sql)?.[0];
  if (write) return `${write} ${columns.map(({ name, column }) => inHex(`[${column ?? name}]`)).join()}`;
  const names = columns.map((_, at) => `c${at}`);
  // The offset keeps SQLite from merging the queries, which would compute each column twice. Rows keep their order.
  const rows = `SELECT * FROM (${sql}) LIMIT -1 OFFSET 0`;
  return `WITH unchecked (${names.join()}) AS (${rows}) SELECT ${names.map(inHex).join()} FROM unchecked`;
}

function textFromHex(hex: string, file: string): string {
  const bytes = Buffer.from(hex, 'hex');
  const text = bytes.toString();
  const isDamaged = text.includes('\0') || (text.includes('\uFFFD') && !isUtf8(bytes));
  if (isDamaged) throw new StorageError('corrupt', `${file}: a text in it is damaged`);
  return text;
}

function withoutSpace(sql: string): string {
  return sql.replace(/\s+/g, '');
}

export class Database {
  private readonly prepared = new Map<string, Prepared>();
  private connection: DriverConnection | undefined;

  private constructor(
    private readonly file: string,
    options: DatabaseOptions | DurableOptions,
  ) {
    try {
      this.connection = connect(file);
      if ('schema' in options) this.setUp(options);
      else if (file !== IN_MEMORY) this.setUpDurable(options);
    } catch (error) {
      this.close();
      throw toStorageError(file, error);
    }
  }

  /** Creates the file, its folders and its schema when they are missing. */
  static open(file: string, options: DatabaseOptions): Database {
    // The driver takes some relative names for URLs.
    return new Database(resolve(file), options);
  }

  /**
   * For a caller that keeps the schema itself. A missing file is created empty, and nothing is written to one that
   * exists. A new file has the rollback journal, and a commit waits until the journal's removal is on the disk.
   */
  static openDurable(file: string, busyTimeoutMs: number): Database {
    return new Database(resolve(file), { busyTimeoutMs });
  }

  static inMemory(): Database {
    return new Database(IN_MEMORY, { busyTimeoutMs: 0 });
  }

  run(sql: string, values: readonly SqlValue[] = []): void {
    if (NEEDS_NO_TRANSACTION.test(sql)) this.execute(sql);
    else this.all(sql, values);
  }

  get(sql: string, values: readonly SqlValue[] = []): SqlValue[] | undefined {
    return this.withStatement(sql, ({ statement, names, decode }) =>
      names.length > 0 ? statement.get(values.map(toDriver))?.map(decode) : this.all(sql, values)[0],
    );
  }

  all(sql: string, values: readonly SqlValue[] = []): SqlValue[][] {
    return this.withStatement(sql, ({ statement, names, decode }) => {
      // Values go as one array: a lone Buffer aborts the process. Rows left unread would keep their lock.
      if (names.length > 0) return statement.all(values.map(toDriver)).map((row) => row.map(decode));
      statement.run(values.map(toDriver));
      return [];
    });
  }

  /** Like `all`, with the columns by name. */
  query(sql: string, values: readonly SqlValue[]): Outcome {
    return this.withStatement(sql, ({ statement, names, decode }) => {
      if (names.length === 0) return { rows: [], changes: statement.run(values.map(toDriver)).changes };
      const named = (row: DriverValue[]): Record<string, SqlValue> =>
        Object.fromEntries(names.map((name, at) => [name, decode(row[at] ?? null)]));
      return { rows: statement.all(values.map(toDriver)).map(named), changes: 0 };
    });
  }

  /**
   * When `work` throws, nothing is written. It must be synchronous, start no transaction of its own,
   * and write only in `write` mode.
   */
  transaction<T>(mode: 'read' | 'write', work: () => T): T {
    this.begin(mode);
    try {
      const result = work();
      this.commit();
      return result;
    } catch (error) {
      this.rollback();
      throw error;
    }
  }

  /** Returns holding the lock, or throws with no transaction open. */
  begin(mode: 'read' | 'write'): void {
    this.execute(mode === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');
    try {
      // A plain BEGIN takes no lock until something is read.
      if (mode === 'read') this.execute('PRAGMA schema_version');
    } catch (error) {
      this.rollback();
      throw error;
    }
  }

  /** After a `busy` failure the transaction is still open, and this may be tried again. */
  commit(): void {
    this.execute('COMMIT');
  }

  rollback(): void {
    // After some failures, a full disk among them, SQLite has rolled back already.
    if (this.connection?.inTransaction) this.execute('ROLLBACK');
  }

  close(): void {
    // The driver lets go of the file only once its statements are collected, so locks are released here.
    this.rollback();
    this.prepared.clear();
    this.connection?.close();
    this.connection = undefined;
  }

  private setUp({
    schemaVersion,
    schema,
    busyTimeoutMs = DEFAULT_BUSY_TIMEOUT_MS,
    isDisposable,
  }: DatabaseOptions): void {
    this.execute(`PRAGMA busy_timeout = ${busyTimeoutMs}`);
    // This SQLite can lose commits when one process checkpoints a write-ahead log while another writes.
    this.execute('PRAGMA journal_mode = DELETE');
    if (isDisposable) this.execute('PRAGMA synchronous = OFF');
    // A large write would otherwise shut readers out long before it commits.
    this.execute('PRAGMA cache_spill = OFF');
    if (this.transaction('read', () => this.hasSchema(schemaVersion, schema))) return;
    this.transaction('write', () => {
      // Another process may have got here first.
      if (this.hasSchema(schemaVersion, schema)) return;
      this.execute(schema);
      this.execute(`PRAGMA user_version = ${schemaVersion}`);
    });
  }

  private setUpDurable({ busyTimeoutMs }: DurableOptions): void {
    this.execute(`PRAGMA busy_timeout = ${busyTimeoutMs}`);
    this.execute('PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON');
    // What a user has had forgotten must not stay readable in the file's free pages.
    this.execute('PRAGMA secure_delete = ON');
    // A spill needs the exclusive lock, and a prepared statement must never meet a lock.
    this.execute('PRAGMA cache_spill = OFF');
    this.transaction('read', () => {
      this.checkLength();
      this.checkSchema();
    });
  }

  /** False for a new file. Throws for one that holds anything other than a whole database of this version. */
  private hasSchema(expected: number, schema: string): boolean {
    const version = Number(this.get('PRAGMA user_version')?.[0]);
    if (version === 0 && this.get('SELECT 1 FROM sqlite_master') === undefined) return false;
    if (version !== expected) {
      throw new StorageError('corrupt', `${this.file}: has schema version ${version}, not ${expected}`);
    }
    this.checkLength();
    this.checkSchema(schema);
    return true;
  }

  /** SQLite takes any name for a column or a type, and the driver aborts the process at one that is not UTF-8. */
  private checkSchema(expected?: string): void {
    const rows = this.all('SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE sql IS NOT NULL');
    const stored = rows.map(([statement]) => Buffer.from(statement as Uint8Array));
    const written = withoutSpace(expected ?? '');
    const isWhole =
      expected === undefined
        ? stored.every((statement) => isUtf8(statement))
        : stored.length > 0 && stored.every((statement) => written.includes(withoutSpace(statement.toString())));
    if (!isWhole) {
      throw new StorageError('corrupt', `${this.file}: its schema is damaged`);
    }
  }

  /** SQLite notices missing pages, but reads the missing end of the last page as zeros. */
  private checkLength(): void {
    if (statSync(this.file).size % Number(this.get('PRAGMA page_size')?.[0]) !== 0) {
      throw new StorageError('corrupt', `${this.file}: the file is cut short`);
    }
  }

  /**
   * The driver never resets a prepared statement that met a lock, and such a statement blocks every later
   * commit. So each one runs inside a transaction that holds its lock already.
   */
  private withStatement<T>(sql: string, work: (prepared: Prepared) => T): T {
    return this.use((connection) => {
      const prepared = this.prepare(connection, sql);
      if (connection.inTransaction) return work(prepared);
      return this.transaction(prepared.onlyReads ? 'read' : 'write', () => work(prepared));
    });
  }

  private prepare(connection: DriverConnection, sql: string): Prepared {
    const known = this.prepared.get(sql);
    if (known) return known;
    const asWritten = connection.prepare(sql);
    const columns = asWritten.columns();
    const returnsRows = columns.length > 0;
    const isInHex = returnsRows && !ABOUT_THE_DATABASE.test(sql);
    const prepared: Prepared = {
      statement: isInHex ? connection.prepare(withTextInHex(sql, columns)) : asWritten,
      names: columns.map(({ name }) => name),
      onlyReads: returnsRows && !UP_TO_RETURNING.test(sql),
      decode: (value) => (isInHex && typeof value === 'string' ? textFromHex(value, this.file) : fromDriver(value)),
    };
    if (returnsRows) prepared.statement.raw(true);
    if (this.prepared.size >= MAX_PREPARED_STATEMENTS) this.prepared.clear();
    if (CHANGES_COLUMNS.test(sql)) this.prepared.clear();
    else this.prepared.set(sql, prepared);
    return prepared;
  }

  private execute(script: string): void {
    this.use((connection) => connection.exec(script));
  }

  private use<T>(work: (connection: DriverConnection) => T): T {
    if (this.connection === undefined) throw new StorageError('other', `${this.file}: the database is closed`);
    try {
      return work(this.connection);
    } catch (error) {
      throw toStorageError(this.file, error);
    }
  }
}
