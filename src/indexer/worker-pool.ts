/** Runs extraction on worker threads. A worker that crashes or hangs costs the one file that it was on. */
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { assetPath } from '../languages/shared/asset-path.js';
import type { ExtractionJob, ExtractionResult } from './extraction.js';

// Each worker holds its own parsers and heap, and past this many the main thread is the bottleneck.
const MAX_WORKERS = 8;
// A worker holds a few jobs, so that it never waits while the main thread is busy.
const JOBS_A_WORKER = 8;
// The largest file that is indexed parses in a few seconds.
const JOB_TIMEOUT_MS = 60_000;
const STACK_MEGABYTES = 32;

interface Task {
  readonly job: ExtractionJob;
  readonly resolve: (result: ExtractionResult) => void;
}

interface Slot {
  readonly worker: Worker;
  readonly tasks: Task[];
  readonly timer: NodeJS.Timeout;
}

export class WorkerPool {
  readonly #size = Math.min(availableParallelism(), MAX_WORKERS);
  readonly #slots = new Set<Slot>();
  readonly #waiting: Task[] = [];

  /** How many jobs keep every worker busy. */
  get capacity(): number {
    return this.#size * JOBS_A_WORKER;
  }

  run(job: ExtractionJob): Promise<ExtractionResult> {
    return new Promise((resolve) => {
      this.#waiting.push({ job, resolve });
      this.#dispatch();
    });
  }

  close(): void {
    for (const slot of this.#slots) this.#retire(slot);
  }

  #dispatch(): void {
    for (let task = this.#waiting.shift(); task; task = this.#waiting.shift()) {
      const [leastBusy] = [...this.#slots].sort((a, b) => a.tasks.length - b.tasks.length);
      const slot =
        leastBusy && (leastBusy.tasks.length === 0 || this.#slots.size >= this.#size) ? leastBusy : this.#start();
      if (slot.tasks.length === 0) slot.timer.refresh();
      slot.tasks.push(task);
      slot.worker.postMessage(task.job);
    }
  }

  #start(): Slot {
    // The host's own flags, such as `--input-type` or a loader, do not apply to this script.
    const worker = new Worker(assetPath('extraction-worker.js'), {
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    });
    const timer = setTimeout(
      () => slot.tasks.length > 0 && this.#fail(slot, 'the parser did not finish'),
      JOB_TIMEOUT_MS,
    );
    const slot: Slot = { worker, tasks: [], timer };
    worker.on('message', (result: ExtractionResult) => {
      timer.refresh();
      slot.tasks.shift()?.resolve(result);
    });
    worker.on('error', (error) => this.#fail(slot, error.message));
    worker.on('exit', () => this.#fail(slot, 'the parser stopped'));
    this.#slots.add(slot);
    return slot;
  }

  #fail(slot: Slot, failure: string): void {
    if (!this.#slots.has(slot)) return;
    this.#retire(slot);
    const [current, ...untouched] = slot.tasks.splice(0);
    current?.resolve({ failure });
    this.#waiting.push(...untouched);
    this.#dispatch();
  }

  #retire(slot: Slot): void {
    this.#slots.delete(slot);
    clearTimeout(slot.timer);
    void slot.worker.terminate();
  }
}
