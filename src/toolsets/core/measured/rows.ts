/** How measured coverage and test results appear in an answer. */
import type { Flakiness } from '../../../analysis/runtime/flakiness.js';
import type { Coverage, Measurements, Trouble } from '../../../analysis/runtime/measurements.js';
import { MAX_REPORTS_A_PACKAGE, type KnownReport } from '../../../analysis/runtime/places.js';
import type { CodeSymbol } from '../../../graph/model.js';
import type { Data, Notice, Row } from '../../../toolkit/report.js';
import { labelOf } from '../../../toolkit/rows/symbol-rows.js';
import { counted, someOf } from '../../../toolkit/wording.js';

const MAX_PROBLEMS_NAMED = 3;
const STALE_WORDING = {
  changed: 'the file has changed since',
  mismatched: 'it measured another version of the file',
  other_commit: 'the graph is of another commit',
};

/** The commit that an upload measured, and the time of any other report. */
export function timeOf({ stats, upload }: KnownReport): string {
  return upload?.commit.slice(0, 12) ?? stats.mtime.toISOString().replace(/\.\d+Z$/, 'Z');
}

/** 0 and 100 are kept for none and all. */
export function percentOf(covered: number, total: number): number {
  if (covered === 0 || covered === total) return covered === 0 ? 0 : 100;
  return Math.min(Math.max(Math.round((100 * covered) / total), 1), 99);
}

export function coverageText({ counts }: Coverage): string {
  if (!counts) return 'not known';
  const { covered, total, unit } = counts;
  return `${covered} of ${counted(total, unit)} covered (${percentOf(covered, total)}%)`;
}

export function coverageData(coverage: Coverage): Data {
  const { counts, report, stale } = coverage;
  return {
    text: coverageText(coverage),
    ...(counts && { percent: percentOf(counts.covered, counts.total) }),
    at: report.upload?.commit ?? timeOf(report),
    stale: stale !== undefined,
    report: report.path,
  };
}

export function coverageLine(coverage: Coverage): string {
  const { report, stale } = coverage;
  const warning = stale ? ` [stale: ${STALE_WORDING[stale]}]` : '';
  return `measured: ${coverageText(coverage)}, in ${report.path} of ${timeOf(report)}${warning}`;
}

function flakinessText({ reason, runs, failedRuns }: Flakiness): string {
  const how = {
    same_code: 'passed and failed on the same code',
    retry: 'has passed only on a retry',
    switching: 'keeps switching between passing and failing',
  }[reason];
  return `flaky across runs: ${how} (failed in ${failedRuns} of ${counted(runs, 'run')})`;
}

export function isFailing({ last }: Trouble): boolean {
  return last?.outcome === 'failed';
}

export function isFlaky({ last, flakiness }: Trouble): boolean {
  return last?.outcome === 'flaky' || flakiness !== undefined;
}

export function runNoteOf({ last, flakiness }: Trouble): string {
  const notes: string[] = [];
  if (last) {
    const share = last.cases > 1 && last.failedCases > 0 ? ` (${last.failedCases} of ${last.cases} cases)` : '';
    const note =
      last.outcome === 'failed' ? `failing in the last run${share}` : 'flaky: failed and passed in the last run';
    notes.push(last.isStale ? `${note} [stale: the code has changed since]` : note);
  }
  // The records hold the last run too, and one retry there is no second finding.
  const isToldAlready = last?.outcome === 'flaky' && flakiness?.failedRuns === 1;
  if (flakiness && !isToldAlready) notes.push(flakinessText(flakiness));
  return notes.join('; ');
}

export function symbolPlace(symbol: CodeSymbol): { text: string; data: Data } {
  const { id, file, line } = symbol;
  const text = symbol.kind === 'module' ? file.path : `${labelOf(symbol)}  ${file.path}:${line}`;
  return { text, data: { id, file: file.path, line } };
}

export function troubleRow(trouble: Trouble & { readonly symbol?: CodeSymbol | undefined }): Row {
  const { symbol, test, last } = trouble;
  const place = symbol ? symbolPlace(symbol) : { text: `${test} [not in the graph]`, data: { name: test } };
  const note = runNoteOf(trouble);
  return {
    text: `  ${place.text}: ${note}`,
    data: { ...place.data, run_note: note, ...(last?.isStale && { stale: true }) },
  };
}

/** What kept a report or the history out of the answer. */
export function problemNotices({ reports, omittedReports, history }: Measurements): Notice[] {
  const unread = reports.flatMap(({ report, reading }) => {
    if (reading.kind === 'failed') return `${report.path} ${reading.cause}`;
    const isAstray = reading.kind === 'coverage' && reading.unmapped > 0 && Object.keys(reading.files).length === 0;
    return isAstray ? `${report.path} names no indexed file` : [];
  });
  const notes = [
    unread.length > 0 && `${counted(unread.length, 'report')} not used: ${someOf(unread, MAX_PROBLEMS_NAMED)}`,
    omittedReports > 0 &&
      `${counted(omittedReports, 'older report')} not read; only a package's newest ${MAX_REPORTS_A_PACKAGE} are`,
    history.problem !== undefined && `earlier test runs are left out: ${history.problem}`,
  ];
  return notes.filter((note) => note !== false).map((note) => ({ note }));
}
