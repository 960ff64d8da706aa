import { rmSync, statSync, truncateSync } from 'node:fs';
import { Database, type DatabaseOptions } from './database.js';
import { cacheProblemOf, StorageError, toStorageError } from './storage-error.js';

// Long enough to outlast another process's small commit, short enough not to hold up an answer.
const BUSY_TIMEOUT_MS = 100;

/** Changes when the file is deleted or replaced. */
function identityOf(file: string): bigint | undefined {
  try {
    return statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
  } catch {
    return undefined;
  }
}

/**
 * A store whose loss costs only time.
 *
 * Invariant: never throws for a reason of storage. What `work` itself throws passes through.
 */
export class CacheDatabase {
  private database: Database | undefined;
  private identity: bigint | undefined;
  private lastProblem: string | undefined;
  /** Whether `problem` is only another process's lock. */
  isBusy = false;

  constructor(
    private readonly file: string,
    private readonly options: DatabaseOptions,
  ) {}

  /** One line on why the latest attempt failed; undefined when it succeeded. */
  get problem(): string | undefined {
    return this.lastProblem;
  }

  /**
   * Runs `work` in one transaction, or gives undefined when the store cannot be used just now.
   * A damaged file is replaced by an empty one, and `work` then runs again from its start.
   */
  attempt<T>(mode: 'read' | 'write', work: (database: Database) => T): T | undefined {
    this.lastProblem = undefined;
    try {
      return this.transact(mode, work);
    } catch (error) {
      if (!(error instanceof StorageError) || error.kind !== 'corrupt') return this.giveUp(error);
    }
    try {
      this.discard();
      return this.transact(mode, work);
    } catch (error) {
      return this.giveUp(error);
    }
  }

  /** A later attempt opens the file again. */
  close(): void {
    this.database?.close();
    this.database = undefined;
  }

  private transact<T>(mode: 'read' | 'write', work: (database: Database) => T): T {
    const identity = identityOf(this.file);
    // The user or another process may have deleted the file, which an open connection would go on reading.
    if (identity !== this.identity) this.close();
    if (this.database === undefined) {
      this.identity = identity;
      this.database = Database.open(this.file, { busyTimeoutMs: BUSY_TIMEOUT_MS, isDisposable: true, ...this.options });
      this.identity ??= identityOf(this.file);
    }
    const { database } = this;
    return database.transaction(mode, () => work(database));
  }

  private discard(): void {
    this.close();
    // Another process may have replaced the damaged file already.
    if (identityOf(this.file) !== this.identity) return;
    try {
      for (const suffix of ['-journal', '-wal', '-shm']) rmSync(this.file + suffix, { force: true });
      // Windows cannot delete a file that the driver still holds open, and an empty file is a new database too.
      if (process.platform === 'win32') truncateSync(this.file);
      else rmSync(this.file, { force: true });
    } catch (error) {
      throw toStorageError(this.file, error);
    }
  }

  private giveUp(error: unknown): undefined {
    if (!(error instanceof StorageError)) throw error;
    // A connection opened while the file was read-only would stay so.
    this.isBusy = error.kind === 'busy';
    if (!this.isBusy) this.close();
    this.lastProblem = cacheProblemOf(error);
    return undefined;
  }
}
