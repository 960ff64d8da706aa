/** Joins the indexer to the tools. Invariant: every answer comes from a snapshot made after its question. */
import { resolve } from 'node:path';
import { exportGraph } from '../graph/export.js';
import type { Snapshot } from '../graph/snapshot.js';
import { StaleSourceError } from '../graph/source-lines.js';
import { Indexer } from '../indexer/indexer.js';
import { InputError } from '../workspace/input-error.js';
import { resolveRoot } from '../workspace/root.js';
import { chosenCacheFolder } from './cache-setting.js';
import { summarizeIndex } from './index-summary.js';
import type { Answer, CallOptions, GraphRecord, IndexSummary, OpenOptions, Repository, WaitOptions } from './types.js';

// A file that changes under a second attempt too is being written continuously, and a third would fare no better.
const MAX_ATTEMPTS = 2;

class IndexedRepository implements Repository {
  readonly root: string;
  readonly #indexer: Indexer;
  #closed: Promise<void> | undefined;

  constructor(indexer: Indexer) {
    this.root = indexer.root;
    this.#indexer = indexer;
  }

  async index(options: WaitOptions = {}): Promise<IndexSummary> {
    return summarizeIndex(await this.#refresh(options), this.#indexer);
  }

  async call(tool: string, args: unknown = {}, { format = 'text', ...waiting }: CallOptions = {}): Promise<Answer> {
    // Indexing and exporting need no tools, and should not wait for them to load.
    const { toolNamed } = await import('./catalog.js');
    const answer = toolNamed(tool).prepare(args, format);
    for (let attempt = 1; ; attempt++) {
      const snapshot = await this.#refresh(waiting);
      try {
        return await answer({
          snapshot,
          cacheProblem: this.#indexer.cacheProblem,
          findInDependencies: (...position) => this.#indexer.findInDependencies(...position),
        });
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

  close(): Promise<void> {
    return (this.#closed ??= this.#indexer.close());
  }

  async #refresh({ signal, onProgress }: WaitOptions): Promise<Snapshot> {
    signal?.throwIfAborted();
    const waiting = new AbortController();
    try {
      return await new Promise<Snapshot>((succeed, fail) => {
        signal?.addEventListener('abort', () => fail(signal.reason), { signal: waiting.signal });
        const unsubscribe = this.#indexer.onProgress((progress) => {
          // Other callers share the refresh, so a listener that throws fails its own call only.
          try {
            onProgress?.(progress);
          } catch (error) {
            fail(error);
          }
        });
        waiting.signal.addEventListener('abort', unsubscribe);
        if (this.#indexer.progress) onProgress?.(this.#indexer.progress);
        this.#indexer.refresh().then(succeed, fail);
      });
    } finally {
      waiting.abort();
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
export async function openRepository({ root, cacheFolder }: OpenOptions = {}): Promise<Repository> {
  if (cacheFolder === '')
    throw new InputError('bad_setting', 'cacheFolder is empty; pass a folder, or false for none.');
  const folder = cacheFolder ?? chosenCacheFolder();
  return new IndexedRepository(
    new Indexer({ root: resolveRoot(root, process.cwd()), cacheFolder: folder && resolve(folder) }),
  );
}
