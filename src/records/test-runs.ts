/** A test run is one report of test results. Invariant: only names and outcomes are kept, never a message or output. */
import { batchesOf } from './batches.js';
import type { Queries } from './tables.js';

export interface TestRun {
  readonly id: string;
  /** The package whose tests ran. */
  readonly folder: string;
  readonly ran_at: string;
  /** The state of the code that it ran on, where that is known. */
  readonly code: string | null;
}

export interface StoredOutcome {
  readonly test: string;
  readonly outcome: 'passed' | 'failed' | 'flaky';
  /** Stands for which of the test's subtests or parameters ran. */
  readonly selection: number;
}

/** Worktrees hold different code, so each has a history of its own. */
export interface TestRunOwner {
  readonly scope: string;
  readonly worktree: string;
}

export interface TestRunTables {
  /** `sequence` orders runs of the same time. */
  test_runs: TestRunOwner & TestRun & { sequence: number };
  test_outcomes: StoredOutcome & { scope: string; run_id: string };
}

export const RUNS_KEPT = 20;

/** The oldest first. */
export function testRunsOf(
  db: Queries,
  { scope, worktree }: TestRunOwner,
): Promise<(TestRun & { sequence: number })[]> {
  return db
    .selectFrom('test_runs')
    .select(['id', 'folder', 'ran_at', 'code', 'sequence'])
    .where('scope', '=', scope)
    .where('worktree', '=', worktree)
    .orderBy('ran_at')
    .orderBy('sequence')
    .execute();
}

/** Whether saving it would change anything: it is not there yet, and not older than all that its package keeps. */
export function isNewRun(runs: readonly TestRun[], run: TestRun): boolean {
  const oldest = runs.filter(({ folder }) => folder === run.folder).at(-RUNS_KEPT);
  return !runs.some(({ id }) => id === run.id) && (oldest === undefined || oldest.ran_at < run.ran_at);
}

/** Saving a run twice is harmless. Its package's oldest runs make room for it. */
export async function saveTestRun(
  db: Queries,
  owner: TestRunOwner,
  run: TestRun,
  outcomes: readonly StoredOutcome[],
): Promise<void> {
  const { scope } = owner;
  const runs = await testRunsOf(db, owner);
  if (!isNewRun(runs, run)) return;
  for (const { id } of runs.filter(({ folder }) => folder === run.folder).slice(0, 1 - RUNS_KEPT)) {
    await db.deleteFrom('test_outcomes').where('scope', '=', scope).where('run_id', '=', id).execute();
    await db.deleteFrom('test_runs').where('scope', '=', scope).where('id', '=', id).execute();
  }
  const sequence = runs.reduce((last, each) => Math.max(last, each.sequence), 0) + 1;
  await db
    .insertInto('test_runs')
    .values({ ...owner, ...run, sequence })
    .execute();
  for (const batch of batchesOf(outcomes)) {
    const rows = batch.map(({ test, outcome, selection }) => ({ scope, run_id: run.id, test, outcome, selection }));
    await db.insertInto('test_outcomes').values(rows).execute();
  }
}

/** Every outcome in these runs of the tests that did not pass in all of them, which are usually few. */
export function troubledOutcomes(
  db: Queries,
  scope: string,
  runIds: readonly string[],
): Promise<(StoredOutcome & { run_id: string })[]> {
  const inRuns = db.selectFrom('test_outcomes').where('scope', '=', scope).where('run_id', 'in', runIds);
  return inRuns
    .select(['run_id', 'test', 'outcome', 'selection'])
    .where('test', 'in', inRuns.select('test').where('outcome', '!=', 'passed'))
    .execute();
}
