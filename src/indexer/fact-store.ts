/** Facts by content, shared by all of a user's worktrees and processes. */
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { ByteReader, ByteWriter } from '../facts/bytes.js';
import type { EncodedFacts } from '../facts/file-facts.js';
import { CacheDatabase } from '../storage/cache-database.js';

const SCHEMA =
  'CREATE TABLE facts (key TEXT PRIMARY KEY, added_at REAL NOT NULL, checksum INTEGER NOT NULL, bytes BLOB NOT NULL)';
// Damaged text would cost the whole store. Read as bytes, it costs one file's facts.
const SELECT_FACTS = 'SELECT CAST(checksum AS INTEGER), CAST(bytes AS BLOB) FROM facts WHERE key = ?';
const SELECT_OLD_KEYS = 'SELECT CAST(key AS BLOB) FROM facts WHERE added_at < ?';

// A first index writes its facts in batches of this size, so that memory does not grow with the repository.
const MAX_UNSAVED_BYTES = 24 * 1024 * 1024;

export function factsKeyOf({ hash, dialect }: { readonly hash: string; readonly dialect: string }): string {
  return `${hash}.${dialect}`;
}

export class FactStore {
  /** Facts stay here until they are safely on disk, and for good when there is no disk to put them on. */
  readonly #unsaved = new Map<string, EncodedFacts>();
  #bytesSinceSave = 0;
  /** The facts of single edits. Nobody is likely to want one again once the next edit has replaced it. */
  readonly #drafts = new Set<string>();
  readonly #discarded = new Set<string>();
  readonly #database: CacheDatabase | undefined;

  /** Without a folder, nothing is stored. */
  constructor(folder: string | undefined) {
    this.#database =
      folder === undefined
        ? undefined
        : new CacheDatabase(join(folder, 'facts.db'), { schemaVersion: 1, schema: SCHEMA });
  }

  get problem(): string | undefined {
    return this.#database?.problem;
  }

  get(key: string): EncodedFacts | undefined {
    const unsaved = this.#unsaved.get(key);
    if (unsaved) return unsaved;
    const [checksum, bytes] = this.#database?.attempt('read', (db) => db.get(SELECT_FACTS, [key])) ?? [];
    return bytes instanceof Uint8Array && checksumOf(key, bytes) === checksum ? unpack(bytes) : undefined;
  }

  put(key: string, facts: EncodedFacts, isDraft: boolean): void {
    if (this.#bytesSinceSave > MAX_UNSAVED_BYTES) this.save();
    this.#unsaved.set(key, facts);
    this.#bytesSinceSave += facts.surface.length + facts.bodies.length + facts.symbols.length;
    this.#discarded.delete(key);
    if (isDraft) this.#drafts.add(key);
  }

  /** Says that a file no longer has this content. Whoever still needs the facts parses them again. */
  release(key: string): void {
    const isDraft = this.#drafts.delete(key);
    if (!isDraft && this.#database) return;
    if (!this.#unsaved.delete(key) && this.#database) this.#discarded.add(key);
  }

  /** Returns whether all facts are on disk now. */
  save(): boolean {
    this.#bytesSinceSave = 0;
    if (this.#unsaved.size + this.#discarded.size === 0) return true;
    const isSaved = this.#database?.attempt('write', (db) => {
      const now = Date.now();
      for (const key of this.#discarded) db.run('DELETE FROM facts WHERE key = ?', [key]);
      for (const [key, facts] of this.#unsaved) {
        const bytes = pack(facts);
        db.run('INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?)', [key, now, checksumOf(key, bytes), bytes]);
      }
      return true;
    });
    if (isSaved) for (const collection of [this.#unsaved, this.#discarded]) collection.clear();
    return isSaved === true;
  }

  /** Deletes the facts that were added before a time and that `inUse` does not list. */
  sweep(before: number, inUse: () => ReadonlySet<string>): void {
    const old = this.#database?.attempt('read', (db) => db.all(SELECT_OLD_KEYS, [before])) ?? [];
    if (old.length === 0) return;
    const kept = inUse();
    const keys = old.flatMap(([key]) => (key instanceof Uint8Array ? Buffer.from(key).toString() : []));
    for (const key of keys) if (!kept.has(key) && !key.includes('\0')) this.#discarded.add(key);
    this.save();
  }

  close(): void {
    this.#database?.close();
  }
}

/** It covers the key, since a damaged index of the table can lead to another file's row. */
function checksumOf(key: string, bytes: Uint8Array): number {
  return crc32(bytes, crc32(key));
}

function pack({ header, errorLines, surface, bodies, symbols }: EncodedFacts): Uint8Array {
  const out = new ByteWriter();
  out.text(JSON.stringify({ header, errorLines }));
  for (const part of [surface, bodies, symbols]) out.bytes(part);
  return out.finish();
}

function unpack(bytes: Uint8Array): EncodedFacts {
  const from = new ByteReader(bytes);
  const { header, errorLines } = JSON.parse(from.text()) as Pick<EncodedFacts, 'header' | 'errorLines'>;
  // The symbols outlive the rest, and a view would keep it all in memory.
  return { header, errorLines, surface: from.bytes(), bodies: from.bytes(), symbols: new Uint8Array(from.bytes()) };
}
