/**
 * Bytes that are derived from each file's text, such as its search terms or its headings: made when they are first
 * asked for, made again for the files that change, and kept on disk.
 */
import type { IndexedFile } from '../../graph/file-set.js';

export interface DigestKind {
  /** Names its file in the cache. */
  readonly name: string;
  /** Asked of every file that the configuration does not exclude. `file` is set for source that is in the graph. */
  applies(path: string, file: IndexedFile | undefined): boolean;
  /** A pure function of the path and text. What it throws is kept as the file's `problem`. */
  compute(text: string, path: string, file: IndexedFile | undefined): Uint8Array;
}

export interface Digest {
  readonly path: string;
  /** Of the text, as `readSource` gives it. Empty for a file that could not be read. */
  readonly hash: string;
  /** Starts at a multiple of four. Empty when there is a problem. */
  readonly bytes: Uint8Array;
  /** Why the file was not read, or what `compute` threw. */
  readonly problem?: string | undefined;
}

/** By path, and sorted by it. A file that has not changed keeps its `Digest` object. */
export type Digests = ReadonlyMap<string, Digest>;
