/**
 * What a tool is.
 *
 * Invariant: a tool is declared once and knows no transport. MCP, the command line and the reference docs all derive
 * from these definitions.
 */
import type { z } from 'zod';
import type { EmbeddingStatus } from '../analysis/semantic/types.js';
import type { DependencySymbol, FileInfo } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Project } from '../indexer/derived/project.js';
import type { ProgressListener } from '../indexer/progress.js';
import type { ReadableArea } from './readable-paths.js';
import type { Fact, Part } from './report.js';

export type ToolsetName =
  | 'core'
  | 'navigate'
  | 'text'
  | 'semantic'
  | 'repos'
  | 'docs'
  | 'control'
  | 'checks'
  | 'cleanup'
  | 'security'
  | 'architecture'
  | 'memory'
  | 'reviews'
  | 'identity'
  | 'pi-lens'
  | 'code-dev-intel';

/** What a server can be started without: writes to the catalog of decisions and annotations, and all of memory. */
export type Switch = 'catalog' | 'memory';

/** The session of every caller that names no chat. */
export const SHARED_CHAT = 'local';

/** Who asks. No argument can set any of it. */
export interface Caller {
  /** The author of what the call saves. */
  readonly actor: string;
  /** The program that asks, as it names itself. */
  readonly client: string;
  /** The way by which the call came. */
  readonly surface?: 'mcp' | 'cli' | 'http' | 'library' | undefined;
  /** The id of the chat, which owns its private memory. */
  readonly session: string;
  readonly switchedOff: ReadonlySet<Switch>;
}

export interface ToolContext {
  readonly caller: Caller;
  /** The repositories that the caller may read, for the rare answer that looks into another. */
  readonly repositories: () => Promise<RepositoriesContext>;
  /** Fresh as of the moment the question was asked. */
  readonly snapshot: Snapshot;
  readonly project: Project;
  /** For work that can take long. It passes on progress, and rejects once the caller has stopped waiting. */
  readonly wait: <Result>(work: (report: ProgressListener) => Promise<Result>) => Promise<Result>;
  /** Aborted when the caller has stopped waiting. */
  readonly signal?: AbortSignal | undefined;
  /** The root, when its repository has other worktrees that it could be mistaken for. */
  readonly worktree?: string | undefined;
  /** What the answer must say first, of how its arguments were read. */
  readonly preface?: Fact | undefined;
  /** One line on why the index is not being kept on disk, if that is so. */
  readonly cacheProblem: string | undefined;
  /** The declarations in installed dependencies that the name at a position means. */
  readonly findInDependencies: (file: FileInfo, line: number, column: number) => Promise<DependencySymbol[]>;
}

export interface KnownWorktree {
  readonly folder: string;
  readonly branch: string | undefined;
  /** Whether a call without `repo` is answered from it. */
  readonly isDefault: boolean;
}

export interface KnownRepository extends Omit<KnownWorktree, 'branch'> {
  /** What `repo` takes. */
  readonly name: string;
  readonly isMissing: boolean;
  readonly isRegistered: boolean;
  /** Only on a team server: the commit that it answers for, or null before its first sync. */
  readonly revision?: string | null;
  /** Only on a team server: the caller's level. */
  readonly access?: string;
  /** The one at `folder` included. Empty outside git. */
  readonly worktrees: readonly KnownWorktree[];
  /** On a team server, where no file of this machine tells it. */
  readonly embeddingStatus?: () => Promise<EmbeddingStatus>;
}

export interface Unvisited {
  readonly repository: KnownRepository;
  readonly state: 'indexing' | 'unavailable';
  readonly reason: string;
}

export type Visit<Result> = { readonly repository: KnownRepository; readonly result: Result } | Unvisited;

/** What a tool is given that is about no one repository. */
export interface RepositoriesContext {
  /** Those that the caller may see, by name, or only the one that `repo` names. Listing them has indexed nothing. */
  readonly repositories: readonly KnownRepository[];
  /** Undefined with the cache off. */
  readonly cacheFolder?: string | undefined;
  /** True on a team server, where the caller cannot register one. */
  readonly isManaged?: boolean | undefined;
  /** The one that a name or a folder stands for, as in `repo`. Throws `InputError` if the caller may see none. */
  readonly find: (written: string) => KnownRepository | Promise<KnownRepository>;
  /** Runs `work` on a fresh snapshot of each. One that fails or runs out of time does not stop the others. */
  readonly visit: <Result>(
    repositories: readonly KnownRepository[],
    work: (context: ToolContext) => Result | Promise<Result>,
  ) => Promise<Visit<Result>[]>;
}

export type RepositoryIndex = Pick<ToolContext, 'snapshot' | 'project'>;

/** What a tool is given that reads the files themselves, and can answer without an index. */
export interface FilesContext extends Pick<ToolContext, 'signal' | 'worktree'> {
  readonly area: ReadableArea;
  /** The fresh index of one of the area's repositories. It waits only briefly, and indexing goes on afterwards. */
  readonly indexOf: (root: string) => Promise<RepositoryIndex | Omit<Unvisited, 'repository'>>;
}

export type AnswerFormat = 'text' | 'json';

export interface Answer {
  readonly text: string;
  /** The same content as `text`, as plain JSON with snake_case keys. */
  readonly data: Readonly<Record<string, unknown>>;
}

/** The work that answers a call whose arguments have been checked. */
export interface Prepared<Context> {
  (context: Context): Promise<Answer>;
  readonly repo: string | undefined;
}

export interface ToolAbout<About extends string, Context> {
  /** What it speaks of: one repository, several, or files. That decides the context that it needs. */
  readonly about: About;
  readonly name: string;
  readonly toolset: ToolsetName;
  /** A few words, for people. */
  readonly title: string;
  /** For a model: when to call it, and what comes back. */
  readonly description: string;
  /** Flat, and snake_case except in an adapter. */
  readonly input: z.ZodObject;
  /** What a caller must be allowed to do. */
  readonly permission: 'read' | 'write';
  /** It is neither listed nor answered while this is switched off. */
  readonly needsSwitch?: Switch | undefined;
  /** Whether the server that hooks keep running answers it, if there is one, with its warm language servers. */
  readonly isAnsweredByResident?: boolean | undefined;
  /** Only for a tool that can overwrite the user's own files: whether this call would. Throws as `prepare` does. */
  readonly overwritesFiles?: ((args: unknown) => boolean) | undefined;
  /**
   * Checks the arguments, before any indexing, and returns the work that answers them. The form named by `format`
   * is the one that keeps the token budget. Both steps throw `InputError` for bad input.
   */
  prepare(args: unknown, format: AnswerFormat): Prepared<Context>;
}

export type ToolForOne = ToolAbout<'one', ToolContext>;
export type ToolForSeveral = ToolAbout<'several', RepositoriesContext>;
export type ToolForFiles = ToolAbout<'files', FilesContext>;
export type Tool = ToolForOne | ToolForSeveral | ToolForFiles;

/** A tool that another can be built on. */
export interface ReportingTool extends ToolForOne {
  /** All that it says, before any budget. The arguments are not checked. */
  report(args: Readonly<Record<string, unknown>>, context: ToolContext): Promise<readonly Part[]>;
}

/** A prepared call, which says what context it needs. */
export type Call =
  | { readonly about: 'one'; readonly answer: Prepared<ToolContext> }
  | { readonly about: 'several'; readonly answer: Prepared<RepositoriesContext> }
  | { readonly about: 'files'; readonly answer: Prepared<FilesContext> };
