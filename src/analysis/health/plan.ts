/** Turns the reports on health into steps. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { counted } from '../../workspace/strings/phrases.js';
import { advisoriesOf } from '../advisories/index.js';
import { cloneGroupsOf } from '../clones/index.js';
import { tenantOf } from '../tenant.js';
import { licenceVerdictsOf } from '../dependencies/licences/index.js';
import { churnOf, DEFAULT_DAYS } from '../history/churn.js';
import { wholeHistory } from '../history/history.js';
import { hotspotsAmong } from '../risk/hotspots.js';
import { assess } from '../security/assessment.js';
import { unusedCodeIn, unusedIn } from '../unused/index.js';
import { priorityOf, STEP_KINDS, type Step, type StepKind } from './step.js';

export interface Gap {
  readonly state: 'partial' | 'unavailable' | 'stale';
  readonly note: string;
}

export interface CleanupPlan {
  readonly steps: readonly Step[];
  readonly gaps: readonly Gap[];
}

type Planner = (project: Project, snapshot: Snapshot, report: ProgressListener) => Promise<CleanupPlan>;

const MAX_HOTSPOTS = 5;
// Flaws that cost the score this many points make an upgrade worth 100.
const GRAVEST_WEIGHT = 20;
const RUN_TESTS = 'run what verify_plan gives for these files';

/** 10 lines are worth 35, and a thousand 100. */
const valueOfLines = (lines: number): number => Math.min(Math.round((100 * Math.log10(lines + 1)) / 3), 100);
const effortOf = (places: number): Step['effort'] => (places <= 3 ? 'small' : places <= 10 ? 'medium' : 'large');
const targetOf = ({ file, line, qualifiedName }: CodeSymbol): Step['targets'][number] => ({
  path: file.path,
  line,
  name: qualifiedName,
});

const deadCode: Planner = async (project, snapshot, report) => {
  const { items, gaps } = await unusedCodeIn(project, snapshot, report);
  const dead = items.filter(({ kind, confidence }) => kind === 'unreachable' && confidence !== 'low');
  const steps = [...groupedBy(dead, ({ path, confidence }) => `${confidence} ${path}`).values()].map((all): Step => {
    const lines = all.reduce((sum, item) => sum + item.lines, 0);
    return {
      kind: 'dead_code',
      title: `Delete ${counted(lines, 'unused line')} from ${all[0]?.path}`,
      value: valueOfLines(lines),
      effort: 'small',
      safety: all[0]?.confidence === 'high' ? 'safe' : 'check',
      targets: all.map(({ path, line, name }) => ({ path, line, name })),
      verify: `take the ranges from unused_code, then ${RUN_TESTS}`,
    };
  });
  return { steps, gaps: gaps.map((note) => ({ state: 'partial', note })) };
};

const unusedDependencies: Planner = async (project, snapshot, report) => {
  const { items } = await unusedIn(project, snapshot, report);
  const steps = items
    .filter(({ kind, confidence }) => kind === 'dependency' && confidence !== 'low')
    .map(({ name, path, line, confidence }): Step => ({
      kind: 'unused_dependency',
      title: `Remove ${name}`,
      value: 30,
      effort: 'small',
      safety: confidence === 'high' ? 'safe' : 'check',
      targets: [{ path, line, name }],
      verify: 'install afresh, then build and run the tests',
    }));
  return { steps, gaps: [] };
};

const upgrades: Planner = async (project, snapshot) => {
  const advisories = await advisoriesOf(project, snapshot);
  const { vulnerabilities } = await assess(project, snapshot, {
    findings: [],
    incomplete: [],
    exposures: [],
    advisories,
  });
  const open = vulnerabilities.filter(({ suppression }) => !suppression);
  const steps = [...groupedBy(open, ({ dependency }) => dependency)].map(([dependency, all]): Step => {
    const [isFixed, roots] = [all.every(({ fixedIn }) => fixedIn), all[0]?.roots ?? []];
    const through = dependency.isDirect || roots.length === 0 ? '' : ` through ${roots.join(', ')}`;
    const flaws = all.map(({ id, fixedIn }) => `${id} (${fixedIn ? `fixed in ${fixedIn}` : 'no fix'})`);
    return {
      kind: 'upgrade_dependency',
      title: `${isFixed ? 'Upgrade' : 'Replace or guard'} ${dependency.name} ${dependency.version}${through}: ${flaws.join(', ')}`,
      value: Math.min(Math.ceil((100 * all.reduce((sum, { weight }) => sum + weight, 0)) / GRAVEST_WEIGHT), 100),
      effort: isFixed ? 'small' : 'large',
      safety: 'check',
      targets: [{ path: dependency.file, line: 1, name: dependency.name }],
      verify: `run the tests${tenantOf(project) ? '' : ', `sextant advisories update`'} and security_report`,
    };
  });
  const { state, note = '' } = advisories;
  return { steps, gaps: state === 'current' ? [] : [{ state, note }] };
};

