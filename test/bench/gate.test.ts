import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digestOf } from '../../bench/accuracy/corpora.mjs';
import { textOfRows, writeGzipped } from '../../bench/accuracy/rows.mjs';
import { CHECKOUT, scratchEnv } from '../surfaces/built.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

// More uses than one answer can hold.
const USES = 1500;
const CORPORA = `
-- shop/store.ts --
export function save() {}
export function load() {}
-- shop/main.ts --
import { load, save } from './store';
save();
load();
-- shop/many.ts --
import { load } from './store';
${Array.from({ length: USES }, () => 'void load;').join('\n')}
`;

const site = (line, name, target) => ({
  file: 'main.ts',
  line,
  name,
  form: 'plain',
  verdict: 'resolved',
  targets: [target],
});
const CALLS = [
  { decl: 0, file: 'store.ts', name: 'save', kind: 'function', from: 1, to: 1 },
  { decl: 1, file: 'store.ts', name: 'load', kind: 'function', from: 2, to: 2 },
  { file: 'main.ts', mentions: [] },
  site(2, 'save', 0),
  site(3, 'load', 1),
];
const LOAD = {
  symbol: { file: 'store.ts', line: 2, name: 'load', category: 'function' },
  direct: ['main.ts:1', 'main.ts:3', ...Array.from({ length: USES + 1 }, (_, index) => `many.ts:${index + 1}`)],
  merged: [],
  ignored: [],
};
const ANALYSED = { analysed: ['main.ts', 'many.ts', 'store.ts'] };

/** A suite of one corpus that is in the cache already, with a truth that Sextant meets in full. */
function shopSuite() {
  const corpora = unpack(CORPORA, { useGit: false });
  const suite = temporaryFolder();
  const shop = { language: 'typescript', digest: digestOf({}, join(corpora, 'shop')) };
  writeFileSync(join(suite, 'corpora.json'), JSON.stringify({ shop }));
  const setTruth = (subject, rows) => writeGzipped(join(suite, 'truth', subject, 'shop.jsonl.gz'), textOfRows(rows));
  setTruth('calls', CALLS);
  setTruth('references', [ANALYSED, LOAD]);
  const bench = (...args) =>
    spawnSync(process.execPath, [join(CHECKOUT, 'bench/accuracy/main.mjs'), '--suite', suite, ...args], {
      env: scratchEnv({ SEXTANT_CORPORA: corpora }),
      encoding: 'utf8',
    });
  return { bench, setTruth, corpora, figures: () => JSON.parse(readFileSync(join(suite, 'figures.json'), 'utf8')) };
}

test('the gate passes at the recorded figures, and fails when calls fall below them', () => {
  const { bench, setTruth, figures } = shopSuite();
  expect(bench('--only', 'calls', '--record').status).toBe(0);
  expect(figures().shop.calls).toMatchObject({ precision: 1, recall: 1, expected: 2 });
  expect(bench('--only', 'calls', '--check').status).toBe(0);

  setTruth('calls', [...CALLS.slice(0, -1), site(3, 'load', 0)]);
  const { status, stdout, stderr } = bench('--only', 'calls', '--check', '--misses', '1');
  expect(stderr).toContain('shop calls: precision fell from 1.0000 to 0.5000.');
  expect(stderr).toContain('shop calls: recall fell from 1.0000 to 0.5000.');
  expect(stdout).toContain('missed main.ts:3 load: truth function save store.ts:1\n    load();');
  expect(status).toBe(1);
});

test('references are read from every page, and the gate fails when one is missed', () => {
  const { bench, setTruth, figures } = shopSuite();
  bench('--only', 'calls', '--record');
  bench('--only', 'references', '--record');
  expect(figures().shop).toMatchObject({
    calls: { recall: 1 },
    references: { precision: 1, recall: 1, right: USES + 3 },
  });

  setTruth('references', [ANALYSED, { ...LOAD, merged: ['main.ts:2'] }]);
  const { status, stderr } = bench('--check');
  expect(stderr).toContain('shop references: recall fell from 1.0000 to 0.9993.');
  expect(status).toBe(1);
});

test('the gate fails for a corpus with no recorded figure', () => {
  const { status, stderr } = shopSuite().bench('--only', 'calls', '--check');
  expect(stderr).toContain('shop calls has no recorded figure');
  expect(status).toBe(1);
});

test.each(['main.ts', 'added.ts'])('a corpus whose %s differs from the pin is not measured', (file) => {
  const { bench, corpora } = shopSuite();
  appendFileSync(join(corpora, 'shop', file), '\n');
  const { status, stderr } = bench();
  expect(stderr).toContain(`delete ${join(corpora, 'shop')} to fetch it again`);
  expect(status).toBe(2);
});

test.each([
  [['shpo'], 'No corpus is named "shpo"; there are shop.'],
  [['--misses', 'many'], '--misses takes a whole number'],
  [['--only', 'imports'], '--only takes calls or references'],
  [['--record', '--check'], 'give one'],
])('%j is refused with its cause', (args, message) => {
  const { status, stderr } = shopSuite().bench(...args);
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});
