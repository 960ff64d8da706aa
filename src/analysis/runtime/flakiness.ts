/** Tells from a test's outcomes over several runs whether it is flaky. */
import { groupedBy } from '../../facts/grouping.js';
import type { StoredOutcome, TestRun } from '../../records/test-runs.js';

export interface PastOutcome extends Pick<StoredOutcome, 'outcome' | 'selection'> {
  readonly code: string | null;
}

export interface Flakiness {
  readonly reason: 'same_code' | 'retry' | 'switching';
  /** The runs that it took part in, and those of them in which it failed at least once. */
  readonly runs: number;
  readonly failedRuns: number;
}

// Writing a failing test, mending it, breaking it and mending it again is three switches, and ordinary work.
const MIN_SWITCHES = 4;

/** `outcomes` has the oldest first. */
export function flakinessOf(outcomes: readonly PastOutcome[]): Flakiness | undefined {
  const counts = { runs: outcomes.length, failedRuns: outcomes.filter(({ outcome }) => outcome !== 'passed').length };
  const failedOn = new Map<string, boolean>();
  const lastOf = new Map<number, boolean>();
  let switches = 0;
  for (const { outcome, code, selection } of outcomes) {
    const hasFailed = outcome === 'failed';
    const state = `${code} ${selection}`;
    const before = failedOn.get(state);
    if (before === !hasFailed) return { reason: 'same_code', ...counts };
    // Going back to earlier code and getting its outcome again shows a test to be steady.
    if (before === undefined && lastOf.get(selection) === !hasFailed) switches++;
    if (code !== null) failedOn.set(state, hasFailed);
    lastOf.set(selection, hasFailed);
  }
  if (switches >= MIN_SWITCHES) return { reason: 'switching', ...counts };
  return outcomes.some(({ outcome }) => outcome === 'flaky') ? { reason: 'retry', ...counts } : undefined;
}

/** By test. `runs` has the oldest first. */
export function flakyAmong(
  runs: readonly TestRun[],
  outcomes: readonly (StoredOutcome & { readonly run_id: string })[],
): Map<string, Flakiness> {
  const flaky = new Map<string, Flakiness>();
  for (const [test, own] of groupedBy(outcomes, (row) => row.test)) {
    const flakiness = flakinessOf(
      runs.flatMap(({ id, code }) => own.filter(({ run_id }) => run_id === id).map((row) => ({ ...row, code }))),
    );
    if (flakiness) flaky.set(test, flakiness);
  }
  return flaky;
}
