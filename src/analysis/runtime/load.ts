/** Reads the reports that were found or given. */
import { statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { errorCodeOf, isMissing } from '../../workspace/system-error.js';
import { Measurements, type ReadReport } from './measurements.js';
import { hasTellingName, packagesAround, type FoundReports, type ReportFile, type ReportKind } from './places.js';
import { readingOf } from './reading-cache.js';
import { historyWith, NO_HISTORY } from './run-history.js';

export function badReport(kind: ReportKind, path: string, cause: string): InputError {
  const [noun, remedy] = kind === 'junit' ? ['test', 'JUnit XML'] : ['coverage', 'LCOV or a Go cover profile'];
  return new InputError('bad_report', `The ${noun} report ${path} ${cause}; have the tests write ${remedy} there.`);
}

/** A report that the user names may lie anywhere. */
export function givenReport(project: Project, kind: ReportKind, written: string): ReportFile {
  const file = givenFile(project.root, kind, written);
  return { ...file, folder: packagesAround(project, isAbsolute(file.path) ? [] : [file.path]).at(-1) ?? '' };
}

/** As if it were of the root's package. */
export function givenFile(root: string, kind: ReportKind, written: string): ReportFile {
  const absolute = resolve(root, written);
  const path = pathWithin(root, absolute) || absolute;
  try {
    return { kind, path, folder: '', isGiven: true, stats: statSync(absolute) };
  } catch (error) {
    throw badReport(kind, path, isMissing(error) ? 'does not exist' : `cannot be read (${errorCodeOf(error)})`);
  }
}

/** Throws for the first report that could not be read. */
export function insistOnReading(reports: readonly ReadReport[]): void {
  for (const { report, reading } of reports)
    if (reading.kind === 'failed') throw badReport(report.kind, report.path, reading.cause);
}

export async function loadReports(
  project: Project,
  snapshot: Snapshot,
  { reports, omitted }: FoundReports,
  packages: readonly string[],
  { needsHistory = false } = {},
): Promise<Measurements> {
  const read: (ReadReport & { report: ReportFile })[] = [];
  for (const report of reports) {
    const reading = await readingOf(project, snapshot, report);
    // Other tools write files with such names too.
    const isUnrelated = reading.kind === 'failed' && reading.isForeign && !report.isGiven && !hasTellingName(report);
    if (!isUnrelated) read.push({ report, reading });
  }
  insistOnReading(read.filter(({ report }) => report.isGiven));
  const runs = read.flatMap(({ report, reading }) => (reading.kind === 'junit' ? { report, reading } : []));
  const history = needsHistory || runs.length > 0 ? await historyWith(project, runs, packages) : NO_HISTORY;
  return new Measurements(project, read, omitted, history);
}
