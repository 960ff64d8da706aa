/** The user's own records. Invariant: only a write creates the file. */
import { join } from 'node:path';
import type { TransactionOptions } from './engine.js';
import { identityOf, SqliteEngine } from './sqlite-engine.js';
import { RecordStore, type Work } from './store.js';

export class LocalStore {
  readonly #file: string;
  readonly #saved: RecordStore;
  /** Answers reads while there is no file, so that no caller needs a case for that. */
  readonly #empty = new RecordStore(new SqliteEngine(undefined));

  constructor(folder: string) {
    this.#file = join(folder, 'records.db');
    this.#saved = new RecordStore(new SqliteEngine(this.#file));
  }

  async read<Result>(work: Work<Result>, options?: TransactionOptions): Promise<Result> {
    return (identityOf(this.#file) === undefined ? this.#empty : this.#saved).read(work, options);
  }

  write<Result>(work: Work<Result>, options?: TransactionOptions): Promise<Result> {
    return this.#saved.write(work, options);
  }

  async close(): Promise<void> {
    await Promise.all([this.#saved.close(), this.#empty.close()]);
  }
}
