/** A worktree's vectors under the user's present settings. A change of model or database opens others. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Project } from '../../indexer/derived/project.js';
import { RECIPE } from '../../search/chunks/model-text.js';
import type { Embedder } from '../../search/models/embedder.js';
import { EmbeddedStore } from '../../search/vectors/embedded-store.js';
import type { Shelf, VectorStore } from '../../search/vectors/vector-store.js';
import { readSettings, type Settings } from '../../toolchain/settings/settings.js';
import { Backlog } from './backlog.js';
import type { ChunkCorpus } from './corpus.js';
import { EmbeddingRun, messageOf, type Workplace } from './embedding-run.js';
import { embedderFor } from './model.js';
import { choiceOf, StatusBoard, statusOrError, type EmbeddingStatus } from './status.js';

export interface OpenVectors extends Workplace {
  readonly run: EmbeddingRun;
}

// An edit changes a few chunks, and its question should see them. A larger backlog is not waited for.
const MAX_CATCH_UP_CHUNKS = 200;
const CATCH_UP_MS = 5000;
// An endpoint that is down must not slow every question by its retries.
const REST_MS = 5000;

async function openStore(url: string | undefined, folder: string | undefined, shelf: Shelf): Promise<VectorStore> {
  if (url === undefined) return new EmbeddedStore(folder, shelf);
  return (await import('../../search/vectors/postgres-store.js')).openPgVectors(url, shelf);
}

export class WorktreeVectors {
  readonly board: StatusBoard;
  #opened:
    | { readonly choice: string; readonly embedder: Promise<Embedder>; readonly vectors: Promise<OpenVectors> }
    | undefined;
  #ready: OpenVectors | undefined;
  #failure: { readonly choice: string; readonly error: unknown; readonly at: number } | undefined;

  constructor(private readonly project: Project) {
    this.board = new StatusBoard(project.cacheFolder, project.root);
  }

  get isBusy(): boolean {
    return this.#ready?.run.running !== undefined;
  }

  get status(): EmbeddingStatus {
    return statusOrError(() => this.board.statusUnder(readSettings(this.project.root)));
  }

  /** Undefined without a model. It knows by then which chunks lack a vector, and has embedded none. */
  async open(corpus: ChunkCorpus): Promise<OpenVectors | undefined> {
    const settings = readSettings(this.project.root);
    const choice = choiceOf(settings);
    if (this.#opened?.choice !== choice) this.close();
    if (!settings.embedding) return undefined;
    if (this.#failure?.choice === choice && performance.now() - this.#failure.at < REST_MS) throw this.#failure.error;
    const embedder = embedderFor(settings.embedding);
    if (this.#opened?.embedder !== embedder) this.close();
    const opened = (this.#opened ??= {
      choice,
      embedder,
      vectors: embedder.then((model) => this.#open(settings, model)),
    });
    try {
      const vectors = await opened.vectors;
      if (this.#opened === opened) this.#ready = vectors;
      await vectors.backlog.follow(corpus);
      return vectors;
    } catch (error) {
      if (this.#opened === opened && !this.#ready) {
        this.#opened = undefined;
        this.board.post({
          choice,
          chunks: corpus.size,
          embedded: Math.min(this.status.embedded ?? 0, corpus.size),
          isRunning: false,
          error: messageOf(error),
        });
      }
      this.rest(choice, error);
      throw error;
    }
  }

  /** Opens them, starts on what is missing, and waits for that if it is little. */
  async forQuestion(corpus: ChunkCorpus, signal: AbortSignal | undefined): Promise<OpenVectors | undefined> {
    const vectors = await this.open(corpus);
    if (!vectors) return undefined;
    const { run, backlog, choice } = vectors;
    const isLittle = backlog.size <= MAX_CATCH_UP_CHUNKS;
    if (isLittle || !this.board.isTakenByAnother(choice)) run.start();
    if (run.running && isLittle && backlog.size > 0) {
      const waited = new AbortController();
      const signals = AbortSignal.any([waited.signal, ...(signal ? [signal] : [])]);
      await Promise.race([run.running, delay(CATCH_UP_MS, undefined, { signal: signals }).catch(() => {})]);
      waited.abort();
    }
    const { chunks, embedded } = run.counts;
    const posted = this.status;
    if (posted.chunks !== chunks || posted.embedded !== embedded || posted.error !== run.error) run.post();
    return vectors;
  }

  /** Questions go without vectors for a moment, and are given this error. */
  rest(choice: string, error: unknown): void {
    this.#failure = { choice, error, at: performance.now() };
  }

  close(): void {
    const closing = this.#opened?.vectors.then(async ({ run, store }) => {
      await run.close();
      await store.close();
    });
    // Every batch has been stored already.
    closing?.catch(() => {});
    this.#opened = this.#ready = undefined;
  }

  async #open(settings: Settings, embedder: Embedder): Promise<OpenVectors> {
    const { scope, folder } = this.board;
    const shelf = { scope, identity: `${embedder.identity} ${RECIPE}`, dimensions: embedder.dimensions };
    const store = await openStore(settings.database_url, folder, shelf);
    const place = { choice: choiceOf(settings), embedder, store, backlog: new Backlog(this.project.root, store) };
    return { ...place, run: new EmbeddingRun(place, this.board) };
  }
}

const create = (project: Project): WorktreeVectors => new WorktreeVectors(project);

export function vectorsOf(project: Project): WorktreeVectors {
  return project.held(create);
}
