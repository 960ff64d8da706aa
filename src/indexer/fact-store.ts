/** Facts by content, shared by all of a user's worktrees and processes. */
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { ByteReader, ByteWriter } from '../facts/bytes.js';
import type { EncodedFacts } from '../facts/file-facts.js';
import { CacheDatabase } from '../storage/cache-database.js';

const SCHEMA = 'CREATE TABLE facts (key TEXT PRIMARY KEY, checksum INTEGER NOT NULL, bytes BLOB NOT NULL)';

export function factsKeyOf({ hash, dialect }: { readonly hash: string; readonly dialect: string }): string {
  return `${hash}.${dialect}`;
}

export class FactStore {
  /** Facts stay here until they are safely on disk, and for good when there is no disk to put them on. */
  readonly #unsaved = new Map<string, EncodedFacts>();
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
    const [checksum, bytes] =
      this.#database?.attempt('read', (db) => db.get('SELECT checksum, bytes FROM facts WHERE key = ?', [key])) ?? [];
    return bytes instanceof Uint8Array && crc32(bytes) === checksum ? unpack(bytes) : undefined;
  }

  put(key: string, facts: EncodedFacts): void {
    this.#unsaved.set(key, facts);
  }

  /** Writes the new facts. Where that fails, it drops those that `isInUse` disowns, so that memory stays flat. */
  save(isInUse: () => ReadonlySet<string>): void {
    if (this.#unsaved.size === 0) return;
    const isSaved = this.#database?.attempt('write', (db) => {
      for (const [key, facts] of this.#unsaved) {
        const bytes = pack(facts);
        db.run('INSERT OR REPLACE INTO facts VALUES (?, ?, ?)', [key, crc32(bytes), bytes]);
      }
      return true;
    });
    const kept = isSaved ? undefined : isInUse();
    for (const key of this.#unsaved.keys()) if (!kept?.has(key)) this.#unsaved.delete(key);
  }

  close(): void {
    this.#database?.close();
  }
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
  return { header, errorLines, surface: from.bytes(), bodies: from.bytes(), symbols: Uint8Array.from(from.bytes()) };
}
