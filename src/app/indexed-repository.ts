/** Joins one folder's indexer to the tools. Invariant: every answer comes from a snapshot made after its question. */
import { resolve } from 'node:path';
import type { History } from '../analysis/history/model.js';
import { keepRecordsIn } from '../analysis/records.js';
import { projectFor, type Tenant } from '../analysis/tenant.js';
import { exportGraph } from '../graph/export.js';
import type { Snapshot } from '../graph/snapshot.js';
import { StaleSourceError } from '../graph/source-lines.js';
import { Indexer } from '../indexer/indexer.js';
import type { Fact } from '../toolkit/report.js';
import type { ToolContext } from '../toolkit/tool.js';
import type { TierContext } from '../toolsets/core/repo-status.js';
import type { FileSelection } from '../workspace/config.js';
import { InputError } from '../workspace/input-error.js';
import { watchForWorktrees } from '../workspace/repositories/git-folder.js';
import { localCaller, type Asking } from './caller.js';
import { logStackIfDebugging } from './errors.js';
import { IdentityKeeper, keepIdentities } from './identity/keeper.js';
import { summarizeIndex } from './index-summary.js';
import { indexingAnswer, OUT_OF_TIME, staleAnswer } from './non-answers.js';
import { TrendRecorder } from './trend-recorder.js';
import type {
  Answer,
  GraphRecord,
  ImportReport,
  IndexOptions,
  IndexSummary,
  OpenOptions,
  Progress,
  WaitOptions,
} from './types.js';
import type { Typing } from './typing.js';

// Other agents may be saving the very files that an answer quotes. One that outruns this many is being written continuously.
const MAX_ATTEMPTS = 5;

/** The settings of a folder, with the environment's defaults filled in. */
export interface FolderOptions extends Omit<OpenOptions, 'root'> {
  readonly cacheFolder: string | false;
  readonly watch: boolean;
  readonly isOneShot?: boolean | undefined;
  /** As for `Indexer`. */
  readonly frozenIn?: string | undefined;
  readonly narrowedTo?: FileSelection | undefined;
  /** Holds its records, in place of the user's data folder. */
  readonly recordsFolder?: string | undefined;
}

function revisionFact({ revision }: Tenant): Fact {
  return { text: `revision ${revision.slice(0, 12)}`, data: { revision } };
}

function noOtherRepositories(): Promise<never> {
  return Promise.reject(new InputError('unknown_repo', 'No other repository can be reached from here.'));
}

export class IndexedRepository {
  readonly root: string;
  /** Whether anything has been asked of it. */
  hasStarted = false;
  readonly #indexer: Indexer;
  readonly #options: FolderOptions;
  #hasOtherWorktrees: (() => boolean) | undefined;
  #typing: Promise<Typing> | undefined;
  #closed: Promise<void> | undefined;
  #trend: TrendRecorder | undefined;
  readonly #identities = new IdentityKeeper((work) => this.inspect(work, {}));

