/** Folds the cases of one report, with their retries, subtests and parameters, into one outcome a test. */
import { groupedBy } from '../../facts/grouping.js';
import { hashText } from '../../facts/hash.js';
import type { CodeSymbol } from '../../graph/model.js';
import type { Outcome, TestCase } from './formats/junit.js';

export interface TestOutcome {
  /** The symbol's id, or what the report calls a test that is not in the graph. */
  readonly test: string;
  readonly outcome: Outcome;
  /** How many subtests or parameters ran, and how many of them failed. */
  readonly cases: number;
  readonly failedCases: number;
  /** Stands for which of them ran. Two runs of different parameters may differ without being flaky. */
  readonly selection: number;
}

const WORST_FIRST: readonly Outcome[] = ['failed', 'flaky', 'passed'];
const MAX_NAME_LENGTH = 300;

/** The outcomes of cases that share a name. Go and pytest repeat a case for each try; JavaScript's runners do not. */
function withoutRetries(family: string | undefined, repeated: readonly TestCase[]): Outcome[] {
  const outcomes = repeated.map(({ outcome }) => outcome).filter((outcome) => outcome !== 'skipped');
  if (outcomes.length < 2) return outcomes;
  // gotestsum lists failures first, so the order tells nothing.
  if (family === 'go') return new Set(outcomes).size > 1 ? ['flaky'] : outcomes.slice(0, 1);
  if (family !== 'python') return outcomes;
  if (outcomes.at(-1) === 'failed') return ['failed'];
  // pytest-rerunfailures writes a failed try as a case with nothing in it.
  return [outcomes.includes('failed') || repeated[0]?.suites[0] === 'pytest' ? 'flaky' : 'passed'];
}

function nameOf({ className, name }: TestCase): string {
  return (name.startsWith(className) ? name : `${className} ${name}`).replace(/\s+/g, ' ').slice(0, MAX_NAME_LENGTH);
}

function outcomeOf(test: string, family: string | undefined, all: readonly TestCase[]): TestOutcome {
  const byName = [...groupedBy(all, ({ suites, className, name }) => [...suites, className, name].join('\0')).values()];
  const results = byName.flatMap((repeated) =>
    withoutRetries(family, repeated).map((outcome) => ({ name: repeated[0] ? nameOf(repeated[0]) : '', outcome })),
  );
  // Go lists a test beside its subtests, and it fails when one of them does.
  const parents = new Set(family === 'go' ? results.map(({ name }) => name.replace(/\/?[^/]*$/, '')) : []);
  const leaves = results.filter(({ name }) => !parents.has(name));
  return {
    test,
    outcome: WORST_FIRST.find((worst) => results.some(({ outcome }) => outcome === worst)) ?? 'skipped',
    cases: leaves.length,
    failedCases: leaves.filter(({ outcome }) => outcome === 'failed').length,
    selection: hashText(
      leaves
        .map(({ name }) => name)
        .sort()
        .join('\0'),
    ),
  };
}

export function outcomesOf(
  cases: readonly TestCase[],
  symbolOf: (testCase: TestCase) => CodeSymbol | undefined,
): TestOutcome[] {
  const found = cases.map((testCase) => ({ testCase, symbol: symbolOf(testCase) }));
  return Array.from(
    groupedBy(found, ({ testCase, symbol }) => symbol?.id ?? nameOf(testCase)),
    ([test, group]) =>
      outcomeOf(
        test,
        group[0]?.symbol?.file.family,
        group.map(({ testCase }) => testCase),
      ),
  );
}
