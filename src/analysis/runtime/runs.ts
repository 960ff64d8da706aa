/**
 * The way in to measured runs.
 *
 * Invariant: with no report on disk, nothing is loaded or opened beyond a few stats. A team server reads no report
 * from its disk, not even one that is committed: it has only what the caller's organisation has uploaded.
 */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { tenantOf } from '../tenant.js';
import type { Measurements } from './measurements.js';
import { findReports, packagesAround } from './places.js';

/** Absolute, or relative to the root. With any, the usual places are not looked at. */
export interface GivenReports {
  readonly coverage?: readonly string[] | undefined;
  readonly junit?: readonly string[] | undefined;
}

/** `snapshot` is the working tree's. */
interface Worktree {
  readonly project: Project;
  readonly snapshot: Snapshot;
}

async function load(
  { project, snapshot }: Worktree,
  packages: readonly string[],
  { coverage = [], junit = [] }: GivenReports,
  needsHistory: boolean,
): Promise<Measurements> {
  const { givenReport, loadReports } = await import('./load.js');
  const reports = [
    ...[...new Set(coverage)].map((path) => givenReport(project, 'coverage', path)),
    ...[...new Set(junit)].map((path) => givenReport(project, 'junit', path)),
  ];
  const found = reports.length > 0 ? { reports, omitted: 0 } : findReports(project, packages);
  return loadReports(project, snapshot, found, packages, { needsHistory });
}

/**
 * What was measured in the packages around these files. Undefined when there is no report.
 * Throws `InputError` for a given report that cannot be read.
 */
export async function measurementsAround(
  worktree: Worktree,
  paths: Iterable<string>,
  given: GivenReports = {},
): Promise<Measurements | undefined> {
  const { project, snapshot } = worktree;
  const tenant = tenantOf(project);
  if (tenant)
    return (await import('./uploads/last-upload.js')).lastUploadOf(project, tenant).then((last) => last?.measurements);
  const packages = packagesAround(project, paths);
  if (given.coverage?.length || given.junit?.length) return load(worktree, packages, given, false);
  const found = findReports(project, packages);
  if (found.reports.length === 0) return undefined;
  return (await import('./load.js')).loadReports(project, snapshot, found, packages);
}

/** Of every package on this machine, with the recorded runs even if no report is left. */
export function allMeasurements(worktree: Worktree, given: GivenReports): Promise<Measurements> {
  const { project } = worktree;
  return load(worktree, packagesAround(project, project.view().entries.keys()), given, true);
}
