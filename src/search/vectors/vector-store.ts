/**
 * The vectors of one repository under one model.
 *
 * Invariant: a key is a hash of a chunk's path and text, so a row never changes, and worktrees and branches share
 * rows. The store may therefore hold chunks that a worktree lacks, and the caller passes over those.
 */

export interface VectorRow {
  /** 16 hexadecimal digits. */
  readonly key: string;
  readonly path: string;
  /** Of length one. */
  readonly vector: Float32Array;
}

export interface Neighbour {
  readonly key: string;
  /** The cosine. */
  readonly similarity: number;
}

export interface Shelf {
  /** Stands for the repository. */
  readonly scope: string;
  /** Of the embedder. */
  readonly identity: string;
  readonly dimensions: number;
}

// Long enough to come back to a branch.
export const UNUSED_DAYS = 14;

/** Any number of processes use one at once. A method that fails throws `VectorStoreError`. */
export interface VectorStore {
  /** For people. It holds no password. */
  readonly location: string;
  /** Those of the keys that have no vector, in their order. */
  missing(keys: readonly string[]): Promise<string[]>;
  /** All or nothing. A key that is there already is left as it is. */
  add(rows: readonly VectorRow[]): Promise<void>;
  /** The `count` nearest of the rows whose path has `pathPart` in it, nearest first. Fewer only if there are fewer. */
  nearest(query: Float32Array, count: number, pathPart?: string): Promise<Neighbour[]>;
  /** Of those of the keys that have a vector. */
  compare(query: Float32Array, keys: readonly string[]): Promise<Neighbour[]>;
  /**
   * Says which keys are in use. A row that every call for `UNUSED_DAYS` has left out is deleted, and so are the
   * repository's rows of other models that have had no call for as long.
   */
  keep(keys: readonly string[], now?: Date): Promise<void>;
  /** Deletes the rows of this shelf. */
  clear(): Promise<void>;
  close(): Promise<void>;
}

/** Its message names the cause and the remedy. */
export class VectorStoreError extends Error {}
