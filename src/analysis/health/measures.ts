/** The figures that a trend follows, of any snapshot. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { advisoriesOf } from '../advisories/index.js';
import { cloneGroupsOf } from '../clones/index.js';
import { licenceVerdictsOf } from '../dependencies/licences/index.js';
import type { Inventory } from '../dependencies/model.js';
import { exposuresOf } from '../exposure/index.js';
import { assess, isAtLeast } from '../security/assessment.js';
import { allCodeFindings, sourceSecretsIn } from '../security/findings.js';
import { Suppressions } from '../security/suppressions.js';
import { linesIn, metricsOf } from '../structure/metrics.js';
import { fileAt, scopeOf } from '../structure/scope.js';
import { unusedCodeIn } from '../unused/index.js';

/** Null is not known, and never zero. The shares are percentages. */
export interface Measures {
  readonly lines: number;
  readonly debt: number;
  readonly security_score: number;
  readonly serious_findings: number;
  readonly used_vulnerabilities: number | null;
  readonly licence_conflicts: number | null;
  readonly duplicate_lines: number;
  readonly unused_lines: number;
  readonly test_reach: number | null;
  readonly documented: number | null;
}

// The shares of all lines at which copies and unused code count in full.
const WORST_DUPLICATION = 0.1;
const WORST_UNUSED = 0.05;

/** From 0 to 100, lower being better. */
export function debtOf(measures: Omit<Measures, 'debt'>): number {
  const shareOf = (lines: number, worst: number): number => Math.min(lines / (measures.lines || 1) / worst, 1);
  const debt =
    0.3 * (100 - measures.security_score) +
    25 * shareOf(measures.duplicate_lines, WORST_DUPLICATION) +
    15 * shareOf(measures.unused_lines, WORST_UNUSED) +
    0.2 * (100 - (measures.test_reach ?? 100)) +
    0.1 * (100 - (measures.documented ?? 100));
  return Math.round(10 * debt) / 10;
}

async function unusedLinesIn(project: Project, snapshot: Snapshot, report: ProgressListener): Promise<number> {
  const { items } = await unusedCodeIn(project, snapshot, report);
  return items.reduce(
    (sum, { kind, confidence, lines }) => sum + (kind === 'unreachable' && confidence !== 'low' ? lines : 0),
    0,
  );
}

/** Licences are read from what is installed, so they are known only for the working tree's dependencies. */
async function conflictsIn(project: Project, inventory: Inventory): Promise<number | null> {
  const keyOf = ({ dependencies }: Inventory): string =>
    dependencies.map(({ file, name, version }) => `${file} ${name} ${version}`).join();
  const now = await licenceVerdictsOf(project);
  const isKnown = inventory.files.length > 0 && keyOf(now.inventory) === keyOf(inventory);
  return isKnown ? now.verdicts.filter(({ verdict }) => verdict === 'conflict').length : null;
}

/** `inventory` is that of the same revision. */
export async function measuresOf(
  project: Project,
  snapshot: Snapshot,
  inventory: Inventory,
  report: ProgressListener,
): Promise<Measures> {
  const { findings, incomplete } = await allCodeFindings(snapshot, project.signal);
  const secrets = sourceSecretsIn(
    snapshot,
    snapshot.files.all().map(({ info }) => info.path),
  );
  const [{ exposures }, advisories] = [
    await exposuresOf(project, snapshot, report),
    await advisoriesOf(project, snapshot, inventory),
  ];
  const security = await assess(project, snapshot, {
    findings: [...findings, ...secrets],
    suppressions: await Suppressions.lasting(project),
    incomplete,
    exposures,
    advisories,
  });
  const scope = scopeOf(snapshot);
  const { testReach, documentation } = metricsOf(scope);
  const percentOf = (part: number, total: number): number | null =>
    total === 0 ? null : Math.round((1000 * part) / total) / 10;
  const used = security.vulnerabilities.filter(
    ({ reach, suppression }) => (reach === 'called' || reach === 'imported') && !suppression,
  );
  const measures = {
    lines: linesIn([...scope.subjects].map((node) => fileAt(scope, node))),
    security_score: security.score,
    serious_findings: security.findings.filter(
      ({ severity, suppression }) => isAtLeast(severity, 'high') && !suppression,
    ).length,
    used_vulnerabilities: advisories.state === 'unavailable' ? null : used.length,
    licence_conflicts: await conflictsIn(project, inventory),
    duplicate_lines: (await cloneGroupsOf(project, snapshot, report)).reduce(
      (sum, { redundantLines }) => sum + redundantLines,
      0,
    ),
    unused_lines: await unusedLinesIn(project, snapshot, report),
    test_reach: percentOf(testReach.reached, testReach.total),
    documented: percentOf(documentation.documented, documentation.total),
  };
  return { ...measures, debt: debtOf(measures) };
}
