/** Collects a checkout's reports for an upload. It needs no index. */
import { basename, isAbsolute } from 'node:path';
import { InputError } from '../../../workspace/input-error.js';
import { listFiles } from '../../../workspace/listing.js';
import { readCoverage } from '../formats/coverage.js';
import { readJunit } from '../formats/junit.js';
import { MalformedReport } from '../formats/malformed.js';
import { badReport, givenFile } from '../load.js';
import { findReportsAmong, hasTellingName, type ReportFile } from '../places.js';
import { textOfReport } from '../readings.js';
import type { GivenReports } from '../runs.js';
import { MAX_UPLOADED_REPORTS, type SentReport } from './model.js';

function sentFrom(root: string, report: ReportFile): SentReport[] {
  const { kind, path, isGiven } = report;
  // Other tools write files with such names too, and those must not leave the machine.
  const isDoubtful = !isGiven && !hasTellingName(report);
  try {
    const text = textOfReport(root, report);
    if (isDoubtful) (kind === 'junit' ? readJunit : readCoverage)(text);
    return [{ kind, path: isAbsolute(path) ? basename(path) : path, text }];
  } catch (error) {
    if (!(error instanceof MalformedReport)) throw error;
    if (isDoubtful && error.isForeign) return [];
    throw badReport(kind, path, error.message);
  }
}

export async function gatherReports(root: string, { coverage = [], junit = [] }: GivenReports): Promise<SentReport[]> {
  const given = [
    ...[...new Set(coverage)].map((path) => givenFile(root, 'coverage', path)),
    ...[...new Set(junit)].map((path) => givenFile(root, 'junit', path)),
  ];
  const { reports, omitted } =
    given.length > 0 ? { reports: given, omitted: 0 } : findReportsAmong(root, (await listFiles(root)).files);
  const sent = reports.flatMap((report) => sentFrom(root, report));
  if (sent.length + omitted > MAX_UPLOADED_REPORTS)
    throw new InputError(
      'too_many_reports',
      `There are ${sent.length + omitted} reports, and an upload takes ${MAX_UPLOADED_REPORTS}; merge them, or choose with --coverage and --junit.`,
    );
  return sent;
}
