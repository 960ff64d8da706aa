/** Records runs, and reads from the records which tests are flaky. Invariant: an unusable store costs only this. */
import { groupedBy } from '../../facts/grouping.js';
import type { Project } from '../../indexer/derived/project.js';
import { isRecordsProblem } from '../../records/problems.js';
import type { Work } from '../../records/store.js';
import { isNewRun, saveTestRun, testRunsOf, troubledOutcomes, type TestRun } from '../../records/test-runs.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { recordsOf } from '../records.js';
import { worktreeOf } from '../tenant.js';
import { flakyAmong, type Flakiness } from './flakiness.js';
import type { ReportFile } from './places.js';
import type { RunReading } from './readings.js';

export interface RunHistory {
  readonly runCount: number;
  readonly flaky: ReadonlyMap<string, Flakiness>;
  /** Why there is none. */
  readonly problem?: string;
}

export interface ReadRun {
  readonly report: ReportFile;
  readonly reading: RunReading;
}

export const NO_HISTORY: RunHistory = { runCount: 0, flaky: new Map() };

// The history is an extra, for which an answer should not wait as long as a user's own write would.
const PATIENCE_MS = 3000;
const LOCKED = new Error('another process keeps the records locked');

/** Only the wait for the lock is limited, so a large run is still saved on a slow machine. */
async function transaction<Result>(project: Project, mode: 'read' | 'write', work: Work<Result>): Promise<Result> {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(LOCKED), PATIENCE_MS);
  const started: Work<Result> = (db) => {
    clearTimeout(timer);
    return work(db);
  };
  try {
    return await recordsOf(project)[mode](started, { signal: waiting.signal });
  } finally {
    clearTimeout(timer);
  }
}

const createVerdicts = (): Map<string, { runIds: string; flaky: ReadonlyMap<string, Flakiness> }> => new Map();

/** `runs` are one package's. */
async function flakyIn(
  project: Project,
  folder: string,
  runs: readonly TestRun[],
): Promise<ReadonlyMap<string, Flakiness>> {
  const ids = runs.map(({ id }) => id);
  const verdicts = project.held(createVerdicts);
  const known = verdicts.get(folder);
  if (known?.runIds === ids.join()) return known.flaky;
  const rows = await transaction(project, 'read', (db) => troubledOutcomes(db, recordsOf(project).scope, ids));
  const flaky = flakyAmong(runs, rows);
  verdicts.set(folder, { runIds: ids.join(), flaky });
  return flaky;
}

async function recordAndRead(
  project: Project,
  current: readonly ReadRun[],
  packages: readonly string[],
): Promise<RunHistory> {
  const owner = { scope: recordsOf(project).scope, worktree: worktreeOf(project) };
  let runs = await transaction(project, 'read', (db) => testRunsOf(db, owner));
  const unsaved = current
    .map(({ report: { folder, stats }, reading: { id, code, tests } }) => {
      const ownId = sha256Of(`${worktreeOf(project)}\0${id}`, 32);
      return { run: { id: ownId, folder, ran_at: stats.mtime.toISOString(), code }, tests };
    })
    .filter(({ run }) => isNewRun(runs, run));
  if (unsaved.length > 0) {
    runs = await transaction(project, 'write', async (db) => {
      for (const { run, tests } of unsaved) {
        const ran = tests.flatMap(({ outcome, ...rest }) => (outcome === 'skipped' ? [] : { ...rest, outcome }));
        await saveTestRun(db, owner, run, ran);
      }
      return testRunsOf(db, owner);
    });
  }
  const wanted = new Set([...packages, ...current.map(({ report }) => report.folder)]);
  const relevant = runs.filter(({ folder }) => wanted.has(folder));
  const flaky = new Map<string, Flakiness>();
  for (const [folder, own] of groupedBy(relevant, (run) => run.folder))
    for (const [test, flakiness] of await flakyIn(project, folder, own)) flaky.set(test, flakiness);
  return { runCount: relevant.length, flaky };
}

/** Records those of `current` that are new, and gives the history of these packages. */
export async function historyWith(
  project: Project,
  current: readonly ReadRun[],
  packages: readonly string[],
): Promise<RunHistory> {
  try {
    return await recordAndRead(project, current, packages);
  } catch (error) {
    if (error === LOCKED) return { ...NO_HISTORY, problem: LOCKED.message };
    if (isRecordsProblem(error)) return { ...NO_HISTORY, problem: error.message };
    throw error;
  }
}
