import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { corporaOf, DEFAULT_SUITE } from '../../bench/accuracy/corpora.mjs';
import { recordedFigures, tablesOf } from '../../bench/accuracy/figures.mjs';
import { callTruthFrom, scoreCalls } from '../../bench/accuracy/score-calls.mjs';
import { scoreReferences } from '../../bench/accuracy/score-references.mjs';
import { CHECKOUT } from '../surfaces/built.js';

describe('a call edge', () => {
  const site = (line, name, verdict, more = {}) => ({ file: 'main.ts', line, name, form: 'plain', verdict, ...more });
  const truth = callTruthFrom([
    { decl: 0, file: 'store.ts', name: 'save', kind: 'function', from: 1, to: 3 },
    { decl: 1, file: 'store.ts', name: 'Store', kind: 'class', from: 5, to: 5 },
    { decl: 2, file: 'store.ts', name: 'constructor', kind: 'constructor', from: 6, to: 6, of: 'Store' },
    ...['main.ts', 'store.ts', 'draft.ts'].map((file) => ({ file, mentions: [] })),
    site(1, 'save', 'resolved', { targets: [0] }),
    site(2, 'Store', 'resolved', { targets: [1], also: [2] }),
    site(3, 'save', 'external'),
    site(4, 'save', 'unknown'),
    site(5, 'save', 'local'),
  ]);
  const save = { file: 'main.ts', line: 1, name: 'save', target_file: 'store.ts', target_line: 3, target_name: 'save' };
  const constructor = { line: 2, name: 'Store', target_line: 6, target_name: 'constructor' };

  test.each([
    ['to the target', {}, 'right'],
    ['to the doc comment of the target', { target_line: 1 }, 'right'],
    ['to the constructor of the class', constructor, 'right'],
    ['to a namesake in another file', { target_file: 'draft.ts' }, 'wrong'],
    ['to a namesake in the same file', { target_line: 4 }, 'wrong'],
    ['at a call of something external', { line: 3 }, 'wrong'],
    ['for a name that the file never spells', { name: 'load', target_name: 'load' }, 'wrong'],
    ['at a call that the compiler cannot resolve', { line: 4 }, 'not_judged'],
    ['at a call of a local', { line: 5 }, 'not_judged'],
    ['from a file that was not analysed', { file: 'other.ts' }, 'not_judged'],
  ])('%s', (_, change, outcome) => {
    const edge = { ...save, ...change };
    expect(scoreCalls(truth, [edge, edge]).total).toMatchObject({
      right: 0,
      wrong: 0,
      not_judged: 0,
      expected: 2,
      [outcome]: 1,
    });
  });

  test('counts under its evidence, and not at all when it only may call', () => {
    const edges = [
      { ...save, evidence: 'typed' },
      { ...save, line: 3, evidence: 'syntactic' },
      { ...save, ...constructor, kind: 'may_call', evidence: 'dataflow' },
    ];
    const { total, parts } = scoreCalls(truth, edges);
    expect(total).toMatchObject({ precision: 0.5, recall: 0.5 });
    expect(parts.evidence).toEqual({
      syntactic: { precision: 0, recall: 0, right: 0, wrong: 1, expected: 2 },
      typed: { precision: 1, recall: 0.5, right: 1, wrong: 0, expected: 2 },
    });
  });
});

test('references are scored by line, and a symbol that Sextant lacks misses all of its own', async () => {
  const symbol = (name) => ({ file: 'a.go', line: 1, name, category: 'method' });
  const truth = [
    { analysed: ['a.go'] },
    { symbol: symbol('Save'), direct: ['a.go:2', 'a.go:3'], merged: ['a.go:4'], ignored: ['a.go:1'] },
    { symbol: symbol('Load'), direct: ['a.go:9'], merged: [], ignored: [] },
  ];
  const rows = [1, 2, 2, 3, 5].map((line) => ({ file: 'a.go', line, list: 'references' }));
  const { total, parts, faults } = await scoreReferences(truth, ({ name }) =>
    name === 'Save' ? [...rows, { file: 'a_windows.go', line: 2, list: 'references' }] : undefined,
  );
  expect(total).toEqual({
    precision: 0.6667,
    recall: 0.5,
    right: 2,
    wrong: 1,
    expected: 4,
    not_judged: 2,
    by_symbol: { precision: 0.6667, recall: 0.3334 },
  });
  expect(parts.use.merged).toMatchObject({ right: 0, expected: 1 });
  expect(faults.missed.map(({ line }) => line)).toEqual([4, 9]);
  expect(faults.wrong.map(({ line }) => line)).toEqual([5]);
});

test('the manual shows the recorded figures, and every corpus has some', () => {
  const [corpora, figures] = [corporaOf(DEFAULT_SUITE, []), recordedFigures(DEFAULT_SUITE)];
  expect(corpora.filter(({ name }) => !figures[name]?.calls)).toEqual([]);
  expect(readFileSync(join(CHECKOUT, 'docs', 'accuracy.md'), 'utf8')).toContain(tablesOf(corpora, figures));
});
