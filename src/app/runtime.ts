/** A summary of all that was measured in a repository. */
import { isFunction } from '../analysis/runtime/function-counts.js';
import { insistOnReading } from '../analysis/runtime/load.js';
import { isStaleRun, type Measurements, type ReadReport } from '../analysis/runtime/measurements.js';
import { allMeasurements, type GivenReports } from '../analysis/runtime/runs.js';
import { compareText, type CodeSymbol } from '../graph/model.js';
import type { Snapshot } from '../graph/snapshot.js';
import type { Row } from '../toolkit/report.js';
import type { ToolContext } from '../toolkit/tool.js';
import { counted } from '../toolkit/wording.js';
import { isFailing, isFlaky, problemNotices, symbolPlace, timeOf, troubleRow } from '../toolsets/core/measured/rows.js';
import type { Answer } from './types.js';

const MAX_ROWS_SHOWN = 20;
export const NO_REPORTS =
  'No report found. Have the tests write cover.out, coverage/lcov.info or junit.xml, or pass --coverage or --junit.';

function reportRow({ project, snapshot }: ToolContext, { report, reading }: ReadReport): Row & { isStale: boolean } {
  const row = (summary: string, unmapped: number, isStale: boolean, counts: object): Row & { isStale: boolean } => ({
    text: `  ${report.path}  ${timeOf(report)}  ${summary}${unmapped > 0 ? `; ${unmapped} not in the graph` : ''}${isStale ? ' [stale]' : ''}`,
    data: { path: report.path, kind: report.kind, at: timeOf(report), ...counts, unmapped, stale: isStale },
    isStale,
  });
  if (reading.kind === 'junit') {
    const counts = { passed: 0, failed: 0, flaky: 0, skipped: 0 };
    for (const { outcome } of reading.tests) counts[outcome]++;
    const parts = Object.entries(counts).flatMap(([outcome, count]) => (count > 0 ? `${count} ${outcome}` : []));
    const summary = [counted(reading.tests.length, 'test'), ...parts].join(', ');
    const isStale = isStaleRun(project, report, reading);
    return row(summary, reading.unmapped, isStale, { tests: reading.tests.length, ...counts });
  }
  const { files, unmapped } = reading.kind === 'coverage' ? reading : { files: {}, unmapped: 0 };
  const isStale =
    report.upload?.isOfAnother ||
    Object.entries(files).some(([path, file]) => 'lost' in file || file.hash !== snapshot.files.get(path)?.info.hash);
  const count = Object.keys(files).length;
  return row(`coverage of ${counted(count, 'file')}`, unmapped, isStale, { files: count });
}

/** Of named functions outside tests. A file that has changed is not counted. */
function functionTotals(
  snapshot: Snapshot,
  measurements: Measurements,
): { measured: number; unrun: CodeSymbol[]; staleFiles: string[] } {
  const paths = new Set(
    measurements.reports.flatMap(({ reading }) => (reading.kind === 'coverage' ? Object.keys(reading.files) : [])),
  );
  const [unrun, staleFiles] = [[] as CodeSymbol[], new Set<string>()];
  let measured = 0;
  for (const symbol of [...paths].sort(compareText).flatMap((path) => snapshot.symbolsIn(path))) {
    if (!isFunction(symbol) || symbol.isTest || symbol.visibility === 'local') continue;
    const coverage = measurements.coverageOf(snapshot, symbol);
    const hasChanged = coverage?.stale !== undefined && coverage.stale !== 'other_commit';
    if (hasChanged) staleFiles.add(symbol.file.path);
    if (hasChanged || !coverage?.counts) continue;
    measured++;
    if (coverage.counts.covered === 0) unrun.push(symbol);
  }
  return { measured, unrun, staleFiles: [...staleFiles] };
}

function listed(heading: string, rows: readonly Pick<Row, 'text'>[]): string[] {
  const rest = rows.length - MAX_ROWS_SHOWN;
  return [
    `${heading}: ${rows.length}`,
    ...rows.slice(0, MAX_ROWS_SHOWN).map(({ text }) => text),
    ...(rest > 0 ? [`  and ${rest} more (--json lists all)`] : []),
  ];
}

/** Throws `InputError` for any report that cannot be read. */
export async function summarizeRuns(context: ToolContext, given: GivenReports = {}): Promise<Answer> {
  const measurements = await allMeasurements(context, given);
  insistOnReading(measurements.reports);
  return summaryOf(context, measurements);
}

export function summaryOf(context: ToolContext, measurements: Measurements): Answer {
  const { snapshot } = context;
  const reports = measurements.reports.map((each) => reportRow(context, each));
  const { measured, unrun, staleFiles } = functionTotals(snapshot, measurements);
  const neverRun = unrun.map(symbolPlace).map(({ text, data }) => ({ text: `  ${text}`, data }));
  const troubles = measurements
    .troubles()
    .map((trouble) => ({ ...trouble, symbol: snapshot.symbolWithId(trouble.test) }));
  const [failed, flaky] = [troubles.filter(isFailing).map(troubleRow), troubles.filter(isFlaky).map(troubleRow)];
  const { runCount } = measurements.history;
  const notes = problemNotices(measurements).map(({ note }) => note);
  const has = (kind: string): boolean => measurements.reports.some(({ report }) => report.kind === kind);
  const lines = [
    ...(reports.length > 0 ? listed('reports', reports) : [NO_REPORTS]),
    ...(has('coverage') ? [`functions measured: ${measured}`, ...listed('never executed', neverRun)] : []),
    ...(staleFiles.length > 0
      ? listed(
          'stale files, not counted',
          staleFiles.map((path) => ({ text: `  ${path}` })),
        )
      : []),
    ...(has('junit') ? listed('failed tests', failed) : []),
    ...(has('junit') || runCount > 0 ? [...listed('flaky tests', flaky), `runs recorded: ${runCount}`] : []),
    ...notes.map((note) => `note: ${note}`),
  ];
  const dataOf = (rows: readonly Row[]): unknown[] => rows.map(({ data }) => data);
  return {
    text: lines.join('\n'),
    data: {
      reports: dataOf(reports),
      functions_measured: measured,
      never_executed: dataOf(neverRun),
      failed_tests: dataOf(failed),
      flaky_tests: dataOf(flaky),
      runs_recorded: runCount,
      stale: reports.some(({ isStale }) => isStale),
      stale_files: staleFiles,
      notes,
    },
  };
}
