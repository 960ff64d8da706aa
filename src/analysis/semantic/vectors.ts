/** A worktree's vectors under the user's present settings. A change of model or database opens others. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Project } from '../../indexer/derived/project.js';
import { RECIPE } from '../../search/chunks/model-text.js';
import { ModelError, RefusedError, ResizedError, type Embedder } from '../../search/models/embedder.js';
import { EmbeddedStore } from '../../search/vectors/embedded-store.js';
import { VectorStoreError, type Shelf, type VectorStore } from '../../search/vectors/vector-store.js';
import { readSettings, type Settings } from '../../toolchain/settings/settings.js';
import { InputError } from '../../workspace/input-error.js';
import { messageOfError } from '../../workspace/system-error.js';
import { tenantOf } from '../tenant.js';
import { Backlog } from './backlog.js';
import type { ChunkCorpus } from './corpus.js';
import { EmbeddingRun, type Workplace } from './embedding-run.js';
import { modelsOf } from './model.js';
import { choiceOf, StatusBoard, statusOrError } from './status.js';
import type { EmbeddingStatus } from './types.js';

export interface OpenVectors extends Workplace {
  readonly run: EmbeddingRun;
}

// An edit changes a few chunks, and its question should see them. A larger backlog is not waited for.
const MAX_CATCH_UP_CHUNKS = 200;
const CATCH_UP_MS = 5000;
// Leaves the words time to answer before a server's call runs out, at 45 seconds.
const QUESTION_MS = 20_000;
// An endpoint that is down must not slow every question, least of all one that takes long to fail.
const LEAST_REST_MS = 5000;
const REST_A_WAIT = 4;
// A database that refuses at once costs a question nothing, and is used again as soon as it is back.
const SLOW_STORE_MS = 4000;

interface Failure {
  readonly choice: string;
  readonly error: unknown;
  readonly until: number;
}

// All repositories share the model, and a search of many must not wait for it once for each.
let modelFailure: Failure | undefined;

async function openStore(url: string | undefined, folder: string | undefined, shelf: Shelf): Promise<VectorStore> {
  if (url === undefined) return new EmbeddedStore(folder, shelf);
  return (await import('../../search/vectors/postgres-store.js')).openPgVectors(url, shelf);
}

export function shelfModelOf({ identity, dimensions }: Embedder): Omit<Shelf, 'scope'> {
  return { identity: `${identity} ${RECIPE}`, dimensions };
}

export class WorktreeVectors {
  readonly board: StatusBoard;
  #opened:
    | { readonly choice: string; readonly embedder: Promise<Embedder>; readonly vectors: Promise<OpenVectors> }
    | undefined;
  #ready: OpenVectors | undefined;
  #storeFailure: Failure | undefined;

  constructor(private readonly project: Project) {
    this.board = new StatusBoard(tenantOf(project) ? undefined : project.cacheFolder, project.root);
  }

  get isBusy(): boolean {
    return this.#ready?.run.running !== undefined;
  }

  get status(): EmbeddingStatus {
    return statusOrError(() => this.board.statusUnder(readSettings(this.project.root)));
  }

  /** As `status`, which on a team server only the store knows. */
  async sharedStatus(): Promise<EmbeddingStatus> {
    return tenantOf(this.project)?.vectors.status() ?? this.status;
  }

  /** Undefined without a model. It knows by then which chunks lack a vector, and has embedded none. */
  async open(corpus: ChunkCorpus): Promise<OpenVectors | undefined> {
    // What was opened after the project had closed would never be closed.
    this.project.signal.throwIfAborted();
    const models = modelsOf(this.project);
    const settings = models.settings();
    const choice = choiceOf(settings);
    if (this.#opened?.choice !== choice) this.close();
    if (!settings.embedding) return undefined;
    const embedder = models.embedderFor(settings.embedding);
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
          error: messageOfError(error),
        });
      }
      throw error;
    }
  }

  /** Opens them, starts on what is missing, and waits for that if it is little. A tenant's are left to a worker. */
  async forQuestion(corpus: ChunkCorpus, signal: AbortSignal | undefined): Promise<OpenVectors | undefined> {
    const vectors = await this.open(corpus);
    if (!vectors) return undefined;
    const { run, backlog, choice } = vectors;
    const tenant = tenantOf(this.project);
    if (tenant) {
      if (backlog.size > 0) await tenant.vectors.noticeMissing(backlog.size);
      return vectors;
    }
    const isLittle = backlog.size <= MAX_CATCH_UP_CHUNKS;
    const { isOneShot } = this.project;
    if (isLittle || !(isOneShot || this.board.isTakenByAnother(choice))) run.start();
    if (run.running && isLittle && backlog.hasWork && run.waitedMs < CATCH_UP_MS) {
      const waited = new AbortController();
      const signals = AbortSignal.any([waited.signal, ...(signal ? [signal] : [])]);
      await Promise.race([run.running, delay(CATCH_UP_MS, undefined, { signal: signals }).catch(() => {})]);
      waited.abort();
      // Its answer would otherwise promise work that ends with the process.
      if (isOneShot) await run.interrupt();
    }
    const { chunks, embedded } = run.counts;
    const posted = this.status;
    if (posted.chunks !== chunks || posted.embedded !== embedded || posted.error !== run.error) run.post();
    return vectors;
  }

  /** Runs a question's use of the model and the store, within a limit. After a failure, questions get its error for a while. */
  async attempt<Result>(
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const [choice, started] = [choiceOf(modelsOf(this.project).settings()), performance.now()];
    for (const failure of [modelFailure, this.#storeFailure])
      if (failure?.choice === choice && started < failure.until) throw failure.error;
    const overdue = new AbortController();
    const signals = AbortSignal.any([overdue.signal, this.project.signal, ...(signal ? [signal] : [])]);
    let timer: NodeJS.Timeout | undefined;
    try {
      return await new Promise<Result>((succeed, fail) => {
        const giveUp = (): void => {
          overdue.abort(
            new ModelError(`The model or the database gave no answer in ${QUESTION_MS / 1000} seconds.`, true),
          );
          fail(overdue.signal.reason);
        };
        // A command has no second question, which would find a slow model loaded.
        if (!this.project.isOneShot) timer = setTimeout(giveUp, QUESTION_MS).unref();
        work(signals).then(succeed, fail);
      });
    } catch (error) {
      if (error instanceof ResizedError || error instanceof RefusedError) throw error;
      const now = performance.now();
      const failure = { choice, error, until: now + Math.max(LEAST_REST_MS, REST_A_WAIT * (now - started)) };
      if (error instanceof ModelError) modelFailure = failure;
      if (error instanceof VectorStoreError && now - started > SLOW_STORE_MS) this.#storeFailure = failure;
      throw error;
    } finally {
      clearTimeout(timer);
    }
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

  #isChosen(choice: string): boolean {
    try {
      return choiceOf(modelsOf(this.project).settings()) === choice;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  async #open(settings: Settings, embedder: Embedder): Promise<OpenVectors> {
    const { scope, folder } = this.board;
    const model = shelfModelOf(embedder);
    const store = await (tenantOf(this.project)?.vectors.open(model) ??
      openStore(settings.database_url, folder, { scope, ...model }));
    const [choice, backlog] = [choiceOf(settings), new Backlog(this.project.root, store)];
    const place = { choice, embedder, store, backlog, isChosen: () => this.#isChosen(choice) };
    return { ...place, run: new EmbeddingRun(place, this.board) };
  }
}

const create = (project: Project): WorktreeVectors => new WorktreeVectors(project);

export function vectorsOf(project: Project): WorktreeVectors {
  return project.held(create);
}
