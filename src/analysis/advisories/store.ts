/**
 * The advisories in the cache folder, which all of a user's repositories share: OSV's answers about single releases,
 * and dumps of whole ecosystems.
 *
 * Invariant: an update or import shows all at once or not at all.
 */
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Database, StorageError } from '../../storage/database.js';
import { canonicalName, keyOf, type Release } from './packages.js';
import type { OsvRecord } from './record.js';

const SCHEMA_VERSION = 1;
// An import writes under a batch of its own, which nobody reads until `dumps` points to it.
const SCHEMA = `
  CREATE TABLE answers (release TEXT PRIMARY KEY, asked_at INTEGER NOT NULL, ids TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE records (id TEXT PRIMARY KEY, body TEXT NOT NULL);
  CREATE TABLE dumps (ecosystem TEXT PRIMARY KEY, batch TEXT NOT NULL, as_of INTEGER NOT NULL);
  CREATE TABLE dumped (
    batch TEXT NOT NULL, ecosystem TEXT NOT NULL, name TEXT NOT NULL, id TEXT NOT NULL,
    modified INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (batch, ecosystem, name, id)
  );`;
// A batch that is this old, and that nothing points to, was left by an import that was killed.
const ABANDONED_MS = 24 * 60 * 60 * 1000;

export interface Answer {
  readonly release: Release;
  readonly ids: readonly string[];
}

export interface Known {
  /** In milliseconds since the epoch. */
  readonly asOf: number;
  readonly records: readonly OsvRecord[];
}

/** A record with only its entries for one package. */
export interface DumpedRecord {
  readonly ecosystem: string;
  readonly name: string;
  readonly record: OsvRecord;
}

function fileIn(cacheFolder: string): string {
  return join(cacheFolder, 'advisories', `osv-${SCHEMA_VERSION}.db`);
}

export class AdvisoryStore {
  readonly #database: Database;

  private constructor(private readonly file: string) {
    this.#database = Database.open(file, { schemaVersion: SCHEMA_VERSION, schema: SCHEMA });
  }

  /** Undefined when nothing was ever stored. Throws `StorageError`. */
  static read<Result>(cacheFolder: string, work: (store: AdvisoryStore) => Result): Result | undefined {
    if (!existsSync(fileIn(cacheFolder))) return undefined;
    const store = new AdvisoryStore(fileIn(cacheFolder));
    try {
      return store.#database.transaction('read', () => work(store));
    } finally {
      store.#database.close();
    }
  }

  /** A damaged file is begun anew, and `work` runs again. */
  static async write<Result>(cacheFolder: string, work: (store: AdvisoryStore) => Promise<Result>): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      const store = new AdvisoryStore(fileIn(cacheFolder));
      try {
        return await work(store);
      } finally {
        store.#database.close();
      }
    };
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof StorageError && error.kind === 'corrupt')) throw error;
      rmSync(fileIn(cacheFolder), { force: true });
      return attempt();
    }
  }

  record(id: string): OsvRecord | undefined {
    const row = this.#database.get('SELECT body FROM records WHERE id = ?', [id]);
    return row && (this.#parsed(row[0]) as OsvRecord);
  }

  /** The records that OSV said affect the release. */
  answerFor(release: Release): Known | undefined {
    const row = this.#database.get('SELECT asked_at, ids FROM answers WHERE release = ?', [keyOf(release)]);
    if (!row) return undefined;
    const ids = this.#parsed(row[1]) as string[];
    return { asOf: Number(row[0]), records: ids.flatMap((id) => this.record(id) ?? []) };
  }

  /** The dump's records for every version of the package, withdrawn ones too. */
  dumpFor({ ecosystem, name }: Release): Known | undefined {
    const [batch, asOf] = this.#database.get('SELECT batch, as_of FROM dumps WHERE ecosystem = ?', [ecosystem]) ?? [];
    if (batch === undefined) return undefined;
    const rows = this.#database.all('SELECT body FROM dumped WHERE batch = ? AND ecosystem = ? AND name = ?', [
      batch,
      ecosystem,
      canonicalName(ecosystem, name),
    ]);
    return { asOf: Number(asOf), records: rows.map(([body]) => this.#parsed(body) as OsvRecord) };
  }

  saveAnswers(answers: readonly Answer[], records: readonly OsvRecord[], askedAt: number): void {
    this.#database.transaction('write', () => {
      for (const record of records)
        this.#database.run('REPLACE INTO records VALUES (?, ?)', [record.id, JSON.stringify(record)]);
      for (const { release, ids } of answers)
        this.#database.run('REPLACE INTO answers VALUES (?, ?, ?)', [keyOf(release), askedAt, JSON.stringify(ids)]);
    });
  }

  /** Of two copies of a record, the one modified later stays. */
  addToBatch(batch: string, records: readonly DumpedRecord[]): void {
    this.#database.transaction('write', () => {
      for (const { ecosystem, name, record } of records)
        this.#database.run(
          `INSERT INTO dumped VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO
           UPDATE SET modified = excluded.modified, body = excluded.body WHERE excluded.modified > modified`,
          [batch, ecosystem, name, record.id, Date.parse(record.modified), JSON.stringify(record)],
        );
    });
  }

  /** Makes the batch the dump of these ecosystems, each with its date, and drops the rest of it. */
  finishBatch(batch: string, covered: ReadonlyMap<string, number>): void {
    const database = this.#database;
    database.transaction('write', () => {
      const replaced = database.all('SELECT batch FROM dumps').map(([each]) => each);
      for (const [ecosystem, asOf] of covered)
        database.run('REPLACE INTO dumps VALUES (?, ?, ?)', [ecosystem, batch, asOf]);
      database.run(
        `DELETE FROM dumped WHERE (batch IN (SELECT value FROM json_each(?)) OR batch < ?)
         AND (batch, ecosystem) NOT IN (SELECT batch, ecosystem FROM dumps)`,
        [JSON.stringify([batch, ...replaced]), new Date(Date.now() - ABANDONED_MS).toISOString()],
      );
    });
  }

  #parsed(json: unknown): unknown {
    try {
      return JSON.parse(String(json));
    } catch (cause) {
      throw new StorageError('corrupt', `${this.file}: an advisory in it is damaged`, { cause });
    }
  }
}

/** It begins with the time, which tells an abandoned batch from one that is being written. */
export function newBatch(): string {
  return `${new Date().toISOString()}${Math.random().toString(36).slice(1, 6)}`;
}
