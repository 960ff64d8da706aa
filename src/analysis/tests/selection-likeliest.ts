/**
 * Chooses among the tests of a symbol that too many reach. Behind a parser, a router or a base class, the graph leads
 * every test to every branch, and only a test's words tell which branch it takes.
 */
import { declaredSupertypes } from '../../graph/hierarchy.js';
import { compareSymbols, type CodeSymbol } from '../../graph/model.js';
import { remembered } from '../../graph/remembered.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { termsIn } from '../../search/terms.js';
import { baseNameOf } from '../../workspace/paths.js';
import { ancestorsOf, filesBelow, modulesOf, textOf } from './rules/files.js';
import { casesOf, holdsTests, isRunnable } from './rules/index.js';
import type { Visit, Walk } from './selection-walk.js';

/** More tests of one symbol add time and little else. */
export const MAX_TESTS = 100;
// A plan that runs most of the suite saves nothing over running all of it.
const MAX_SUITE_SHARE = 1 / 6;
// So few tests are quick enough to run them all.
const MIN_TESTS = 40;
// What a word is worth, by where it stands, beside one of the changed symbol's name that is in a test's code.
const WORD_WEIGHTS = { container: 0.7, file: 0.5, user: 0.5, code: 0.2, title: 2 };
// What a test's score, which is at most 1, loses for each step and for the better tests that resemble it.
const PENALTIES = { distance: 0.1, repeat: 0.1 };
// Further on, the way to a test runs through code that serves everything.
const MAX_TELLING_USERS = 3;

function stemOf({ file }: CodeSymbol): string {
  return baseNameOf(file.path).replace(/\..*/, '');
}

/** The test classes, and the mixins of tests, whose tests a class runs as its own. */
function testBasesOf(snapshot: Snapshot, group: CodeSymbol): CodeSymbol[] {
  if (group.kind !== 'class') return [];
  const hasTests = (base: CodeSymbol): boolean => snapshot.childrenOf(base).some(({ name }) => name.startsWith('test'));
  return declaredSupertypes(snapshot, group).flatMap(({ symbol }) => (hasTests(symbol) ? symbol : []));
}

/** The smallest parts that together run all of a group. Inherited tests have no symbol there, so their class stays whole. */
const partsOf = remembered((snapshot, group: CodeSymbol): readonly CodeSymbol[] => {
  const inside = snapshot.childrenOf(group).filter((child) => isRunnable(snapshot, child));
  if (inside.length === 0 || testBasesOf(snapshot, group).length > 0) return [group];
  return inside.flatMap((child) => partsOf(snapshot, child));
});

/** How much each term says about the test. */
const termsOfTest = remembered((snapshot, test: CodeSymbol): ReadonlyMap<number, number> => {
  const title = [stemOf(test), ...[test, ...ancestorsOf(snapshot, test)].map(({ name }) => name)].join(' ');
  const terms = new Map<number, number>();
  const text = [test, ...testBasesOf(snapshot, test)].map((each) => textOf(snapshot, each)).join('\n');
  for (const term of termsIn(text)) terms.set(term, 1);
  for (const term of termsIn(title)) terms.set(term, WORD_WEIGHTS.title);
  return terms;
});

/** From the start outwards. */
function wayTo({ via, symbol }: Visit): CodeSymbol[] {
  return via ? [...wayTo(via), symbol] : [symbol];
}

function termsOfStart(snapshot: Snapshot, start: CodeSymbol, found: readonly Visit[]): Map<number, number> {
  const terms = new Map<number, number>();
  const add = (text: string, weight: number): void => {
    for (const term of termsIn(text)) terms.set(term, Math.max(weight, terms.get(term) ?? 0));
  };
  add(start.name, 1);
  add(start.container, WORD_WEIGHTS.container);
  add(stemOf(start), WORD_WEIGHTS.file);
  if (start.kind !== 'module') add(textOf(snapshot, start), WORD_WEIGHTS.code);
  const ways = [...new Set(found.map(({ via }) => via))].flatMap((via) => (via ? [wayTo(via)] : []));
  for (let step = 1; step <= MAX_TELLING_USERS; step++) {
    const users = new Set(ways.flatMap((way) => way[step] ?? []));
    for (const { qualifiedName } of users) add(qualifiedName, WORD_WEIGHTS.user / step / Math.sqrt(users.size));
  }
  return terms;
}

