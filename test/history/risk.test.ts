import { expect, test } from 'vitest';
import { isFix } from '../../src/analysis/history/churn.js';
import type { Commit } from '../../src/analysis/history/history.js';
import { riskOf } from '../../src/analysis/risk/risk.js';
import { openIndexer } from '../support/graph.js';
import { unpack } from '../support/txtar.js';
import { freshHistory, repository } from './repository.js';

async function risksIn(root: string) {
  const [snapshot, history] = await Promise.all([openIndexer(root).refresh(), freshHistory(root)]);
  const risk = (id: string) => riskOf(snapshot, snapshot.symbolWithId(id)!, history);
  const reasons = (id: string) => Object.fromEntries(risk(id).reasons.map(({ signal, text }) => [signal, text]));
  return { risk, reasons };
}

test('a test counts for less the further it is, and is no caller', async () => {
  const { reasons } = await risksIn(
    unpack(`
-- a.py --
def one(): two()
def two():
    def inner(): three()
    return inner
def three(): _four()
def _four(): _four()
-- test_a.py --
from a import one
def test_one(): one()
`),
  );
  expect(reasons('a.py#one')).toEqual({ exposure: 'public' });
  expect(reasons('a.py#two').tests).toBe('nearest test 2 calls away');
  expect(reasons('a.py#three').tests).toBe('nearest test 3 calls away');
  expect(reasons('a.py#_four')).toEqual({ callers: '1 caller', tests: 'no test within 3 resolved calls' });
  expect(reasons('test_a.py#test_one')).toEqual({});
});

test('implementers count for an interface, and its callers for them', async () => {
  const { reasons } = await risksIn(
    unpack(`
-- go.mod --
module example.com/shop
-- store/store.go --
package store
type Store interface{ Save() }
type disk struct{}
func (disk) Save() {}
type Decoy struct{}
func (Decoy) Save(key string) {}
-- main.go --
package main
import "example.com/shop/store"
func run(s store.Store) { s.Save() }
`),
  );
  const used = { callers: '1 caller', exposure: 'used from 1 other folder' };
  expect(reasons('store/store.go#Store.Save')).toEqual({ ...used, implementers: '1 implementer' });
  expect(reasons('store/store.go#disk.Save')).toMatchObject(used);
  expect(reasons('store/store.go#Decoy.Save').callers).toBeUndefined();
});

test('a long, much used, often fixed function is high, and a search cut short claims no absence of tests', async () => {
  const repo = repository();
  const callers = Array.from({ length: 60 }, (_, at) => `export function f${at}() { hub(); }\n`);
  repo.write('lib/hub.ts', `export function hub() {\n${'  hub.name;\n'.repeat(298)}}\n`);
  repo.write('main.ts', `import { hub } from './lib/hub';\n${callers.join('')}`);
  for (const message of ['Start', 'Fix it', 'Fix it again', 'Tune it']) repo.commit(message, ['lib/hub.ts']);
  expect((await risksIn(repo.root)).risk('lib/hub.ts#hub')).toEqual({
    score: 69,
    level: 'high',
    reasons: [
      { signal: 'callers', points: 30, text: '60 callers' },
      { signal: 'tests', points: 13, text: 'no direct test' },
      { signal: 'exposure', points: 10, text: 'used from 1 other folder' },
      { signal: 'size', points: 10, text: '300 lines' },
      { signal: 'fixes', points: 4, text: '2 fixes to the file' },
      { signal: 'churn', points: 2, text: 'file changed 4 times in a year' },
    ],
  });
});

test.each([
  ['fix(css): keep the order', true],
  ['net/dns: fixed a race', true],
  ['Avoid a crash on empty input', true],
  ['Revert "Cache the result"', true],
  ['Add a prefix to fixtures', false],
  ['Use fixed-width integers', false],
  ['docs: fix a link', false],
  ['fix(deps): update all dependencies', false],
  ['Fix typos', false],
])('"%s" is a fix: %s', (subject, expected) => {
  expect(isFix({ subject } as Commit)).toBe(expected);
});
