/**
 * Indexing that a person starts and watches: the graph, its chunks, and with a model their vectors.
 *
 * Invariant: a stop ends only the embedding. Questions share the work on the graph, so that runs to its end first.
 */
import { chunkCorpusOf } from '../../analysis/semantic/corpus.js';
import type { EmbeddingStatus, Phase } from '../../analysis/semantic/types.js';
import { InputError } from '../../workspace/input-error.js';
import { embedAll, embeddingStatusOf, requireModel, resumeEmbedding, stopEmbedding } from '../embedding.js';
import { failureOf } from '../errors.js';
import type { Session } from '../session.js';
import type { Progress } from '../types.js';

export interface IndexingStatus extends Omit<EmbeddingStatus, 'phase'> {
  readonly phase: Exclude<Phase, 'off'>;
  /** Of the work that comes before embedding. */
  readonly progress?: Progress | undefined;
}

interface Run {
  isRunning: boolean;
  /** Whether a pass has been asked for that has not begun. */
  isDue: boolean;
  embeds: boolean;
  isStopped: boolean;
  progress?: Progress | undefined;
  chunks?: number;
  error?: string | undefined;
}

export class IndexingRuns {
  /** By root. */
  readonly #runs = new Map<string, Run>();

  constructor(private readonly session: Pick<Session, 'inspect'>) {}

  /** Returns at once. A pass that is under way is followed by another, since the patterns may have changed. */
  start(root: string): void {
    resumeEmbedding(root);
    this.#request(root, true);
  }

  /** Counts the chunks of a repository that is being indexed anyway. It sends nothing to a model. */
  follow(root: string): void {
    if (!this.#runs.has(root)) this.#request(root, false);
  }

  async stop(root: string): Promise<void> {
    const run = this.#runs.get(root);
    if (run?.isRunning) Object.assign(run, { isStopped: true, isDue: false });
    if (embeddingStatusOf(root).phase !== 'off') await stopEmbedding(root);
  }

  /** Stops what this process has started, and leaves the work of others alone. */
  async forget(root: string): Promise<void> {
    if (this.#runs.get(root)?.isRunning) await this.stop(root);
    this.#runs.delete(root);
  }

  statusOf(root: string): IndexingStatus {
    const run = this.#runs.get(root);
    const { phase, ...shared } = embeddingStatusOf(root);
    const known = { ...shared, chunks: shared.chunks ?? run?.chunks };
    if (run?.isRunning) return { ...known, phase: run.isStopped ? 'stopping' : 'indexing', progress: run.progress };
    if (run?.error !== undefined) return { ...known, phase: 'error', error: run.error };
    if (phase !== 'off') return { ...known, phase };
    return { ...known, phase: run ? (run.isStopped ? 'stopped' : 'indexed') : 'pending' };
  }

  #request(root: string, embeds: boolean): void {
    const wanted = { isDue: true, embeds, isStopped: false };
    const run = Object.assign(this.#runs.get(root) ?? { isRunning: false }, wanted);
    this.#runs.set(root, run);
    if (!run.isRunning) void this.#work(root, run);
  }

  async #work(root: string, run: Run): Promise<void> {
    for (run.isRunning = true; run.isDue; run.progress = undefined) {
      [run.isDue, run.error] = [false, undefined];
      await this.#pass(root, run).catch((error: unknown) => {
        // The status of the vectors tells of that, and of a later attempt that succeeds.
        if (!(error instanceof InputError && error.code === 'embedding_failed')) run.error = failureOf(error).message;
      });
    }
    run.isRunning = false;
  }

  #pass(root: string, run: Run): Promise<void> {
    return this.session.inspect(
      root,
      async (context) => {
        const { project, snapshot, wait } = context;
        run.chunks = (await wait((report) => chunkCorpusOf(project, snapshot, report))).size;
        if (!run.embeds || run.isStopped || embeddingStatusOf(root).phase === 'off') return;
        requireModel(root);
        run.progress = undefined;
        await embedAll(context, { rebuild: false }, undefined);
      },
      { onProgress: (progress) => (run.progress = progress) },
    );
  }
}
