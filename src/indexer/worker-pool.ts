/**
 * Runs extraction on worker threads, for every indexer of the process. A parser that throws, hangs or runs out of
 * memory costs the one file that it was on. Idle workers keep no process alive.
 */
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../languages/common/asset-path.js';
import type { ExtractionJob, ExtractionResult } from './extraction.js';

// Each worker holds its own parsers and heap, and past this many the main thread is the bottleneck.
const MAX_WORKERS = 8;
// A worker holds a few jobs, so that it never waits while the main thread is busy.
const JOBS_A_WORKER = 8;
// Starting a worker takes about as long as parsing this much, so a smaller backlog waits for a warm one.
const CHARACTERS_WORTH_A_WORKER = 200_000;
// A worker that has parsed this much in one update holds a heap that is not worth keeping for the next edit.
const CHARACTERS_BEFORE_RETIRING = 2_000_000;
// The largest file that is indexed parses in a few seconds.
const JOB_TIMEOUT_MS = 60_000;
const IDLE_TIMEOUT_MS = 300_000;
// Only the pages that are touched take memory. The native parser's limit on nesting is set against this size.
const STACK_MEGABYTES = 256;
// A file's tree dies young, as long as it fits here.
const YOUNG_MEGABYTES = 96;
// Over thousands of edits a young generation grows to its limit, and stays there.
const YOUNG_MEGABYTES_FOR_EDITS = 12;

interface Task<Job, Result> {
  readonly job: Job;
  readonly resolve: (result: Result | { readonly failure: string }) => void;
}

interface Slot<Job, Result> {
  readonly worker: Worker;
  readonly tasks: Task<Job, Result>[];
  /** Characters: those waiting, those given since it was last idle, and those parsed since the last `shrink`. */
  backlog: number;
  streak: number;
  parsed: number;
  timer: NodeJS.Timeout | undefined;
}

export class WorkerPool<Job extends { readonly text: string }, Result> {
  readonly #size = Math.min(availableParallelism(), MAX_WORKERS);
  readonly #slots = new Set<Slot<Job, Result>>();

  /** `script` is the bundled worker, which answers its jobs in their order. */
  constructor(private readonly script: string) {}

  /** Whether a worker that starts now is for single edits, and so may live as long as the server. */
  isForEdits = false;

  /** How many jobs keep every worker busy. */
  get capacity(): number {
    return this.#size * JOBS_A_WORKER;
  }

  run(job: Job): Promise<Result | { readonly failure: string }> {
    return new Promise((resolve) => this.#dispatch({ job, resolve }));
  }

  /** Ends all idle workers but one. */
  keepOne(): void {
    for (const slot of this.#idle().slice(1)) this.#retire(slot);
  }

  /** Ends the idle workers that have grown. Edits alone end none, since each new thread leaves memory with the allocator. */
  shrink(): void {
    for (const slot of this.#idle()) {
      if (slot.parsed >= CHARACTERS_BEFORE_RETIRING) this.#retire(slot);
      slot.parsed = 0;
    }
  }

  #idle(): Slot<Job, Result>[] {
    return [...this.#slots].filter((slot) => slot.tasks.length === 0);
  }

  #dispatch(task: Task<Job, Result>): void {
    const [leastBusy] = [...this.#slots].sort((a, b) => a.backlog - b.backlog);
    const isBehind = (slot: Slot<Job, Result>): boolean => slot.streak > CHARACTERS_WORTH_A_WORKER;
    const slot = leastBusy && (this.#slots.size >= this.#size || !isBehind(leastBusy)) ? leastBusy : this.#start();
    slot.backlog += task.job.text.length + 1;
    slot.streak += task.job.text.length;
    if (slot.tasks.push(task) === 1) this.#watch(slot);
    slot.worker.postMessage(task.job);
  }

  #start(): Slot<Job, Result> {
    // The host's own flags, such as `--input-type` or a loader, do not apply to this script.
    const worker = new Worker(assetPath(this.script), {
      execArgv: [],
      resourceLimits: {
        stackSizeMb: STACK_MEGABYTES,
        maxYoungGenerationSizeMb: this.isForEdits ? YOUNG_MEGABYTES_FOR_EDITS : YOUNG_MEGABYTES,
      },
    });
    const slot: Slot<Job, Result> = { worker, tasks: [], backlog: 0, streak: 0, parsed: 0, timer: undefined };
    worker.on('message', (result: Result) => {
      const task = slot.tasks.shift();
      if (!task) return;
      slot.backlog -= task.job.text.length + 1;
      slot.parsed += task.job.text.length;
      if (slot.tasks.length === 0) slot.streak = 0;
      this.#watch(slot);
      task.resolve(result);
    });
    worker.on('error', (error) => this.#fail(slot, error.message));
    worker.on('exit', () => this.#fail(slot, 'the parser stopped'));
    this.#slots.add(slot);
    return slot;
  }

  /** Starts the clock for the worker's next job, or for its idleness. */
  #watch(slot: Slot<Job, Result>): void {
    const isBusy = slot.tasks.length > 0;
    clearTimeout(slot.timer);
    slot.timer = setTimeout(
      () => this.#fail(slot, 'the parser did not finish'),
      isBusy ? JOB_TIMEOUT_MS : IDLE_TIMEOUT_MS,
    ).unref();
    if (isBusy) slot.worker.ref();
    else slot.worker.unref();
  }

  #fail(slot: Slot<Job, Result>, failure: string): void {
    if (!this.#slots.has(slot)) return;
    this.#retire(slot);
    const [current, ...untouched] = slot.tasks.splice(0);
    current?.resolve({ failure });
    for (const task of untouched) this.#dispatch(task);
  }

  #retire(slot: Slot<Job, Result>): void {
    this.#slots.delete(slot);
    clearTimeout(slot.timer);
    void slot.worker.terminate();
  }
}

export const workerPool = new WorkerPool<ExtractionJob, ExtractionResult>('extraction-worker.js');
