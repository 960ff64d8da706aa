/**
 * Turns selected tests and changed files into commands.
 *
 * Invariant: a plan that has to be shorter runs more tests, never fewer.
 */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { folderHolds, folderOf, foldersAbove } from '../../workspace/paths.js';
import type { Checkout } from './checkout.js';
import { ancestorsOf, modulesOf } from './rules/files.js';
import { casesOf } from './rules/index.js';
import { TOOLCHAINS } from './runners/index.js';
import { distinct, runsWhole } from './runners/lists.js';
import type { Check, Command, Suite } from './runners/runner.js';
import { DATA_FOLDER, familiesConfiguredBy } from './selection-files.js';
import type { SelectedTest } from './selection.js';

export interface TestStep {
  readonly kind: 'test';
  readonly line: string;
  /** That of its closest test. */
  readonly reach: number;
  readonly isGuess: boolean;
  /** How many of the selected tests it is there for. */
  readonly count: number;
}

export type Step = TestStep | Check;

export interface Plan {
  readonly steps: readonly Step[];
  /** Whether lists became files or folders to make it fit. */
  readonly isWidened: boolean;
  /** Test files that no known runner takes. */
  readonly withoutRunner: readonly FileInfo[];
  readonly notes: readonly string[];
}

/** Single tests, whole files, or folders at most this many levels below their suite's. */
type Grain = 'test' | 'file' | number;

/** For the tests up to `NEAR_REACH`, and for the others. Each is shorter to write than the one before. */
const GRAINS: readonly (readonly [near: Grain, far: Grain])[] = [
  ['test', 'test'],
  ['test', 'file'],
  ['file', 'file'],
  ['test', Infinity],
  ['file', Infinity],
  [Infinity, Infinity],
  [2, 2],
  [1, 1],
  [0, 0],
];
const NEAR_REACH = 1;
// Each step starts its runner anew, so tests further away than this share one.
const MAX_OWN_STEP_REACH = 3;

interface Placed extends SelectedTest {
  readonly suite: Suite;
}

function isNear({ reach, isGuess }: SelectedTest): boolean {
  return !isGuess && reach <= NEAR_REACH;
}

function countOf(snapshot: Snapshot, tests: readonly CodeSymbol[]): number {
  return new Set(tests.flatMap((test) => casesOf(snapshot, test))).size;
}

function foldersOf(suite: Suite, tests: readonly CodeSymbol[], depth: number): string[] {
  const folders = distinct(
    tests.map(({ file }) => {
      const inward = foldersAbove(file.path)
        .filter(({ length }) => length >= suite.folder.length)
        .reverse();
      return inward[depth] ?? folderOf(file.path);
    }),
  );
  return folders.filter((folder) => !folders.some((other) => other !== folder && folderHolds(other, folder)));
}

/** The commands for one tier of one suite. `done` holds the symbols and folders that earlier steps run. */
function commandsOf(
  snapshot: Snapshot,
  suite: Suite,
  tests: readonly CodeSymbol[],
  grain: Grain,
  done: Set<CodeSymbol | string>,
): Command[] {
  if (typeof grain === 'number') {
    const folders = foldersOf(suite, tests, grain);
    for (const folder of folders) done.add(`${suite.key}\0${folder}`);
    return suite.linesForFolders(folders).map((line) => ({ line, tests }));
  }
  const byFile = groupedBy(tests, ({ file }) => file);
  const targets = [...byFile].flatMap(([file, own]) => {
    const whole = modulesOf(snapshot, [file]);
    const isWhole = grain === 'file' || runsWhole(countOf(snapshot, own), countOf(snapshot, whole));
    return isWhole ? whole : own.filter((test) => !ancestorsOf(snapshot, test).some((group) => own.includes(group)));
  });
  for (const target of targets) done.add(target);
  return suite.commandsFor(targets).map(({ line, tests: run }) => ({
    line,
    tests: distinct(run.map(({ file }) => file)).flatMap((file) => byFile.get(file) ?? []),
  }));
}

interface Planned extends Pick<TestStep, 'line' | 'reach' | 'isGuess'> {
  readonly suite: Suite;
  readonly run: readonly CodeSymbol[];
}

/** A step that runs a whole suite takes over the tests of that suite's later steps. */
function withoutRepeats(steps: readonly Planned[]): Planned[] {
  const kept: Planned[] = [];
  const positions = new Map<string, number>();
  for (const step of steps) {
    const [whole, ...rest] = step.suite.linesForFolders([step.suite.folder]);
    const at = whole === undefined || rest.length > 0 ? undefined : positions.get(whole);
    const earlier = at === undefined ? undefined : kept[at];
    if (at !== undefined && earlier) kept[at] = { ...earlier, run: [...earlier.run, ...step.run] };
    else positions.set(step.line, kept.push(step) - 1);
  }
  return kept;
}