/** From 0 to 1 for each test. A term counts for less the more of them have it. */
function likenessOf(snapshot: Snapshot, wanted: ReadonlyMap<number, number>, tests: readonly Visit[]): number[] {
  const texts = tests.map(({ symbol }) => termsOfTest(snapshot, symbol));
  const weights = [...wanted].flatMap(([term, weight]) => {
    const count = texts.reduce((sum, text) => sum + Number(text.has(term)), 0);
    return count === 0 ? [] : { term, weight: weight * Math.log((texts.length + 1) / count) };
  });
  const scores = texts.map((text) =>
    weights.reduce((sum, { term, weight }) => sum + weight * (text.get(term) ?? 0), 0),
  );
  const best = scores.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE);
  return scores.map((score) => score / best);
}

/** The best of those that were found, until they hold `count` tests. */
function likeliest(snapshot: Snapshot, start: CodeSymbol, found: readonly Visit[], count: number): Visit[] {
  const cases = new Map<CodeSymbol, Visit>();
  for (const visit of found)
    for (const symbol of partsOf(snapshot, visit.symbol))
      if (!cases.has(symbol)) cases.set(symbol, { ...visit, symbol });
  const tests = [...cases.values()];
  const likeness = likenessOf(snapshot, termsOfStart(snapshot, start, found), tests);
  const best = (scored: { test: Visit; score: number }[]): typeof scored =>
    scored.sort((a, b) => b.score - a.score || compareSymbols(a.test.symbol, b.test.symbol));
  const ranked = best(
    tests.map((test, at) => ({ test, score: (likeness[at] ?? 0) - PENALTIES.distance * test.distance })),
  );
  // Tests that come the same way, or from one file, tend to take the same branches.
  const taken = new Map<unknown, number>();
  for (const each of ranked) {
    for (const group of [each.test.via, each.test.symbol.file]) {
      taken.set(group, (taken.get(group) ?? 0) + 1);
      each.score -= PENALTIES.repeat * Math.log(taken.get(group) ?? 1);
    }
  }
  const chosen: Visit[] = [];
  let room = count;
  for (const { test } of best(ranked)) {
    if (room <= 0) break;
    chosen.push(test);
    room -= casesOf(snapshot, test.symbol).length;
  }
  return chosen;
}

/** A large suite is counted only until it allows the most. */
const limitOf = remembered((snapshot, family: string): number => {
  let cases = 0;
  for (const file of filesBelow(snapshot, '')) {
    if (file.family !== family || !holdsTests(snapshot, file)) continue;
    for (const module of modulesOf(snapshot, [file])) cases += casesOf(snapshot, module).length;
    if (cases * MAX_SUITE_SHARE >= MAX_TESTS) return MAX_TESTS;
  }
  return Math.max(MIN_TESTS, Math.floor(cases * MAX_SUITE_SHARE));
});

function isClose({ reach, isGuess, via }: Visit): boolean {
  return !via || (reach <= 1 && !isGuess);
}

/** The tests that use the symbol themselves, or that the runner runs it for, stay however many they are. */
export function narrowed(snapshot: Snapshot, start: CodeSymbol, walk: Walk): Walk {
  const countOf = (tests: readonly Visit[]): number =>
    new Set(tests.flatMap(({ symbol }) => casesOf(snapshot, symbol))).size;
  const close = walk.tests.filter(isClose);
  const [total, kept] = [countOf(walk.tests), countOf(close)];
  if (total <= MIN_TESTS || total === kept) return walk;
  const limit = limitOf(snapshot, start.file.family);
  if (total <= limit) return walk;
  const others = walk.tests.filter((test) => !isClose(test));
  return {
    tests: [...close, ...(kept < limit ? likeliest(snapshot, start, others, limit - kept) : [])],
    isCapped: true,
  };
}