const licenceConflicts: Planner = async (project) => {
  const { verdicts } = await licenceVerdictsOf(project);
  const steps = verdicts
    .filter(({ verdict }) => verdict === 'conflict')
    .map(({ dependency: { name, file }, reason }): Step => ({
      kind: 'licence_conflict',
      title: `Replace ${name}: ${reason}`,
      value: 80,
      effort: 'large',
      safety: 'risky',
      targets: [{ path: file, line: 1, name }],
      verify: 'run the tests and license_report',
    }));
  return { steps, gaps: [] };
};

const merges: Planner = async (project, snapshot, report) => {
  const { items } = await unusedCodeIn(project, snapshot, report);
  // An unused copy is deleted, not merged.
  const dead = new Set(
    items.flatMap(
      ({ kind, confidence, symbol }) => (kind === 'unreachable' && confidence !== 'low' && symbol?.id) || [],
    ),
  );
  const steps = (await cloneGroupsOf(project, snapshot, report)).flatMap(
    ({ kind, hash, members, redundantLines }): Step[] => {
      const used = members.filter(({ id }) => !dead.has(id));
      if (used.length < 2 || redundantLines === 0) return [];
      return [
        {
          kind: 'merge_duplicates',
          title: `Merge ${used.length} functions of ${kind === 'exact' ? 'the same' : 'nearly the same'} structure as ${used[0]?.name} (refactor_duplicates hash=${hash})`,
          value: valueOfLines((redundantLines * (used.length - 1)) / (members.length - 1)),
          effort: effortOf(2 * used.length),
          safety: kind === 'exact' ? 'check' : 'risky',
          targets: used.map(targetOf),
          verify: RUN_TESTS,
        },
      ];
    },
  );
  return { steps, gaps: [] };
};

const untestedHotspots: Planner = async (project, snapshot, report) => {
  const history = await wholeHistory(project, report);
  if (history.state !== 'complete')
    return { steps: [], gaps: [{ state: 'unavailable', note: 'there is no history to find hotspots in' }] };
  const files = snapshot.files.all().map(({ info }) => info);
  const { ranked } = hotspotsAmong(snapshot, files, churnOf(history, DEFAULT_DAYS));
  const steps = ranked
    .filter(({ tests, churn }) => tests === 0 && churn.commits > 1)
    .slice(0, MAX_HOTSPOTS)
    .map(({ file, score, churn }): Step => ({
      kind: 'test_hotspot',
      title: `Write tests for ${file.path}, changed in ${churn.commits} recent commits`,
      value: score,
      effort: 'large',
      safety: 'safe',
      targets: [{ path: file.path, line: 1, name: '' }],
      verify: 'run the new tests, and see them in get_symbol_context',
    }));
  return { steps, gaps: [] };
};

const PLANNERS: Readonly<Record<StepKind, Planner>> = {
  dead_code: deadCode,
  unused_dependency: unusedDependencies,
  upgrade_dependency: upgrades,
  licence_conflict: licenceConflicts,
  merge_duplicates: merges,
  test_hotspot: untestedHotspots,
};

export async function cleanupPlanOf(
  project: Project,
  snapshot: Snapshot,
  only: StepKind | undefined,
  report: ProgressListener,
): Promise<CleanupPlan> {
  const plans: CleanupPlan[] = [];
  for (const kind of only ? [only] : STEP_KINDS) plans.push(await PLANNERS[kind](project, snapshot, report));
  return {
    steps: plans.flatMap(({ steps }) => steps).sort((a, b) => priorityOf(b) - priorityOf(a)),
    gaps: plans.flatMap(({ gaps }) => gaps),
  };
}
