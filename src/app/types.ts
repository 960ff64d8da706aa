/**
 * The types of the library.
 *
 * Invariant: they name nothing from zod or Node's typings, which those who install the package do not have.
 */
import type { EdgeRecord, SymbolRecord } from '../graph/export.js';
import type { Progress as IndexProgress } from '../indexer/progress.js';
import type { ImportReport, TierProblem, TierReport, TypingProgress } from '../indexer/typed/reports.js';

export type { EdgeRecord, ImportReport, SymbolRecord, TierProblem, TierReport };

export interface Progress extends Omit<IndexProgress, 'phase'> {
  /** Only `index({ typed: true })` reports `typing`. `embedding` counts chunks. */
  readonly phase: IndexProgress['phase'] | TypingProgress['phase'] | 'embedding';
}

export type GraphRecord = SymbolRecord | EdgeRecord;

export interface OpenOptions {
  /** The folder to index. The default is the git worktree around the current folder. */
  readonly root?: string | undefined;
  /** Where the index is kept; `false` keeps it in memory only. The default comes from the environment. */
  readonly cacheFolder?: string | false | undefined;
  /** Watches the files, which makes every question after the first cheaper. The default comes from the environment. */
  readonly watch?: boolean | undefined;
  /** Runs the compiler tier in the background, after the first snapshot and whenever typed edges lapse. */
  readonly typed?: boolean | undefined;
  /** Called once for each thing that holds the background tier back. */
  readonly onTierProblem?: ((problem: TierProblem) => void) | undefined;
}

export interface WaitOptions {
  /** Ends this wait with the signal's reason. Indexing goes on until `close`. */
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface IndexOptions extends WaitOptions {
  /** Also waits until the compiler tier has typed every file that it can. */
  readonly typed?: boolean | undefined;
}

export interface CallOptions extends WaitOptions {
  /** The form of the answer that keeps the token budget. The default is `text`. */
  readonly format?: 'text' | 'json' | undefined;
  /** The id of the chat that asks, which owns its private memory. Calls without one share a chat. */
  readonly session?: string | undefined;
  /** The name of the program that asks, which is kept with what the call saves. */
  readonly client?: string | undefined;
  /** The way by which the call came, which a review keeps as its source. The default is `library`. */
  readonly surface?: 'mcp' | 'cli' | 'http' | 'library' | undefined;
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
  /** Present when `typed` was asked for. */
  readonly typed?: TierReport;
}

/** One folder and its graph. `index`, `call` and `export` each begin by catching up with the files on disk. */
export interface Repository {
  /** A real, absolute path. */
  readonly root: string;
  index(options?: IndexOptions): Promise<IndexSummary>;
  /** Rejects with `InputError` for bad input. `args.repo` asks a registered repository or another worktree instead. */
  call(tool: string, args?: Readonly<Record<string, unknown>>, options?: CallOptions): Promise<Answer>;
  /** Every symbol and edge of one moment, sorted, and made as they are read. */
  export(options?: WaitOptions): Promise<Iterable<GraphRecord>>;
  /** Merges a SCIP index into the graph. Rejects with `InputError` for a file that is not one of this folder. */
  importScip(file: string, options?: WaitOptions): Promise<ImportReport>;
  /** Stops any indexing and any compiler, saves the index, and releases its files and threads. */
  close(): Promise<void>;
}

/** JSON Schema, in the subset that every model's tool calling accepts. */
export interface ArgumentSchema {
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'array' | 'object';
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly string[];
  readonly minimum?: number;
  readonly maximum?: number;
  readonly items?: ArgumentSchema;
  /** Of an object, which is only ever an item of a list. */
  readonly properties?: Readonly<Record<string, ArgumentSchema>>;
  readonly required?: readonly string[];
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
  /** Set when a call can overwrite the user's own files. */
  readonly destructive?: true;
}
