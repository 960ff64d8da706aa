/**
 * What a tool is.
 *
 * Invariant: a tool is declared once and knows no transport. MCP, the command line and the reference docs all derive
 * from these definitions.
 */
import type { z } from 'zod';
import type { DependencySymbol, FileInfo } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Project } from '../indexer/derived/project.js';
import type { ProgressListener } from '../indexer/progress.js';

export type ToolsetName = 'core' | 'navigate' | 'repos' | 'docs';

export interface ToolContext {
  /** Fresh as of the moment the question was asked. */
  readonly snapshot: Snapshot;
  readonly project: Project;
  /** For work that can take long. It passes on progress, and rejects once the caller has stopped waiting. */
  readonly wait: <Result>(work: (report: ProgressListener) => Promise<Result>) => Promise<Result>;
  /** One line on why the index is not being kept on disk, if that is so. */
  readonly cacheProblem: string | undefined;
  /** The declarations in installed dependencies that the name at a position means. */
  readonly findInDependencies: (file: FileInfo, line: number, column: number) => Promise<DependencySymbol[]>;
}

export type AnswerFormat = 'text' | 'json';

export interface Answer {
  readonly text: string;
  /** The same content as `text`, as plain JSON with snake_case keys. */
  readonly data: Readonly<Record<string, unknown>>;
}

export interface Tool {
  readonly name: string;
  readonly toolset: ToolsetName;
  /** A few words, for people. */
  readonly title: string;
  /** For a model: when to call it, and what comes back. */
  readonly description: string;
  /** Flat and snake_case. */
  readonly input: z.ZodObject;
  /** What a caller must be allowed to do. */
  readonly permission: 'read';
  /**
   * Checks the arguments, before any indexing, and returns the work that answers them. The form named by `format`
   * is the one that keeps the token budget. Both steps throw `InputError` for bad input.
   */
  prepare(args: unknown, format: AnswerFormat): (context: ToolContext) => Promise<Answer>;
}
