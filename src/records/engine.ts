import type { Kysely } from 'kysely';

export interface TransactionOptions {
  /** Once it is aborted, waiting ends and nothing is committed. */
  readonly signal?: AbortSignal | undefined;
  /**
   * What a write takes turns for, such as its scope. An engine may then run it beside writes for other things. Null
   * is for one that depends on no other, and without any it waits for all.
   */
  readonly turn?: string | null | undefined;
}

/** All that differs between the databases that can hold records. */
export interface Engine {
  /** For messages. */
  readonly location: string;
  /** A read sees one moment. Writes behave as if they ran one at a time, and one that throws leaves nothing. */
  transaction<Result>(
    mode: 'read' | 'write',
    work: (db: Kysely<unknown>) => Promise<Result>,
    options: TransactionOptions,
  ): Promise<Result>;
  tableNames(db: Kysely<unknown>): Promise<string[]>;
  close(): Promise<void>;
}
