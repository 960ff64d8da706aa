/**
 * One worktree's index on disk: a row a file.
 *
 * Invariant: the rows together are always one state that some process really had, since a save is one transaction.
 */
import { createHash, randomUUID } from 'node:crypto';
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { FileSet, IndexedFile } from '../graph/file-set.js';
import { LinkTable } from '../graph/link-table.js';
import { SymbolTable } from '../graph/symbol-table.js';
import { CacheDatabase } from '../storage/cache-database.js';
import type { Database, SqlValue } from '../storage/database.js';
import type { Entry } from './entry.js';
import { factsKeyOf } from './fact-store.js';

const SCHEMA = `
  CREATE TABLE state (id INTEGER PRIMARY KEY, generation TEXT NOT NULL, root TEXT NOT NULL, config TEXT NOT NULL,
    indexed_at REAL NOT NULL, file_count INTEGER NOT NULL, installs TEXT NOT NULL);
  CREATE TABLE files (path TEXT PRIMARY KEY, checksum INTEGER NOT NULL, entry TEXT NOT NULL, symbols BLOB, links BLOB)`;

const OPTIONS = { schemaVersion: 1, schema: SCHEMA };

export interface StateToSave {
  /** The configuration that the index was built under, as JSON. */
  readonly config: string;
  readonly indexedAt: number;
  /** The stamps of the folders that dependencies are installed in. */
  readonly installs: Map<string, string>;
  readonly entries: ReadonlyMap<string, Entry>;
  readonly files: Pick<FileSet, 'get'>;
}

export interface LoadedIndex extends Omit<StateToSave, 'entries' | 'files'> {
  readonly entries: Map<string, Entry>;
  readonly files: readonly IndexedFile[];
}

function checksumOf(entry: string, symbols: SqlValue | undefined, links: SqlValue | undefined): number {
  return [symbols, links].reduce<number>(
    (sum, part) => (part instanceof Uint8Array ? crc32(part, sum) : sum),
    crc32(entry),
  );
}

export function savedIndexFile(folder: string, root: string): string {
  return join(folder, 'worktrees', `${createHash('sha256').update(root).digest('hex').slice(0, 24)}.db`);
}

function readOnce<T>(file: string, read: (db: Database) => T): T | undefined {
  const database = new CacheDatabase(file, OPTIONS);
  const result = database.attempt('read', read);
  database.close();
  return result;
}

export function describeSavedIndex(file: string): { root: string; files: number } | undefined {
  const [root, files] =
    readOnce(file, (db) => db.get('SELECT root, (SELECT count(links) FROM files) FROM state')) ?? [];
  return typeof root === 'string' && typeof files === 'number' ? { root, files } : undefined;
}

export function factKeysOfSavedIndex(file: string): string[] | undefined {
  const query = `SELECT entry ->> '$.info.hash', entry ->> '$.info.dialect' FROM files WHERE links IS NOT NULL`;
  return readOnce(file, (db) => db.all(query))?.map(([hash, dialect]) =>
    factsKeyOf({ hash: String(hash), dialect: String(dialect) }),
  );
}

/** The sweep goes by when a file was last changed, and an index that is only read is in use too. */
function markUsed(file: string): void {
  try {
    utimesSync(file, new Date(), new Date());
  } catch {
    // A cache that cannot be written is not swept either.
  }
}

export class SavedIndex {
  readonly #file: string;
  readonly #database: CacheDatabase;
  /** The generation on disk that this process last read or wrote. */
  #generation: SqlValue | undefined;

  constructor(
    folder: string,
    private readonly root: string,
  ) {
    this.#file = savedIndexFile(folder, root);
    this.#database = new CacheDatabase(this.#file, OPTIONS);
  }

  get problem(): string | undefined {
    return this.#database.problem;
  }

  /** Undefined when there is no index, or any part of it is damaged. */
  load(): LoadedIndex | undefined {
    if (!existsSync(this.#file)) return undefined;
    markUsed(this.#file);
    return this.#database.attempt('read', (db) => {
      const [generation, config, indexedAt, fileCount, installs] =
        db.get('SELECT generation, config, indexed_at, file_count, installs FROM state') ?? [];
      if (typeof config !== 'string' || typeof indexedAt !== 'number' || typeof installs !== 'string') return undefined;
      const entries = new Map<string, Entry>();
      const files: IndexedFile[] = [];
      for (const [path, checksum, json, symbols, links] of db.all(
        'SELECT path, checksum, entry, symbols, links FROM files',
      )) {
        if (
          typeof path !== 'string' ||
          typeof json !== 'string' ||
          checksum !== checksumOf(path + json, symbols, links)
        )
          return undefined;
        const entry = JSON.parse(json) as Entry;
        entries.set(path, entry);
        if (entry.info && symbols instanceof Uint8Array && links instanceof Uint8Array) {
          files.push({ info: entry.info, symbols: new SymbolTable(entry.info, symbols), links: new LinkTable(links) });
        }
      }
      if (entries.size !== fileCount) return undefined;
      this.#generation = generation;
      return { config, indexedAt, entries, files, installs: new Map(JSON.parse(installs) as [string, string][]) };
    });
  }

  /** Writes the rows of `changedPaths`. Returns false when the index could not be written just now. */
  save(state: StateToSave, changedPaths: ReadonlySet<string>): boolean {
    const generation = randomUUID();
    const isSaved = this.#database.attempt('write', (db) => {
      const [found] = db.get('SELECT generation FROM state') ?? [];
      if (found !== undefined && found === this.#generation) for (const path of changedPaths) writeRow(db, state, path);
      else this.#replaceRows(db, state);
      db.run('INSERT OR REPLACE INTO state VALUES (1, ?, ?, ?, ?, ?, ?)', [
        generation,
        this.root,
        state.config,
        state.indexedAt,
        state.entries.size,
        JSON.stringify([...state.installs]),
      ]);
      return true;
    });
    if (isSaved) this.#generation = generation;
    return isSaved === true;
  }

  /** Makes the next save write every row, for a state that does not continue the one on disk. */
  forget(): void {
    this.#generation = undefined;
  }

  close(): void {
    this.#database.close();
  }

  /** After another process's save, any row may differ from ours. After a failed load, no row can be trusted. */
  #replaceRows(db: Database, state: StateToSave): void {
    if (this.#generation === undefined) db.run('DELETE FROM files');
    const checksums = new Map(
      db.all('SELECT path, checksum FROM files').map(([path, checksum]) => [String(path), checksum]),
    );
    for (const path of new Set([...checksums.keys(), ...state.entries.keys()]))
      writeRow(db, state, path, checksums.get(path));
  }
}

function writeRow(db: Database, { entries, files }: StateToSave, path: string, knownChecksum?: SqlValue): void {
  const entry = entries.get(path);
  if (!entry) return db.run('DELETE FROM files WHERE path = ?', [path]);
  const file = files.get(path);
  const [json, symbols, links] = [JSON.stringify(entry), file?.symbols.bytes ?? null, file?.links.bytes ?? null];
  const checksum = checksumOf(path + json, symbols, links);
  if (checksum !== knownChecksum)
    db.run('INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)', [path, checksum, json, symbols, links]);
}
