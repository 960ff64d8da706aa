/** Findings and vulnerable dependencies, ranked by how exposed they are, and the score that they leave. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import type { Suppression } from '../../workspace/config.js';
import { comparePaths } from '../../workspace/paths.js';
import { advisoriesOf } from '../advisories/index.js';
import { exposuresOf } from '../exposure/index.js';
import type { Exposure } from '../exposure/model.js';
import { measurementsAround } from '../runtime/runs.js';
import { testReachOf } from '../risk/reach.js';
import { allCodeFindings, allSecrets, type OwnedFinding } from './findings.js';
import { SEVERITIES, type Severity } from './model.js';
import { arrivalsAt, type Arrival } from './reach.js';
import { suppressibleOf, Suppressions, type Unapproved } from './suppressions.js';

export type Advisories = Awaited<ReturnType<typeof advisoriesOf>>;
export type Vulnerability = Advisories['vulnerabilities'][number];

export interface Weighed {
  /** What it takes from the score. */
  readonly weight: number;
  readonly suppression: Suppression | undefined;
}

export interface AssessedFinding extends OwnedFinding, Weighed {
  readonly arrivals: readonly Arrival[];
  /** By a measured run if there is one, and else by the graph. Undefined outside a function. */
  readonly isTested: boolean | undefined;
}

export interface Assessment {
  /** The heaviest first, with those that are suppressed. */
  readonly findings: readonly AssessedFinding[];
  readonly vulnerabilities: readonly (Vulnerability & Weighed)[];
  readonly advisories: Pick<Advisories, 'state' | 'note'>;
  readonly incomplete: readonly string[];
  readonly expired: readonly Suppression[];
  /** In force, and covering nothing. */
  readonly idle: readonly Suppression[];
  readonly unapproved: Unapproved | undefined;
  readonly score: number;
}

export interface Evidence {
  readonly findings: readonly OwnedFinding[];
  readonly incomplete: readonly string[];
  readonly exposures: readonly Exposure[];
  readonly advisories: Advisories;
  /** The default is those that count for the caller now. */
  readonly suppressions?: Suppressions;
}

const POINTS: Readonly<Record<Severity | 'unknown', number>> = {
  critical: 25,
  high: 10,
  medium: 2,
  low: 0.2,
  unknown: 2,
};
const REACH_SHARES: Readonly<Record<Vulnerability['reach'], number>> = {
  called: 1,
  imported: 0.6,
  through_dependency: 0.3,
  unknown: 0.3,
  not_imported: 0.1,
};
const DEV_SHARE = 0.3;
const [UNGUARDED, GUARDED, UNTESTED] = [1.5, 1.25, 1.2];
// The points that take a score to 37. One high finding then costs a grade, and no number of them goes below zero.
const SCALE = 60;
// So that a large repository is not graded by its size.
const MAX_LOW_POINTS = 5;
// Each costs a walk of the graph. The rest count at their severity alone.
const MAX_TRACED = 500;
const GRADES = [
  [90, 'A'],
  [75, 'B'],
  [60, 'C'],
  [40, 'D'],
] as const;

export function gradeOf(score: number): string {
  return GRADES.find(([least]) => score >= least)?.[1] ?? 'F';
}

export function isAtLeast(severity: Severity | 'unknown', least: Severity): boolean {
  return SEVERITIES.indexOf(severity === 'unknown' ? 'medium' : severity) >= SEVERITIES.indexOf(least);
}

export function isReachedByTests(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  return testReachOf(snapshot, symbol) !== 'none';
}

function scoreOf(all: readonly (Weighed & { readonly severity: string })[]): number {
  const sumOf = (isLow: boolean): number =>
    all.reduce(
      (sum, { weight, suppression, severity }) => sum + (!suppression && (severity === 'low') === isLow ? weight : 0),
      0,
    );
  return Math.floor(100 * Math.exp(-(sumOf(false) + Math.min(sumOf(true), MAX_LOW_POINTS)) / SCALE));
}

/** `snapshot` may be a variant. */
export async function assess(project: Project, snapshot: Snapshot, evidence: Evidence): Promise<Assessment> {
  const { exposures, advisories, incomplete } = evidence;
  const suppressions = evidence.suppressions ?? (await Suppressions.of(project));
  const measured = await measurementsAround(
    { project, snapshot },
    evidence.findings.map(({ path }) => path),
  );
  const bySeverity = evidence.findings.toSorted((a, b) => POINTS[b.severity] - POINTS[a.severity]);
  const findings = bySeverity.map((finding, rank): AssessedFinding => {
    const { rule, path, line, symbol, severity } = finding;
    const isCode = symbol !== undefined && ['function', 'method', 'constructor'].includes(symbol.kind);
    const arrivals = rank < MAX_TRACED ? arrivalsAt(snapshot, exposures, symbol, { path, line }) : [];
    const coverage = isCode ? measured?.coverageOf(snapshot, symbol) : undefined;
    const isTested = !isCode
      ? undefined
      : coverage?.counts && !coverage.stale
        ? coverage.counts.covered > 0
        : isReachedByTests(snapshot, symbol);
    const exposure =
      arrivals.length === 0 ? 1 : arrivals.some((each) => each.exposure.guards.length === 0) ? UNGUARDED : GUARDED;
    const weight = POINTS[severity] * exposure * (isTested === false ? UNTESTED : 1);
    return {
      ...finding,
      arrivals,
      isTested,
      weight,
      suppression: suppressions.covering({ ids: [rule], path, symbol: symbol?.qualifiedName }),
    };
  });
  findings.sort((a, b) => b.weight - a.weight || comparePaths(a.path, b.path) || a.line - b.line);
  const vulnerabilities = advisories.vulnerabilities.map((each) => ({
    ...each,
    weight: POINTS[each.severity] * REACH_SHARES[each.reach] * (each.dependency.isDev ? DEV_SHARE : 1),
    suppression: suppressions.covering(suppressibleOf(each)),
  }));
  vulnerabilities.sort((a, b) => b.weight - a.weight);
  return {
    findings,
    vulnerabilities,
    advisories,
    incomplete,
    expired: suppressions.expired,
    idle: suppressions.idleAmong([
      ...findings.map(({ rule, path, symbol }) => ({ ids: [rule], path, symbol: symbol?.qualifiedName })),
      ...vulnerabilities.map(suppressibleOf),
    ]),
    unapproved: suppressions.unapproved,
    score: scoreOf([...findings, ...vulnerabilities]),
  };
}

/** Of the working tree, with findings that other scanners have made. */
export async function assessWorktree(
  project: Project,
  snapshot: Snapshot,
  imported: readonly OwnedFinding[],
  report: ProgressListener,
): Promise<Assessment> {
  const secrets = await allSecrets(project, snapshot, report);
  const { findings, incomplete } = await allCodeFindings(snapshot, project.signal);
  const { exposures } = await exposuresOf(project, snapshot, report);
  const advisories = await advisoriesOf(project, snapshot);
  return assess(project, snapshot, {
    findings: [...findings, ...secrets, ...imported],
    incomplete,
    exposures,
    advisories,
  });
}