function testSteps(snapshot: Snapshot, tests: readonly Placed[], [near, far]: (typeof GRAINS)[number]): TestStep[] {
  const tierOf = (test: SelectedTest): number | string => {
    if (typeof near === 'number') return 'all';
    if (far !== 'test' && !isNear(test)) return 'far';
    return test.isGuess ? 'guess' : Math.min(test.reach, MAX_OWN_STEP_REACH);
  };
  const done = new Set<CodeSymbol | string>();
  const isDone = ({ symbol, suite }: Placed): boolean =>
    [...ancestorsOf(snapshot, symbol), ...modulesOf(snapshot, [symbol.file])].some((holder) => done.has(holder)) ||
    foldersAbove(symbol.file.path).some((folder) => done.has(`${suite.key}\0${folder}`));
  const selected = new Map(tests.map((test) => [test.symbol, test]));
  const planned = [...groupedBy(tests, tierOf).values()].flatMap((tier) => {
    const grain = tier.some(isNear) ? near : far;
    const open = tier.filter((test) => !isDone(test));
    const steps = [...groupedBy(open, ({ suite }) => suite)].flatMap(([suite, own]) =>
      commandsOf(
        snapshot,
        suite,
        own.map(({ symbol }) => symbol),
        grain,
        done,
      ).map(({ line, tests: run }): Planned => {
        const reasons = run.flatMap((symbol) => selected.get(symbol) ?? []);
        const isGuess = reasons.every((each) => each.isGuess);
        const reach = reasons.reduce(
          (least, each) => (each.isGuess === isGuess ? Math.min(least, each.reach) : least),
          Infinity,
        );
        return { suite, run, line, reach, isGuess };
      }),
    );
    return steps.sort((a, b) => Number(a.isGuess) - Number(b.isGuess) || a.reach - b.reach);
  });
  return withoutRepeats(planned).map(({ line, reach, isGuess, run }) => ({
    kind: 'test',
    line,
    reach,
    isGuess,
    count: countOf(snapshot, run),
  }));
}

/** `familyOf` knows removed files too. */
function checksOf(checkout: Checkout, familyOf: (path: string) => string | undefined, isBrief: boolean): Check[] {
  const paths = checkout.changed.filter((path) => !DATA_FOLDER.test(path));
  const checks = Object.entries(TOOLCHAINS).flatMap(([family, toolchain]) => {
    const own = paths.filter((path) => familyOf(path) === family || familiesConfiguredBy(path).includes(family));
    return toolchain.checksFor(checkout, own, isBrief);
  });
  return checks.sort((a, b) => Number(a.kind === 'lint') - Number(b.kind === 'lint'));
}

function placed(checkout: Checkout, tests: readonly SelectedTest[]): { tests: Placed[]; withoutRunner: FileInfo[] } {
  const byKey = new Map<string, Suite>();
  const suites = new Map<FileInfo, Suite>();
  const files = distinct(tests.map(({ symbol }) => symbol.file));
  for (const file of files) {
    for (const runner of TOOLCHAINS[file.family]?.runners ?? []) {
      const found = runner(checkout, file);
      if (!found) continue;
      const suite = byKey.get(found.key) ?? found;
      byKey.set(suite.key, suite);
      suites.set(file, suite);
      break;
    }
  }
  return {
    tests: tests.flatMap((test) => {
      const suite = suites.get(test.symbol.file);
      return suite ? { ...test, suite } : [];
    }),
    withoutRunner: files.filter((file) => !suites.has(file)),
  };
}

export interface PlanRequest {
  /** Closest first. */
  readonly tests: readonly SelectedTest[];
  /** The graph that had the files which the change removed. */
  readonly before?: Snapshot;
  /** Asked about ever shorter plans. When none fits, the shortest is given. */
  fits(plan: Plan): boolean;
}

/** The tests, and then the builds and linters for `checkout.changed`. */
export function planOf(checkout: Checkout, request: PlanRequest): Plan {
  const { snapshot } = checkout;
  const { tests, withoutRunner } = placed(checkout, request.tests);
  const notes = distinct(tests.flatMap(({ suite }) => suite.note ?? []));
  const familyOf = (path: string): string | undefined =>
    (snapshot.files.get(path) ?? request.before?.files.get(path))?.info.family;
  const [exact, brief] = [false, true].map((isBrief) => checksOf(checkout, familyOf, isBrief));
  let plan: Plan = { steps: [], isWidened: false, withoutRunner, notes };
  for (const grains of GRAINS) {
    const running = testSteps(snapshot, tests, grains);
    for (const checks of [exact, brief]) {
      const byLine = groupedBy<Step, string>([...running, ...(checks ?? [])], ({ line }) => line);
      const steps = [...byLine.values()].flatMap((same) => same.slice(0, 1));
      plan = { ...plan, steps, isWidened: grains !== GRAINS[0] };
      if (request.fits(plan)) return plan;
    }
  }
  return plan;
}
