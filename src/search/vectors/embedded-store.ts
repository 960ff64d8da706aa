/**
 * Vectors in the cache folder: a SQLite file a repository and model, searched through a copy in memory.
 *
 * Invariant: rows are only appended within an epoch, so the copy follows other processes by reading what is past its end.
 */
import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { CacheDatabase } from '../../storage/cache-database.js';
import { StorageError, type Database } from '../../storage/database.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { FlatIndex, quantised, type Quantised } from './flat-index.js';
import {
  UNUSED_DAYS,
  VectorStoreError,
  type Neighbour,
  type Shelf,
  type VectorRow,
  type VectorStore,
} from './vector-store.js';

const SCHEMA = `
  CREATE TABLE epoch (id TEXT NOT NULL);
  INSERT INTO epoch VALUES (hex(randomblob(8)));
  CREATE TABLE vectors (id INTEGER PRIMARY KEY, key TEXT NOT NULL, path TEXT NOT NULL, scale REAL NOT NULL, numbers BLOB NOT NULL);
  CREATE TABLE unused (key TEXT PRIMARY KEY, since REAL NOT NULL) WITHOUT ROWID`;
const UNUSED_MS = UNUSED_DAYS * 24 * 60 * 60 * 1000;
const ROWS_A_READ = 5000;
// Each waits a tenth of a second for another process's write.
const ATTEMPTS = 20;
const STORE_FILE = /^[\da-f]{16}\.db$/;

/** What has been read of one epoch. */
class Copy {
  readonly index: FlatIndex;
  readonly keys: string[] = [];
  readonly rows = new Map<string, number>();
  readonly rowsByPath = new Map<string, number[]>();
  lastId = 0;

  constructor(
    readonly epoch: string,
    dimensions: number,
  ) {
    this.index = new FlatIndex(dimensions);
  }

  add(key: string, path: string, vector: Quantised): void {
    if (this.rows.has(key)) return;
    const row = this.index.add(vector);
    this.keys.push(key);
    this.rows.set(key, row);
    const known = this.rowsByPath.get(path);
    if (known) known.push(row);
    else this.rowsByPath.set(path, [row]);
  }
}

export class EmbeddedStore implements VectorStore {
  readonly location: string;
  readonly #dimensions: number;
  readonly #database: CacheDatabase | undefined;
  #copy: Copy;

  /** `folder` is the repository's own. Without one, the vectors last as long as the process. */
  constructor(folder: string | undefined, { identity, dimensions }: Shelf) {
    const name = sha256Of(`${identity}\0${dimensions}`, 16);
    this.location = folder === undefined ? 'memory' : join(folder, `${name}.db`);
    this.#dimensions = dimensions;
    this.#database =
      folder === undefined ? undefined : new CacheDatabase(this.location, { schemaVersion: 1, schema: SCHEMA });
    this.#copy = new Copy('', dimensions);
  }

  async missing(keys: readonly string[]): Promise<string[]> {
    const { rows } = await this.#current();
    return keys.filter((key) => !rows.has(key));
  }

  async add(rows: readonly VectorRow[]): Promise<void> {
    for (const { vector } of rows) this.#requireSize(vector);
    const small = rows.map(({ key, path, vector }) => ({ key, path, ...quantised(vector) }));
    if (!this.#database) for (const { key, path, ...vector } of small) this.#copy.add(key, path, vector);
    await this.#transact('write', (database) => {
      this.#catchUp(database);
      for (const { key, path, scale, numbers } of small.filter((row) => !this.#copy.rows.has(row.key))) {
        const values = [key, path, scale, new Uint8Array(numbers.buffer)];
        database.run('INSERT INTO vectors (key, path, scale, numbers) VALUES (?, ?, ?, ?)', values);
      }
    });
  }

  async nearest(query: Float32Array, count: number, pathPart?: string): Promise<Neighbour[]> {
    this.#requireSize(query);
    const { index, keys, rowsByPath } = await this.#current();
    const rows = pathPart ? [...rowsByPath].flatMap(([path, own]) => (path.includes(pathPart) ? own : [])) : undefined;
    return index.nearest(query, count, rows).map(({ row, similarity }) => ({ key: keys[row] as string, similarity }));
  }