  /** `root` is a real path. Nothing is indexed until it is asked for. */
  constructor(root: string, options: FolderOptions) {
    this.#options = options;
    this.root = root;
    this.#indexer = new Indexer({
      root,
      cacheFolder: options.cacheFolder,
      watch: options.watch,
      isOneShot: options.isOneShot,
      frozenIn: options.frozenIn,
      narrowedTo: options.narrowedTo,
    });
    if (options.recordsFolder !== undefined) keepRecordsIn(options.recordsFolder, this.#indexer.project);
  }

  async index({ typed, ...waiting }: IndexOptions = {}): Promise<IndexSummary> {
    const [snapshot, history] = await Promise.all([this.#refresh(waiting), this.#readHistory(waiting)]);
    // A server does this in its first pause. Records that cannot be used do not fail an index.
    if (!this.#options.watch && this.#options.frozenIn === undefined)
      await keepIdentities({ project: this.#indexer.project, snapshot }).catch(logStackIfDebugging);
    const summary = summarizeIndex(snapshot, this.#indexer, history);
    if (!typed) return summary;
    const typing = await this.#loadTyping();
    return {
      ...summary,
      typed: await this.#wait(waiting, (report) => typing.complete(report), { followsIndexer: false }),
    };
  }

  /** Whatever comes of it names the worktree, if there are several: a symbol may be unknown only in this one. */
  async answer(work: (context: ToolContext) => Promise<Answer>, { onProgress, ...asking }: Asking): Promise<Answer> {
    const worktree = this.#worktree();
    if (this.#options.watch && !this.#closed)
      (this.#trend ??= new TrendRecorder(this.root, (each) => this.inspect(each, {}))).notice();
    let latest: Progress = { phase: 'scanning', done: 0, total: 0 };
    try {
      return await this.#run(work, worktree, {
        ...asking,
        onProgress(progress) {
          latest = progress;
          onProgress?.(progress);
        },
      });
    } catch (error) {
      if (error instanceof StaleSourceError) return staleAnswer(error.path, worktree);
      if (error === OUT_OF_TIME) return indexingAnswer(latest, worktree);
      if (worktree === undefined || !(error instanceof InputError)) throw error;
      throw new InputError(error.code, `${error.message} (worktree: ${worktree})`);
    }
  }

  /** Runs one part of an answer that is about several repositories. */
  inspect<Result>(work: (context: ToolContext) => Result | Promise<Result>, waiting: Asking): Promise<Result> {
    return this.#run(work, this.#worktree(), waiting);
  }

  async export(options: WaitOptions = {}): Promise<Iterable<GraphRecord>> {
    const snapshot = await this.#refresh(options);
    return { [Symbol.iterator]: () => exportGraph(snapshot) };
  }

  importScip(file: string, options: WaitOptions = {}): Promise<ImportReport> {
    return this.#wait(options, async () => (await this.#loadTyping()).importScip(resolve(file)));
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    this.#trend?.close();
    this.#identities.close();
    await Promise.all([this.#indexer.close(), this.#typing?.then((typing) => typing.close())]);
  }

  #readHistory(waiting: WaitOptions): Promise<History> {
    const read = async (report: (progress: Progress) => void): Promise<History> => {
      const { wholeHistory } = await import('../analysis/history/history.js');
      const { project } = this.#indexer;
      project.signal.throwIfAborted();
      // Two kinds of progress at once would make a bar jump between them.
      return wholeHistory(project, (progress) => {
        if (!this.#indexer.progress) report(progress);
      });
    };
    return this.#wait(waiting, read, { followsIndexer: false });
  }

  #worktree(): string | undefined {
    return (this.#hasOtherWorktrees ??= watchForWorktrees(this.root))() ? this.root : undefined;
  }

  async #run<Result>(
    answer: (context: ToolContext) => Result | Promise<Result>,
    worktree: string | undefined,
    waiting: Asking,
  ): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      const snapshot = await this.#refresh(waiting);
      try {
        const tierProblems = (await this.#typing)?.problems;
        const tenant = waiting.tenantAt?.(this.root);
        const context = {
          preface: tenant && revisionFact(tenant),
          caller: waiting.caller ?? localCaller(),
          repositories: waiting.repositories ?? noOtherRepositories,
          snapshot,
          project: tenant ? projectFor(tenant, this.#indexer.project) : this.#indexer.project,
          wait: (work) => this.#wait(waiting, work, { followsIndexer: false }),
          signal: waiting.signal,
          worktree,
          tierProblems,
          cacheProblem: this.#indexer.cacheProblem,
          findInDependencies: (...position) => this.#indexer.findInDependencies(...position),
        } satisfies ToolContext & TierContext;
        return await this.#indexer.whileAnswering(() => answer(context));
      } catch (error) {
        if (!(error instanceof StaleSourceError) || attempt >= MAX_ATTEMPTS) throw error;
      }
    }
  }

  #loadTyping(): Promise<Typing> {
    const { cacheFolder } = this.#options;
    return (this.#typing ??= import('./typing.js').then(
      ({ Typing }) => new Typing(this.#indexer, cacheFolder || undefined, this.#options),
    ));
  }

  #refresh(options: WaitOptions): Promise<Snapshot> {
    return this.#wait(options, async () => {
      this.hasStarted = true;
      const snapshot = await this.#indexer.refresh();
      if (this.#options.watch && !this.#closed) this.#identities.notice(this.#indexer.project, snapshot.files);
      if (this.#options.typed && !this.#closed) (await this.#loadTyping()).notice(snapshot);
      return snapshot;
    });
  }

  async #wait<Result>(
    { signal, onProgress }: WaitOptions,
    work: (report: (progress: Progress) => void) => Promise<Result>,
    { followsIndexer = true } = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    let isWaiting = true;
    let stopListening: (() => void) | undefined;
    let giveUp = (): void => {};
    try {
      return await new Promise<Result>((succeed, fail) => {
        signal?.addEventListener('abort', (giveUp = () => fail(signal.reason)));
        const report = (progress: Progress): void => {
          // Other callers share the work, so a listener that throws fails its own call only.
          try {
            if (isWaiting) onProgress?.(progress);
          } catch (error) {
            fail(error);
          }
        };
        if (followsIndexer) stopListening = this.#indexer.onProgress(report);
        if (followsIndexer && this.#indexer.progress) report(this.#indexer.progress);
        work(report).then(succeed, fail);
      });
    } finally {
      isWaiting = false;
      stopListening?.();
      signal?.removeEventListener('abort', giveUp);
    }
  }
}
