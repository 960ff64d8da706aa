/** Asks the compilers about the files that are not typed yet. Invariant: runs nothing in an untrusted workspace. */
import type { FileSet, IndexedFile } from '../../graph/file-set.js';
import { assetPath } from '../../languages/common/asset-path.js';
import type { Compiler } from '../../toolchain/compiler.js';
import { COMPILER_FINDERS } from '../../toolchain/compilers.js';
import { isTrusted, trustCommand } from '../../toolchain/trust.js';
import { loadConfig } from '../../workspace/configuration/load.js';
import { messageOfError } from '../../workspace/system-error.js';
import type { Indexer } from '../indexer.js';
import { Pacer } from '../progress.js';
import { commit } from './commit.js';
import { Merger, type Merged } from './merge.js';
import { questionsOf, type Question } from './questions.js';
import type { TierProblem, TierReport, TypingProgress } from './reports.js';

export interface TierOptions {
  readonly cacheFolder: string | undefined;
  readonly silenceLimitMs?: number | undefined;
}

type Listener = (progress: TypingProgress) => void;

// Loading a very large program, or building Go's helper with a cold cache, is a few minutes of silence.
const SILENCE_LIMIT_MS = 300_000;
// Each commit costs a refresh, and makes the next answer rebuild some tables.
const COMMIT_INTERVAL_MS = 10_000;
// Files that change under a third round too are being written continuously.
const MAX_ROUNDS = 3;

export class CompilerTier {
  /** Those of the last run. */
  problems: readonly TierProblem[] = [];

  readonly #closing = new AbortController();
  /** Files that a compiler left out or failed on. The background asks again only once they are relinked. */
  #passedOver = new WeakSet<IndexedFile>();
  #running: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly indexer: Indexer,
    private readonly options: TierOptions,
  ) {}

  /** Types all that can be typed. */
  complete(onProgress?: Listener): Promise<TierReport> {
    return this.#enqueue(() => {
      this.#passedOver = new WeakSet();
      return this.#run(onProgress);
    });
  }

  /** Like `complete`, without trying again what has been tried. */
  catchUp(): Promise<TierReport> {
    return this.#enqueue(() => this.#run(undefined));
  }

  pendingIn(files: FileSet): IndexedFile[] {
    return files
      .all()
      .filter((file) => COMPILER_FINDERS.has(file.info.family) && !this.#passedOver.has(file) && !isTyped(file));
  }

  /** Resolves once no compiler runs. */
  async close(): Promise<void> {
    this.#closing.abort(new Error('The index has been closed.'));
    await this.#running;
  }

  #enqueue(work: () => Promise<TierReport>): Promise<TierReport> {
    const queued = this.#running.then(work);
    this.#running = queued.catch(() => undefined);
    return queued;
  }

  async #run(onProgress: Listener | undefined): Promise<TierReport> {
    const { root } = this.indexer;
    const problems = new Map<string, TierProblem>();
    let checked = 0;
    let { files } = await this.indexer.refresh();
    for (const [family, find] of COMPILER_FINDERS) {
      for (let round = 0; round < MAX_ROUNDS && !problems.has(family); round++) {
        this.#closing.signal.throwIfAborted();
        const pending = this.pendingIn(files).filter(({ info }) => info.family === family);
        if (pending.length === 0) break;
        if (!isTrusted(root)) {
          const message = `compilers run only in a trusted workspace; run \`${trustCommand(root)}\`.`;
          problems.set('', { state: 'unavailable', message });
          break;
        }
        const compiler = find({ root, distFolder: assetPath('') });
        if ('missing' in compiler) {
          problems.set(family, { state: 'unavailable', message: compiler.missing });
          break;
        }
        const { typed, failure } = await this.#ask(compiler, files, pending, onProgress);
        checked += typed;
        if (failure !== undefined) problems.set(family, { state: 'failed', message: `${compiler.name} ${failure}.` });
        ({ files } = await this.indexer.refresh());
      }
    }
    this.problems = [...problems.values()];
    return { files: files.all().filter(isTyped).length, checked, problems: this.problems };
  }

  async #ask(
    compiler: Compiler,
    files: FileSet,
    pending: readonly IndexedFile[],
    onProgress: Listener | undefined,
  ): Promise<{ typed: number; failure: string | undefined }> {
    const { signal } = this.#closing;
    const { root } = this.indexer;
    const pacer = new Pacer(signal);
    const open = new Map<string, { file: IndexedFile; questions: Question[] }>();
    for (const file of pending) {
      const sites = this.indexer.sitesOf(file.info);
      if (sites) open.set(file.info.path, { file, questions: questionsOf(file, sites) });
      else this.#passedOver.add(file);
      if (pacer.isDue) await pacer.pause();
    }
    const total = open.size;
    onProgress?.({ phase: 'typing', done: 0, total });
    const job = {
      root,
      config: await loadConfig(root),
      sources: files.all().flatMap(({ info }) => (info.family === pending[0]?.info.family ? info.path : [])),
      questions: [...open].map(([path, { questions }]) => ({ path, places: questions })),
      cacheFolder: this.options.cacheFolder,
      silenceLimitMs: this.options.silenceLimitMs ?? SILENCE_LIMIT_MS,
      signal,
    };

    const merger = new Merger(files, { name: compiler.name });
    const results: Merged[] = [];
    let [typed, committedAt] = [0, performance.now()];
    let failure: string | undefined;
    try {
      for await (const { path, resolutions } of compiler.answer(job)) {
        const asked = open.get(path);
        if (!asked) continue;
        results.push(merger.merge(asked.file, asked.questions, resolutions));
        open.delete(path);
        onProgress?.({ phase: 'typing', done: total - open.size, total });
        if (pacer.isDue) await pacer.pause();
        if (performance.now() - committedAt < COMMIT_INTERVAL_MS) continue;
        typed += await commit(this.indexer, files, results.splice(0));
        committedAt = performance.now();
      }
    } catch (error) {
      signal.throwIfAborted();
      failure = messageOfError(error).replace(/\s+/g, ' ');
    }
    for (const { file } of open.values()) this.#passedOver.add(file);
    return { typed: typed + (await commit(this.indexer, files, results)), failure };
  }
}

function isTyped({ links }: IndexedFile): boolean {
  return links.summary().typedBy !== '';
}
