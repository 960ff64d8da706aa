/**
 * A project's git history: read in the background, kept on disk, and brought up to date when HEAD moves.
 *
 * Invariant: a history holds only what leads to the present HEAD, and is the same object for as long as that stays.
 */
import type { Project } from '../../indexer/derived/project.js';
import type { Progress, ProgressListener } from '../../indexer/progress.js';
import { GitError } from '../../workspace/git.js';
import { Checkout } from './checkout.js';
import { adoptChurn, churnOf } from './churn.js';
import { loadHistory, saveHistory } from './history-file.js';
import { commitsOf } from './lineage.js';
import type { Commit, History } from './model.js';
import { readLog, type Reading } from './reading.js';

export type { Commit, History } from './model.js';

const NONE: History = { state: 'none', isShallow: false, isCapped: false, isPartial: false, commits: [] };
const READING: History = { ...NONE, state: 'reading' };
const STORE_NAME = 'history';
// What made git fail can be put right without moving HEAD.
const RETRY_MS = 30_000;

function historyOf({ tip: { head, isShallow, isCapped, isPartial, missingObject }, log }: Reading): History {
  let commits: readonly Commit[] | undefined;
  return {
    state: 'complete',
    isShallow,
    isCapped,
    isPartial,
    missingObject,
    head,
    get commits() {
      return (commits ??= commitsOf(log().records.slice(0, log().reached)));
    },
  };
}

class HistoryKeeper {
  #checkout: Checkout | undefined;
  /** The latest that was read whole, whatever has happened since. */
  #read: { readonly reading: Reading; readonly history: History } | undefined;
  #settled: { readonly stamp: string; readonly history: History; readonly until: number } | undefined;
  #running: Promise<History> | undefined;
  #progress: Progress | undefined;
  #isUnsaved = false;
  readonly #listeners = new Set<ProgressListener>();

  constructor(private readonly project: Project) {
    const saved = loadHistory(project.storeFile(STORE_NAME));
    if (!saved) return;
    const history = historyOf(saved.reading);
    adoptChurn(history, saved.churn);
    this.#read = { reading: saved.reading, history };
    this.#settled = { stamp: saved.stamp, history, until: Infinity };
  }

  /** Undefined when git has to be asked. */
  known(): History | undefined {
    const checkout = (this.#checkout ??= Checkout.around(this.project.root, this.project.signal));
    if (!checkout) return NONE;
    const settled = this.#settled;
    if (settled?.stamp === checkout.stamp() && Date.now() < settled.until) return settled.history;
    return checkout.isUnborn() ? NONE : undefined;
  }

  /** The history if it is known, or else the reading of it. */
  current(): History | Promise<History> {
    const known = this.known();
    if (known || !this.#checkout) return known ?? NONE;
    return (this.#running ??= this.#catchUp(this.#checkout).finally(
      () => (this.#running = this.#progress = undefined),
    ));
  }

  async whole(report: ProgressListener): Promise<History> {
    const listener: ProgressListener = (progress) => report(progress);
    this.#listeners.add(listener);
    try {
      if (this.#progress) report(this.#progress);
      return await this.current();
    } finally {
      this.#listeners.delete(listener);
    }
  }

  save(): void {
    const [read, settled] = [this.#read, this.#settled];
    if (!this.#isUnsaved || !read || read.history !== settled?.history) return;
    this.#isUnsaved = false;
    const saved = { stamp: settled.stamp, reading: read.reading, churn: churnOf(read.history) };
    saveHistory(this.project.storeFile(STORE_NAME), saved);
  }

  async #catchUp(checkout: Checkout): Promise<History> {
    // Starting git takes milliseconds, so an answer that does not wait for it goes out first.
    await new Promise((resolve) => setImmediate(resolve));
    for (;;) {
      const stamp = checkout.stamp();
      const history = await this.#readOnce(checkout);
      // If HEAD moved meanwhile, there is no telling which of its values git saw.
      if (stamp !== checkout.stamp()) continue;
      this.#settled = { stamp, history, until: history.state === 'failed' ? Date.now() + RETRY_MS : Infinity };
      this.#isUnsaved = true;
      this.project.saveSoon();
      return history;
    }
  }

  async #readOnce(checkout: Checkout): Promise<History> {
    try {
      const reading = await readLog(checkout, this.#read?.reading, (progress) => {
        this.#progress = progress;
        for (const listener of this.#listeners) listener(progress);
      });
      if (!reading) return NONE;
      if (this.#read?.reading !== reading) this.#read = { reading, history: historyOf(reading) };
      return this.#read.history;
    } catch (error) {
      if (error instanceof GitError) return { ...NONE, state: 'failed', problem: error.message };
      throw error;
    }
  }
}

const createKeeper = (project: Project): HistoryKeeper => new HistoryKeeper(project);

/** What needs no git: the history in memory or on disk, or else the state `reading`. It starts nothing. */
export function historyAtHand(project: Project): History {
  return project.held(createKeeper).known() ?? READING;
}

/** Starts reading in the background if need be, and waits at most `graceMs` for it. */
export async function historySoFar(project: Project, graceMs = 0): Promise<History> {
  const current = project.held(createKeeper).current();
  if (!(current instanceof Promise)) return current;
  // Nobody may be left to hear that the project was closed.
  const finished = current.catch((error: unknown) => {
    if (project.signal.aborted) return READING;
    return { ...NONE, state: 'failed', problem: String(error) } satisfies History;
  });
  project.leaveRunning(finished);
  if (graceMs <= 0) return READING;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<History>((resolve) => (timer = setTimeout(resolve, graceMs, READING)));
  return Promise.race([finished, late]).finally(() => clearTimeout(timer));
}

/** Never in the state `reading`. Rejects if the project is closed first. */
export function wholeHistory(project: Project, report: ProgressListener): Promise<History> {
  return project.held(createKeeper).whole(report);
}