  async compare(query: Float32Array, keys: readonly string[]): Promise<Neighbour[]> {
    const { index, rows } = await this.#current();
    return keys.flatMap((key) => {
      const row = rows.get(key);
      return row === undefined ? [] : { key, similarity: index.similarity(query, row) };
    });
  }

  async keep(keys: readonly string[], now = new Date()): Promise<void> {
    const used = new Set(keys);
    await this.#transact('write', (database) => {
      this.#catchUp(database);
      const marked = new Set(database.all('SELECT key FROM unused').map(([key]) => key as string));
      for (const key of marked) if (used.has(key)) database.run('DELETE FROM unused WHERE key = ?', [key]);
      for (const key of this.#copy.keys)
        if (!used.has(key) && !marked.has(key)) database.run('INSERT INTO unused VALUES (?, ?)', [key, now.getTime()]);
      const cutOff = [now.getTime() - UNUSED_MS];
      if (!database.get('SELECT 1 FROM unused WHERE since <= ?', cutOff)) return;
      database.run('DELETE FROM vectors WHERE key IN (SELECT key FROM unused WHERE since <= ?)', cutOff);
      database.run('DELETE FROM unused WHERE since <= ?', cutOff);
      database.run('UPDATE epoch SET id = ?', [randomUUID()]);
    });
    if (this.#database) this.#dropOtherModels(now);
  }

  async clear(): Promise<void> {
    this.#copy = new Copy('', this.#dimensions);
    await this.#transact('write', (database) => {
      for (const table of ['vectors', 'unused']) database.run(`DELETE FROM ${table}`);
      database.run('UPDATE epoch SET id = ?', [randomUUID()]);
    });
  }

  async close(): Promise<void> {
    this.#database?.close();
  }

  #requireSize({ length }: Float32Array): void {
    if (length !== this.#dimensions)
      throw new VectorStoreError(`A vector has ${length} numbers, not ${this.#dimensions}.`);
  }

  #dropOtherModels(now: Date): void {
    const folder = dirname(this.location);
    try {
      utimesSync(this.location, now, now);
      for (const file of readdirSync(folder).flatMap((name) => (STORE_FILE.test(name) ? join(folder, name) : [])))
        if (now.getTime() - statSync(file).mtimeMs >= UNUSED_MS) rmSync(file, { force: true });
    } catch {
      // They are left for the next time.
    }
  }

  async #current(): Promise<Copy> {
    await this.#transact('read', (database) => this.#catchUp(database));
    return this.#copy;
  }

  #catchUp(database: Database): void {
    const [epoch, lastId] = database.get('SELECT id, (SELECT max(id) FROM vectors) FROM epoch') ?? [];
    if (epoch !== this.#copy.epoch) this.#copy = new Copy(String(epoch), this.#dimensions);
    const copy = this.#copy;
    const damaged = (): StorageError => new StorageError('corrupt', `${this.location}: a vector in it is damaged`);
    if (copy.lastId >= Number(lastId)) return;
    copy.index.reserve(Number(database.get('SELECT count(*) FROM vectors WHERE id > ?', [copy.lastId])?.[0]));
    while (copy.lastId < Number(lastId)) {
      const next = 'SELECT id, key, path, scale, numbers FROM vectors WHERE id > ? ORDER BY id LIMIT ?';
      const rows = database.all(next, [copy.lastId, ROWS_A_READ]);
      if (rows.length === 0) throw damaged();
      for (const [id, key, path, scale, bytes] of rows) {
        const isWhole = typeof key === 'string' && typeof path === 'string' && bytes instanceof Uint8Array;
        if (!isWhole || Number(id) <= copy.lastId) throw damaged();
        const { buffer, byteOffset, length } = bytes;
        const numbers = new Int8Array(buffer, byteOffset, length);
        if (length === this.#dimensions) copy.add(key, path, { numbers, scale: Number(scale) });
        copy.lastId = Number(id);
      }
    }
  }

  async #transact(mode: 'read' | 'write', work: (database: Database) => void): Promise<void> {
    const database = this.#database;
    for (let attempt = 1; database; attempt++) {
      database.attempt(mode, work);
      if (database.problem === undefined) return;
      if (!database.isBusy || attempt === ATTEMPTS)
        throw new VectorStoreError(`The vectors cannot be used: ${database.problem}`);
      await delay(attempt);
    }
  }
}
