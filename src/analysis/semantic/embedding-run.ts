/**
 * Works through a backlog behind the questions.
 *
 * Invariant: each batch is stored before the next is asked for, so a stop, a failure or a kill loses one batch at most.
 */
import { ModelError, type Embedder } from '../../search/models/embedder.js';
import { isZero } from '../../search/models/families.js';
import type { VectorStore } from '../../search/vectors/vector-store.js';
import { messageOfError } from '../../workspace/system-error.js';
import type { Backlog, Job } from './backlog.js';
import { HEARTBEAT_MS, type StatusBoard } from './status.js';
import type { Counts } from './types.js';

export interface Workplace {
  readonly choice: string;
  readonly embedder: Embedder;
  readonly store: VectorStore;
  readonly backlog: Backlog;
  /** False once the user has chosen otherwise. No code may go to this model or store after that. */
  readonly isChosen: () => boolean;
}

const FIRST_PAUSE_MS = 5000;
const LONGEST_PAUSE_MS = 10 * 60_000;
const TIDY_EVERY_MS = 24 * 60 * 60_000;
const STOP_CHECK_MS = 250;

export class EmbeddingRun {
  /** It never rejects. */
  running: Promise<void> | undefined;
  #error: string | undefined;
  #stopping: AbortController | undefined;
  #askedAt = 0;
  readonly #listeners = new Set<(counts: Counts) => void>();
  readonly #closing = new AbortController();
  #pauseMs = FIRST_PAUSE_MS;
  #notBefore = 0;
  #tidiedAt = -Infinity;
  #retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly place: Workplace,
    private readonly board: StatusBoard,
  ) {}

  get counts(): Counts {
    const { backlog } = this.place;
    const chunks = backlog.corpus?.size ?? 0;
    return { chunks, embedded: chunks - backlog.size, refused: backlog.refused };
  }

  /** Why the latest attempt ended early, unless another process has done the rest since. */
  get error(): string | undefined {
    return this.place.backlog.hasWork ? this.#error : undefined;
  }

  /** How long the present batch has been under way. */
  get waitedMs(): number {
    return performance.now() - this.#askedAt;
  }

  /** Returns a function that ends the subscription. */
  onProgress(listener: (counts: Counts) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** It does nothing while it is stopped, or pausing after a failure. */
  start(): void {
    if (this.running || this.#closing.signal.aborted || performance.now() < this.#notBefore) return;
    const isTidy = performance.now() - this.#tidiedAt < TIDY_EVERY_MS;
    if (this.#isUnwanted || (!this.place.backlog.hasWork && isTidy)) return;
    this.#askedAt = performance.now();
    this.running = this.#run().finally(() => {
      this.running = undefined;
      this.post();
    });
  }

  post(): void {
    const { choice, isChosen } = this.place;
    if (!isChosen() && !this.board.isAbout(choice)) return;
    this.board.post({ choice, ...this.counts, isRunning: this.running !== undefined, error: this.error });
  }

  /** Gives up the batch that is under way. */
  async interrupt(): Promise<void> {
    this.#stopping?.abort();
    await this.running;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    clearTimeout(this.#retry);
    await this.running;
  }

  get #isUnwanted(): boolean {
    return this.board.isStopped || !this.place.isChosen();
  }

  async #run(): Promise<void> {
    const stopping = (this.#stopping = new AbortController());
    const signal = AbortSignal.any([stopping.signal, this.#closing.signal]);
    const timers = [
      setInterval(() => this.post(), HEARTBEAT_MS).unref(),
      setInterval(() => this.#isUnwanted && stopping.abort(), STOP_CHECK_MS).unref(),
    ];
    try {
      // `running` is set by then, which the first post needs.
      await Promise.resolve();
      await this.#embedAll(signal);
      this.#error = undefined;
      if (!signal.aborted && !this.#isUnwanted) await this.#tidy();
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    } finally {
      timers.forEach(clearInterval);
    }
  }

  async #embedAll(signal: AbortSignal): Promise<void> {
    const { embedder, backlog } = this.place;
    for (let jobs = backlog.next(embedder); jobs.length > 0 && !signal.aborted; jobs = backlog.next(embedder)) {
      if (this.#isUnwanted) return;
      this.#askedAt = performance.now();
      this.post();
      const vectors = await embedder.embed(
        jobs.map(({ text }) => text),
        'document',
        signal,
      );
      await this.#store(jobs, vectors);
      [this.#error, this.#pauseMs] = [undefined, FIRST_PAUSE_MS];
      const { counts } = this;
      for (const listener of this.#listeners) listener(counts);
    }
  }

  /** A chunk that gets no vector must not hold up those behind it. */
  async #store(jobs: readonly Job[], vectors: readonly Float32Array[]): Promise<void> {
    const { store, backlog } = this.place;
    const all = jobs.map(({ key, file }, at) => ({ key, path: file.info.path, vector: vectors[at] as Float32Array }));
    const rows = all.filter(({ vector }) => !isZero(vector));
    if (rows.length === 0 && this.counts.embedded === 0)
      throw new ModelError('The model refuses every chunk, or gives it a vector of zeros; choose another.', false);
    await store.add(rows);
    backlog.done(rows.map(({ key }) => key));
    backlog.setAside(all.flatMap(({ key, vector }) => (isZero(vector) ? key : [])));
  }

  async #tidy(): Promise<void> {
    const { store, backlog } = this.place;
    if (performance.now() - this.#tidiedAt < TIDY_EVERY_MS || !backlog.corpus) return;
    this.#tidiedAt = performance.now();
    await store.keep(backlog.corpus.files.flatMap(({ table }) => table.keys));
  }

  #fail(error: unknown): void {
    this.#error = messageOfError(error);
    this.#notBefore = performance.now() + this.#pauseMs;
    // What only the user can put right waits for their next question.
    if (!(error instanceof ModelError) || error.isPassing) {
      this.#retry = setTimeout(() => {
        this.#notBefore = 0;
        if (!this.board.isTakenByAnother(this.place.choice)) this.start();
      }, this.#pauseMs).unref();
    }
    this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
  }
}
