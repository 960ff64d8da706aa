/** The search from one changed symbol outwards, nearest users first, for the tests that may run it. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { casesOf, isRunnable, TEST_RULES } from './rules/index.js';
import { mayLoad } from './selection-loading.js';
import { runnersOf, usersOf } from './selection-users.js';

export interface SelectedTest {
  /** A test, a group of tests (a class or a `describe`), or a test file's own symbol for all of it. */
  readonly symbol: CodeSymbol;
  /** 0 when it is edited, 1 when it calls changed code, and more through that many calls. */
  readonly reach: number;
  readonly isGuess: boolean;
}

export interface Walk {
  /** Nearest first. */
  readonly tests: readonly Visit[];
  readonly isCapped: boolean;
}

export interface Visit extends SelectedTest {
  /** What it uses, one step nearer to the start. */
  readonly via: Visit | undefined;
  /** The reach, with a delay for each guess. */
  readonly distance: number;
  readonly guesses: number;
  readonly isCertain: boolean;
}

export interface Bounds {
  /** The most symbols whose users are looked up. */
  readonly maxFollowed: number;
  /** Once this many tests certainly reach the start, the search goes no further out. */
  readonly enoughTests: number;
}

// A guess waits behind the certain users that are this much further away.
const GUESS_DELAY = 2;
// A longer chain of guesses connects everything with everything.
const MAX_GUESSES = 2;

export function walkFrom(snapshot: Snapshot, start: SelectedTest, { maxFollowed, enoughTests }: Bounds): Walk {
  const home = start.symbol.file;
  const isStatic = TEST_RULES[home.family]?.hasOnlyStaticImports === true;
  const levels: (Visit[] | undefined)[] = [
    [{ ...start, via: undefined, distance: 0, guesses: Number(start.isGuess), isCertain: true }],
  ];
  const fewestGuesses = new Map<CodeSymbol, number>();
  const isNew = (symbol: CodeSymbol, guesses: number): boolean => guesses < (fewestGuesses.get(symbol) ?? Infinity);
  const tests: Visit[] = [];
  let [found, followed, isCapped] = [0, 0, false];
  for (const [distance, level = []] of levels.entries()) {
    if (found >= enoughTests && level.some(({ symbol, guesses }) => isNew(symbol, guesses)))
      return { tests, isCapped: true };
    for (const visit of level) {
      const { symbol, reach, isGuess, guesses, isCertain } = visit;
      if (!isNew(symbol, guesses)) continue;
      fewestGuesses.set(symbol, guesses);
      const isTest = isRunnable(snapshot, symbol);
      const needsImport = !isCertain && (isGuess || isStatic);
      if (isTest && (!needsImport || mayLoad(snapshot, symbol.file, home))) {
        tests.push(visit);
        if (isGuess === start.isGuess) found += casesOf(snapshot, symbol).length;
      }
      const isFollowed = followed++ < maxFollowed;
      isCapped ||= !isFollowed && !isTest;
      // The set-up of a test class is as good as its tests, and finding them searches nothing.
      if (!isFollowed && (isTest || !symbol.isTest || symbol.kind !== 'method')) continue;
      for (const { symbol: user, steps, certainty } of (isFollowed ? usersOf : runnersOf)(snapshot, symbol)) {
        const added = Number(certainty === 'guess');
        if (guesses + added > MAX_GUESSES || !isNew(user, guesses + added)) continue;
        const further = distance + steps + added * GUESS_DELAY;
        (levels[further] ??= []).push({
          symbol: user,
          via: visit,
          distance: further,
          reach: Math.max(reach + steps, user.file === home && home.isTest ? 0 : 1),
          isGuess: isGuess || added > 0,
          guesses: guesses + added,
          isCertain: isCertain && certainty === 'certain',
        });
      }
    }
  }
  return { tests, isCapped };
}
