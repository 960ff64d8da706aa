/** Runs jobs and chores. Invariant: a job's outcome is saved only by the worker that still holds it. */
import { InputError } from '../../workspace/input-error.js';
import type { TeamQueries } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { withoutServerPaths } from './job-error.js';
import { claimJob, openJobs, updateHeld, type Job } from './jobs.js';
import type { Queue } from './queue.js';

export interface Running {
  readonly job: Job;
  /** Aborted when the job is cancelled or lost, or the worker stops. */
  readonly signal: AbortSignal;
  /** Ends the job inside the transaction that makes its work count. It throws if the job is no longer this worker's. */
  readonly finish: (db: TeamQueries, result: unknown) => Promise<void>;
}

/** What it gives is saved as the job's result, unless it has called `finish`. It may be run again from its start. */
export type Handler = (running: Running) => Promise<unknown>;

/** Every worker does each, so a chore must bear being done twice at once. */
export interface Chore {
  readonly everyMs: number;
  run(): Promise<void>;
}

export interface WorkerOptions {
  readonly handlers: ReadonlyMap<string, Handler>;
  readonly chores: readonly Chore[];
  readonly concurrency: number;
  /** How long a job stays with a worker that has fallen silent. */
  readonly leaseMs: number;
  /** The server's own, which no job's error may name. */
  readonly folders?: readonly string[];
  readonly onError: (error: unknown) => void;
}

const LOST = new Error('The job has been cancelled, or given to another worker.');
const STOPPING = new Error('The worker is stopping.');
const MAX_RESENT = 200;

export class Worker {
  /** Each job that this worker has ended, for metrics and logs. */
  readonly observers = new Set<(job: Job, status: Job['status'], ms: number) => void>();
  readonly #running = new Map<AbortController, Promise<void>>();
  readonly #timers: NodeJS.Timeout[] = [];
  readonly #chores = new Map<Chore, Promise<unknown>>();
  #isStopping = false;

  constructor(
    private readonly store: TeamStore,
    private readonly queue: Queue,
    private readonly options: WorkerOptions,
  ) {}

  async start(): Promise<void> {
    const { concurrency, chores, leaseMs, onError } = this.options;
    await this.queue.work(concurrency, (id) => this.#take(id).catch(onError));
    for (const chore of [{ everyMs: leaseMs / 3, run: () => this.#resend() }, ...chores]) {
      const run = (): void => {
        if (!this.#chores.has(chore))
          this.#chores.set(
            chore,
            chore
              .run()
              .catch(onError)
              .finally(() => this.#chores.delete(chore)),
          );
      };
      run();
      this.#timers.push(setInterval(run, chore.everyMs));
    }
  }

  /** Running jobs are handed back for another worker. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    for (const timer of this.#timers) clearInterval(timer);
    for (const controller of this.#running.keys()) controller.abort(STOPPING);
    await Promise.allSettled([...this.#running.values(), ...this.#chores.values()]);
  }

  async #resend(repoId?: string): Promise<void> {
    for (const { id } of await openJobs(this.store, MAX_RESENT, repoId))
      if (!this.#isStopping) await this.queue.send(id);
  }

  async #take(id: string): Promise<void> {
    if (this.#isStopping) return;
    const controller = new AbortController();
    const done = claimJob(this.store, id, this.options.leaseMs).then((job) => job && this.#run(job, controller));
    this.#running.set(controller, done);
    await done.finally(() => this.#running.delete(controller));
  }

  async #run(job: Job, controller: AbortController): Promise<void> {
    const [{ handlers, leaseMs, onError }, { signal }, began] = [this.options, controller, performance.now()];
    const update = (changes: Partial<Job>): Promise<boolean> =>
      this.store.write(null, (db) => updateHeld(db, job, changes));
    const renew = async (): Promise<void> => {
      if (!(await update({ held_until: now(leaseMs) }))) controller.abort(LOST);
    };
    const renewal = setInterval(() => void renew().catch(onError), leaseMs / 4);
    const doneWith = (result: unknown): Partial<Job> => ({
      status: 'done',
      result: JSON.stringify(result ?? null),
      finished_at: now(),
    });
    const finish = async (db: TeamQueries, result: unknown): Promise<void> => {
      if (!(await updateHeld(db, job, doneWith(result)))) throw LOST;
    };
    let changes: Partial<Job>;
    try {
      const handler = handlers.get(job.kind);
      if (!handler) throw new InputError('unknown_job', `This release has no job of the kind ${job.kind}.`);
      signal.throwIfAborted();
      changes = doneWith(await handler({ job, signal, finish }));
    } catch (error) {
      changes = this.#changesAfter(signal.aborted ? signal.reason : error, job);
    } finally {
      clearInterval(renewal);
    }
    await update(changes);
    for (const observe of this.observers) observe(job, changes.status ?? 'done', performance.now() - began);
    // Another job may have been waiting for this one's repository.
    await this.#resend(job.repo_id);
  }

  #changesAfter(error: unknown, { attempts }: Job): Partial<Job> {
    if (error === LOST) return { status: 'cancelled' };
    // Neither is the job's fault.
    if (error === STOPPING || (error instanceof InputError && error.code === 'records_unavailable'))
      return { status: 'queued', attempts: attempts - 1 };
    // A problem of the store names its place.
    const isTold = error instanceof InputError && !error.code.startsWith('records_');
    if (!isTold) this.options.onError(error);
    const message = isTold ? error.message : "It failed unexpectedly; the worker's log says why.";
    return { status: 'failed', error: withoutServerPaths(message, this.options.folders ?? []), finished_at: now() };
  }
}
