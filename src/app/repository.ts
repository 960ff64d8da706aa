/** Joins the indexer to the tools. Invariant: every answer comes from a snapshot made after its question. */
import { resolve } from 'node:path';
import { exportGraph } from '../graph/export.js';
import type { Snapshot } from '../graph/snapshot.js';
import { StaleSourceError } from '../graph/source-lines.js';
import { Indexer } from '../indexer/indexer.js';
import type { ToolContext } from '../toolkit/tool.js';
import type { TierContext } from '../toolsets/core/repo-status.js';
import { InputError } from '../workspace/input-error.js';
import { resolveRoot } from '../workspace/root.js';
import { chosenCacheFolder, isWatchingChosen } from './cache-setting.js';
import { summarizeIndex } from './index-summary.js';
import type {
  Answer,
  CallOptions,
  GraphRecord,
  ImportReport,
  IndexOptions,
  IndexSummary,
  OpenOptions,
  Progress,
  Repository,
  WaitOptions,
} from './types.js';
import type { Typing } from './typing.js';

// Other agents may be saving the very files that an answer quotes. One that outruns this many is being written continuously.
const MAX_ATTEMPTS = 5;

class IndexedRepository implements Repository {
  readonly root: string;
  readonly #indexer: Indexer;
  readonly #options: OpenOptions;
  #typing: Promise<Typing> | undefined;
  #closed: Promise<void> | undefined;

  constructor(indexer: Indexer, options: OpenOptions) {
    this.#options = options;
    this.root = indexer.root;
    this.#indexer = indexer;
  }

  async index({ typed, ...waiting }: IndexOptions = {}): Promise<IndexSummary> {
    const summary = summarizeIndex(await this.#refresh(waiting), this.#indexer);
    if (!typed) return summary;
    const typing = await this.#loadTyping();
    return {
      ...summary,
      typed: await this.#wait(waiting, (report) => typing.complete(report), { followsIndexer: false }),
    };
  }

  async call(tool: string, args: unknown = {}, { format = 'text', ...waiting }: CallOptions = {}): Promise<Answer> {
    // Indexing and exporting need no tools, and should not wait for them to load.
    const { toolNamed } = await import('./catalog.js');
    const answer = toolNamed(tool).prepare(args, format);
    for (let attempt = 1; ; attempt++) {
      const snapshot = await this.#refresh(waiting);
      try {
        const tierProblems = (await this.#typing)?.problems;
        const context = {
          snapshot,
          project: this.#indexer.project,
          wait: (work) => this.#wait(waiting, work, { followsIndexer: false }),
          tierProblems,
          cacheProblem: this.#indexer.cacheProblem,
          findInDependencies: (...position) => this.#indexer.findInDependencies(...position),
        } satisfies ToolContext & TierContext;
        return await answer(context);
      } catch (error) {
        if (!(error instanceof StaleSourceError)) throw error;
        if (attempt >= MAX_ATTEMPTS) return staleAnswer(error.path);
      }
    }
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
    await Promise.all([this.#indexer.close(), this.#typing?.then((typing) => typing.close())]);
  }

  #loadTyping(): Promise<Typing> {
    const { cacheFolder } = this.#options;
    return (this.#typing ??= import('./typing.js').then(
      ({ Typing }) => new Typing(this.#indexer, cacheFolder || undefined, this.#options),
    ));
  }

  #refresh(options: WaitOptions): Promise<Snapshot> {
    return this.#wait(options, async () => {
      const snapshot = await this.#indexer.refresh();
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

function staleAnswer(file: string): Answer {
  return {
    text: `stale: ${file} kept changing while it was being read; ask again once it has been saved.`,
    data: { states: ['stale'], file },
  };
}

/** Rejects with `InputError` when there is no usable root. Nothing is indexed until it is asked for. */
export async function openRepository(options: OpenOptions = {}): Promise<Repository> {
  const { root, cacheFolder } = options;
  if (cacheFolder === '')
    throw new InputError('bad_setting', 'cacheFolder is empty; pass a folder, or false for none.');
  const chosen = cacheFolder ?? chosenCacheFolder();
  const folder = chosen && resolve(chosen);
  const indexer = new Indexer({
    root: resolveRoot(root, process.cwd()),
    cacheFolder: folder,
    watch: options.watch ?? isWatchingChosen(),
  });
  return new IndexedRepository(indexer, { ...options, cacheFolder: folder });
}
