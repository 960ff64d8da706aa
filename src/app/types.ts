/**
 * The types of the library.
 *
 * Invariant: they name nothing from zod or Node's typings, which those who install the package do not have.
 */
import type { EdgeRecord, SymbolRecord } from '../graph/export.js';
import type { Progress } from '../indexer/progress.js';

export type { EdgeRecord, Progress, SymbolRecord };

export type GraphRecord = SymbolRecord | EdgeRecord;

export interface OpenOptions {
  /** The folder to index. The default is the git worktree around the current folder. */
  readonly root?: string | undefined;
  /** Where the index is kept; `false` keeps it in memory only. The default comes from the environment. */
  readonly cacheFolder?: string | false | undefined;
}

export interface WaitOptions {
  /** Ends this wait with the signal's reason. Indexing goes on until `close`. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface CallOptions extends WaitOptions {
  /** The form of the answer that keeps the token budget. The default is `text`. */
  readonly format?: 'text' | 'json' | undefined;
}

export interface Answer {
  readonly text: string;
  /** The same content as `text`, as plain JSON with snake_case keys. */
  readonly data: Readonly<Record<string, unknown>>;
}

export interface IndexSummary {
  readonly files: number;
  readonly symbols: number;
  /** How many texts this update parsed. The rest were unchanged or in the cache. */
  readonly parsed: number;
  /** Files with syntax errors, each with the line of its first. */
  readonly partial: readonly { readonly path: string; readonly line: number }[];
  readonly skipped: readonly { readonly path: string; readonly reason: string }[];
  readonly warnings: readonly string[];
}

/** One folder and its graph. `index`, `call` and `export` each begin by catching up with the files on disk. */
export interface Repository {
  /** A real, absolute path. */
  readonly root: string;
  index(options?: WaitOptions): Promise<IndexSummary>;
  /** Rejects with `InputError` for bad input. */
  call(tool: string, args?: Readonly<Record<string, unknown>>, options?: CallOptions): Promise<Answer>;
  /** Every symbol and edge of one moment, sorted, and made as they are read. */
  export(options?: WaitOptions): Promise<Iterable<GraphRecord>>;
  /** Stops any indexing, saves the index, and releases its files and threads. */
  close(): Promise<void>;
}

/** JSON Schema, in the subset that every model's tool calling accepts. */
export interface ArgumentSchema {
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'array';
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: ArgumentSchema;
}

export interface InputSchema {
  readonly type: 'object';
  /** The main argument is first. */
  readonly properties: Readonly<Record<string, ArgumentSchema>>;
  readonly required?: readonly string[];
}

export interface ToolDescription {
  readonly name: string;
  readonly toolset: string;
  /** A few words, for people. */
  readonly title: string;
  /** For a model: when to call it, and what comes back. */
  readonly description: string;
  readonly inputSchema: InputSchema;
  /** True when a call changes nothing but the index. */
  readonly readOnly: boolean;
}
