/**
 * What a report says, in the graph's terms.
 *
 * Invariant: lines become symbols once, when the report is first seen, and only in files that have not changed since
 * it was written. So a later edit makes a figure stale, and never moves it to another function.
 */
import { realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { Entry } from '../../indexer/entry.js';
import { pathWithin } from '../../workspace/paths.js';
import { readText } from '../../workspace/source-text.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { codeStateOf, isNewer } from './code-state.js';
import { mergeCoverage, readCoverage, type CoverageReport, type FileCoverage } from './formats/coverage.js';
import { readJunit, type TestCase } from './formats/junit.js';
import { MalformedReport } from './formats/malformed.js';
import { countsByFunction, fits, type Counts } from './function-counts.js';
import { outcomesOf, type TestOutcome } from './outcomes.js';
import type { ReportFile } from './places.js';
import { ReportPaths, type ReportPlace } from './report-paths.js';
import { TestSymbols } from './test-symbols.js';

export type MeasuredFile =
  /** The hash of the text that was measured, and the counts by what follows the path in a symbol's id. */
  | { readonly hash: string; readonly functions: Readonly<Record<string, Counts>> }
  /** The text that was measured is not known. */
  | { readonly lost: 'changed' | 'mismatched' };

export interface CoverageReading {
  readonly kind: 'coverage';
  readonly unit: CoverageReport['unit'];
  readonly files: Readonly<Record<string, MeasuredFile>>;
  /** How many of its paths are no file of the graph. */
  readonly unmapped: number;
}

export interface RunReading {
  readonly kind: 'junit';
  /** The same for the same content in the same package. */
  readonly id: string;
  /** The state of the code that it ran on. Null when the code had changed before the report was seen. */
  readonly code: string | null;
  readonly tests: readonly TestOutcome[];
  /** How many of the tests are not in the graph. */
  readonly unmapped: number;
}

export interface FailedReading {
  readonly kind: 'failed';
  readonly cause: string;
  readonly isForeign: boolean;
}

/** Plain JSON. */
export type Reading = CoverageReading | RunReading | FailedReading;

const MAX_REPORT_MEBIBYTES = 64;
// Starting a runner and writing its reports is not in the suites' own times.
const RUN_OVERHEAD_MS = 10_000;

/** Throws `MalformedReport`. */
export function textOfReport(root: string, { path, stats, isGiven }: ReportFile): string {
  let file: string;
  try {
    file = realpathSync.native(resolve(root, path));
  } catch {
    throw new MalformedReport('cannot be read');
  }
  if (!isGiven && pathWithin(root, file) === undefined) throw new MalformedReport('is a link out of the root');
  if (!stats.isFile()) throw new MalformedReport('is not a regular file');
  if (stats.size > MAX_REPORT_MEBIBYTES * 2 ** 20)
    throw new MalformedReport(`is larger than ${MAX_REPORT_MEBIBYTES} MiB`);
  const text = readText(dirname(file), basename(file));
  if (text === undefined) throw new MalformedReport('cannot be read as text');
  if (text.trim() === '') throw new MalformedReport('is empty');
  return text;
}

/** `hasChanged` tells whether a file may differ from the one that was measured. */
export function coverageReading(
  project: Project,
  snapshot: Snapshot,
  report: ReportPlace,
  text: string,
  hasChanged: (path: string, entry: Entry) => boolean,
): CoverageReading {
  const { unit, files: spelled } = readCoverage(text);
  const paths = new ReportPaths(project, snapshot, report).map(spelled.keys());
  const byPath = new Map<string, FileCoverage>();
  for (const [spelling, coverage] of spelled) {
    const path = paths.get(spelling);
    if (path === undefined) continue;
    const known = byPath.get(path);
    if (known) mergeCoverage(known, coverage);
    else byPath.set(path, coverage);
  }
  const measure = (path: string, coverage: FileCoverage): MeasuredFile => {
    const [entry, symbols] = [project.view().entries.get(path), snapshot.symbolsIn(path)];
    const hash = entry?.info?.hash;
    if (!entry || !hash || hash !== symbols[0]?.file.hash || hasChanged(path, entry)) return { lost: 'changed' };
    if (!fits(symbols, coverage, unit)) return { lost: 'mismatched' };
    const counts = Array.from(
      countsByFunction(symbols, coverage, unit),
      ([{ id }, own]) => [id.slice(path.length), own] as const,
    );
    return { hash, functions: Object.fromEntries(counts) };
  };
  const files = Object.fromEntries(Array.from(byPath, ([path, coverage]) => [path, measure(path, coverage)]));
  return { kind: 'coverage', unit, files, unmapped: spelled.size - paths.size };
}

export function testsReading(
  project: Project,
  snapshot: Snapshot,
  report: ReportPlace,
  cases: readonly TestCase[],
): Pick<RunReading, 'tests' | 'unmapped'> {
  const symbols = new TestSymbols(snapshot, new ReportPaths(project, snapshot, report), report.folder, cases);
  const tests = outcomesOf(cases, (testCase) => symbols.find(testCase));
  return { tests, unmapped: tests.filter(({ test }) => !snapshot.symbolWithId(test)).length };
}

function runReading(project: Project, snapshot: Snapshot, report: ReportFile, text: string): RunReading {
  const { cases, startedAt, seconds } = readJunit(text);
  // An edit during the run came too late for it. A start that does not fit the file's time is by another clock.
  const { mtimeMs: writtenAt, ctimeMs } = report.stats;
  const isStartSound = startedAt !== undefined && writtenAt - startedAt < seconds * 1000 + RUN_OVERHEAD_MS;
  const mtimeMs = isStartSound ? Math.min(startedAt, writtenAt) : writtenAt;
  const state = codeStateOf(project);
  return {
    kind: 'junit',
    id: sha256Of(`${report.folder}\0${text.trim()}`, 32),
    code: isNewer(state, { mtimeMs, ctimeMs }) ? null : state.id,
    ...testsReading(project, snapshot, report, cases),
  };
}

/** `snapshot` is the working tree's. */
export function readReport(project: Project, snapshot: Snapshot, report: ReportFile): Reading {
  try {
    const text = textOfReport(project.root, report);
    if (report.kind === 'junit') return runReading(project, snapshot, report, text);
    return coverageReading(project, snapshot, report, text, (_, entry) => isNewer(entry, report.stats));
  } catch (error) {
    if (error instanceof MalformedReport) return { kind: 'failed', cause: error.message, isForeign: error.isForeign };
    throw error;
  }
}
