/** The tests that may run changed code, by the graph. Nothing is run. */
import { Trait } from '../../facts/symbol.js';
import { ownerOf } from '../../graph/hierarchy.js';
import { compareSymbols, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Change } from '../change/model.js';
import { ancestorsOf, modulesOf } from './rules/files.js';
import { isRunnable } from './rules/index.js';
import { DATA_FOLDER } from './selection-files.js';
import { MAX_TESTS, narrowed } from './selection-likeliest.js';
import { startAt, startsOf } from './selection-starts.js';
import { walkFrom, type Bounds, type SelectedTest, type Visit, type Walk } from './selection-walk.js';

export type { SelectedTest };

export interface TestSelection {
  /** Closest first, and guesses after all others. One may lie inside a group or a file that comes later. */
  readonly tests: readonly SelectedTest[];
  /** The changed functions that no test reaches. */
  readonly untested: readonly CodeSymbol[];
  /** Whether a search stopped at a limit, so that tests further away or less likely are left out. */
  readonly isCapped: boolean;
}

// The changed symbols share this many look-ups of users, which is what bounds the time of a large change.
const MAX_FOLLOWED = 6000;
// Enough to come from a symbol to the tests of its own package.
const MIN_FOLLOWED_EACH = 12;
// Weighing tests reads them. For more symbols than this, the likeliest of each would add up to most of them anyway.
const MAX_WEIGHED_STARTS = 20;
const MAX_WEIGHED_TESTS = 1000;
// Nothing in one ever runs.
const STUB_FILE = /\.(?:pyi|d\.[cm]?ts)$/;

function isFunction({ kind, isTest, visibility, traits, file }: CodeSymbol): boolean {
  const hasBody = kind === 'function' || kind === 'method' || kind === 'constructor' || kind === 'property';
  const isProduct = !file.isGenerated && !STUB_FILE.test(file.path) && !DATA_FOLDER.test(file.path);
  return hasBody && isProduct && !isTest && visibility !== 'local' && !(traits & Trait.Abstract);
}

/** A search that was cut short may have missed the very tests that were written for the symbol. */
function searchFrom(snapshot: Snapshot, start: SelectedTest, bounds: Bounds): Walk {
  const { tests, isCapped } = walkFrom(snapshot, start, bounds);
  if (!isCapped || tests.some(({ reach, isGuess }) => reach <= 1 && !isGuess)) return { tests, isCapped };
  const [module] = modulesOf(snapshot, [start.symbol.file]);
  const nearest = (symbol: CodeSymbol | undefined): readonly Visit[] =>
    symbol ? walkFrom(snapshot, { symbol, reach: 1, isGuess: true }, { ...bounds, maxFollowed: 1 }).tests : [];
  return {
    tests: [...tests, ...nearest(ownerOf(snapshot, start.symbol)), ...(tests.length === 0 ? nearest(module) : [])],
    isCapped,
  };
}

function compareTests(a: SelectedTest, b: SelectedTest): number {
  return Number(a.isGuess) - Number(b.isGuess) || a.reach - b.reach;
}

/** Each test once, and none that a group which is at least as close holds. */
function ordered(snapshot: Snapshot, tests: readonly SelectedTest[]): SelectedTest[] {
  const best = new Map<CodeSymbol, SelectedTest>();
  for (const test of tests) {
    const known = best.get(test.symbol);
    if (!known || compareTests(test, known) < 0) best.set(test.symbol, test);
  }
  const isHeld = (test: SelectedTest): boolean =>
    [...ancestorsOf(snapshot, test.symbol), ...modulesOf(snapshot, [test.symbol.file])].some((holder) => {
      const group = holder === test.symbol ? undefined : best.get(holder);
      return group !== undefined && compareTests(group, test) <= 0;
    });
  return [...best.values()]
    .filter((test) => !isHeld(test))
    .sort((a, b) => compareTests(a, b) || compareSymbols(a.symbol, b.symbol));
}

/** A reach of 1 always means a use that the graph resolved, and 0 an edit. */
function reported({ symbol, reach, isGuess }: SelectedTest): SelectedTest {
  return { symbol, reach: isGuess ? Math.max(reach, 2) : reach, isGuess };
}

function searchAll(snapshot: Snapshot, starts: readonly SelectedTest[], total = starts.length): TestSelection {
  const maxFollowed = Math.max(MIN_FOLLOWED_EACH, Math.floor(MAX_FOLLOWED / total));
  const isWeighed = total <= MAX_WEIGHED_STARTS;
  const walks = starts.map((start) => {
    const walk = searchFrom(snapshot, start, { maxFollowed, enoughTests: isWeighed ? MAX_WEIGHED_TESTS : MAX_TESTS });
    return { start, ...(isWeighed ? narrowed(snapshot, start.symbol, walk) : walk) };
  });
  const untested = walks.flatMap(({ start, tests, isCapped }) =>
    tests.length === 0 && !isCapped && isFunction(start.symbol) ? start.symbol : [],
  );
  return {
    tests: walks.flatMap(({ tests }) => tests.map(reported)),
    untested: [...new Set(untested)].sort(compareSymbols),
    isCapped: walks.some(({ isCapped }) => isCapped),
  };
}

/** A file's own symbol stands for its top-level code, so pass its declarations too for all of a file. */
export function testsReaching(snapshot: Snapshot, symbols: readonly CodeSymbol[]): TestSelection {
  const selection = searchAll(snapshot, [...new Set(symbols)].map(startAt));
  return { ...selection, tests: ordered(snapshot, selection.tests) };
}

/** The tests are symbols of `change.after`. */
export function selectTests(change: Change): TestSelection {
  const { changed, after, before } = startsOf(change);
  const total = after.length + before.length;
  const [now, earlier] = [searchAll(change.after, after, total), searchAll(change.before, before, total)];
  const remaining = earlier.tests.flatMap((test) => {
    const symbol = change.after.symbolWithId(test.symbol.id);
    return symbol && isRunnable(change.after, symbol) ? { ...test, symbol } : [];
  });
  return {
    tests: ordered(change.after, [...now.tests, ...remaining]),
    untested: now.untested.filter((symbol) => changed.has(symbol)),
    isCapped: now.isCapped || earlier.isCapped,
  };
}
