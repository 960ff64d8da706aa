import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { StaleSourceError } from '../../src/graph/source-lines.js';
import { idsOf, openProject, placesOf } from '../support/ask.js';
import { GO, PYTHON, TYPESCRIPT } from './projects.js';

const callers = (symbol: string, more = {}) => ({ symbol, direction: 'callers', ...more });

describe('callers', () => {
  test('show each line, with dispatch, tests and possible sites apart', async () => {
    const { text } = await openProject(TYPESCRIPT);
    expect(await text('get_call_graph', callers('DiskStore.save'))).toBe(
      [
        'DiskStore.save  src/store.ts:13-16  save(key: string): void',
        'callers: 1 site',
        'src/shop.ts',
        '  11 backup: disk.save(name);',
        'callers by dispatch or through a value: 1 site',
        'src/shop.ts',
        "  6 checkout [via Store.save]: store.save('order');",
        'test callers: 1 site',
        'test/store.test.ts',
        `  8 "saves a key": new DiskStore().save('k');`,
        'possible (same name, receiver of unknown type): 1 site',
        'src/shop.ts',
        '  13 backup: thing.save();',
      ].join('\n'),
    );
  });

  test('in Python follow the order of bases, and a call through super is not dispatched', async () => {
    const { data } = await openProject(PYTHON);
    const answer = await data('get_call_graph', callers('Audited.save'));
    expect(answer.callers).toMatchObject([
      { file: 'shop/views.py', line: 12, evidence: 'syntactic' },
      { line: 13, route: 'dispatch', via: 'shop/db/models.py#Model.save' },
    ]);
    expect(placesOf(answer.test_callers)).toEqual(['tests/test_models.py:5']);
    expect(placesOf(answer.possible_callers)).toEqual(['shop/views.py:15']);
  });

  test('of a constructor include the instantiation of classes that inherit it', async () => {
    const { data } = await openProject(PYTHON);
    expect(placesOf((await data('get_call_graph', callers('Model.__init__'))).callers)).toEqual(['shop/views.py:11']);
  });

  test('in Go come through implicit interfaces', async () => {
    const { text, data } = await openProject(GO);
    const answer = await data('get_call_graph', callers('store.(*Store).Get'));
    expect(placesOf(answer.callers)).toEqual(['cmd/shop/main.go:11', 'cmd/shop/main.go:6']);
    expect(placesOf(answer.test_callers)).toEqual(['store/store_test.go:10']);
    expect(await text('get_call_graph', callers('Store.Get'))).toContain(
      '6 lookup [via store.Getter.Get]: return g.Get',
    );
  });

  test('go deeper on request, and mark only the step that closes a cycle', async () => {
    const { data } = await openProject(`
-- a.ts --
export function leaf() {}
export function ping() { leaf(); pong(); }
export function pong() { ping(); }
export function top() { pong(); leaf(); }
`);
    const answer = await data('get_call_graph', callers('leaf', { depth: 4 }));
    const steps = answer.callers.map((step) => `${step.depth ?? 1} ${step.in}${step.cycle ? ' cycle' : ''}`);
    expect(steps).toEqual(['1 a.ts#ping', '1 a.ts#top', '2 a.ts#pong', '3 a.ts#ping cycle', '3 a.ts#top']);
  });

  test('of a local function lead on to the callers of the function around it', async () => {
    const { data } = await openProject(`
-- a.ts --
export function leaf() {}
export function outer() {
  function inner() { leaf(); }
  return inner;
}
export function top() { outer(); }
`);
    const answer = await data('get_call_graph', callers('leaf', { depth: 2 }));
    expect(answer.callers.map((step) => step.in)).toEqual(['a.ts#outer.inner', 'a.ts#top']);
  });

  test('on a long line show the part around the call', async () => {
    const filler = "'padding', ".repeat(30);
    const { data } = await openProject(`-- a.ts --\nfunction f() {}\nconst x = [${filler}f(), ${filler}];\n`);
    const [{ text }] = (await data('get_call_graph', callers('f'))).callers;
    expect(text).toMatch(/^….{40,60}f\(\).{60,100}…$/);
  });

  test('are never shown with the text of a file that has changed since', async () => {
    const { root, text } = await openProject(TYPESCRIPT);
    writeFileSync(join(root, 'src/shop.ts'), '// gone\n');
    await expect(text('get_call_graph', callers('checkout'))).rejects.toThrow(StaleSourceError);
  });
});

describe('"no callers"', () => {
  const LIBRARY = '-- lib.ts --\nexport function work() {}\n';

  test('is said when nothing could call it', async () => {
    const { text } = await openProject(`${LIBRARY}-- broken.ts --\nexport function other( {\n`);
    expect(await text('get_call_graph', callers('work'))).toMatch(/\nno callers [^\n]*$/);
  });

  test.each([
    ['it is passed as a value', "-- a.ts --\nimport { work } from './lib';\nsetTimeout(work);\n", 'used as a value: 1'],
    ['a site of that name is unresolved', '-- a.ts --\nexport const f = (x) => x.work();\n', 'possible (same name'],
    ['a broken file mentions it', '-- a.ts --\nconst = work(;\n', 'partial: syntax errors at a.ts:1'],
    ['a file was skipped', '-- a.min.js --\nwork()\n', 'skipped, so not searched: a.min.js (minified)'],
    ['a rename is half done', "-- a.ts --\nimport { toil } from './lib';\ntoil();\n", 'toil at a.ts:2'],
  ])('is not said when %s', async (_, files, reason) => {
    const answer = await (await openProject(LIBRARY + files)).text('get_call_graph', callers('work'));
    expect(answer).toContain('callers: none resolved');
    expect(answer).toContain(reason);
    expect(answer).not.toContain('no callers');
  });

  test('is not said of what a decorator or the language calls', async () => {
    const { text } = await openProject(`
-- app.py --
from flask import app

@app.route("/")
def home(): pass

class Page:
    def __str__(self): return ""
`);
    expect(await text('get_call_graph', callers('home'))).toContain('unconfirmed: @app.route("/") may register it');
    expect(await text('get_call_graph', callers('__str__'))).toContain('callers: none resolved');
  });

  test('possible sites are counted when the main list fills the budget', async () => {
    const calls = Array.from({ length: 200 }, (_, n) => `export function f${n}(a: A) { a.run(); }`).join('\n');
    const { text } = await openProject(`-- a.ts --\nclass A { run() {} }\n${calls}\nconst g = (x) => x.run();\n`);
    const answer = await text('get_call_graph', callers('A.run', { max_tokens: 256 }));
    expect(answer).toMatch(/callers: 200 sites in 1 file, (\d+) shown[^]*omitted \(offset=\1 for more\)/);
    expect(answer).toContain('possible (same name, receiver of unknown type): 1 site');
  });
});

describe('callees', () => {
  test('include overrides, and name the calls that could not be followed', async () => {
    const { data } = await openProject(TYPESCRIPT);
    expect(
      (await data('get_call_graph', { symbol: 'checkout', direction: 'callees', depth: 2 })).callees,
    ).toMatchObject([
      { id: 'src/store.ts#Store.save', call_lines: [6] },
      { id: 'src/store.ts#DiskStore.save', route: 'dispatch' },
      { id: 'test/store.test.ts#FakeStore.save', labels: ['test'] },
      { id: 'src/store.ts#flush', depth: 2, caller: 'src/store.ts#DiskStore.save' },
    ]);
    const { unresolved_calls } = await data('get_call_graph', { symbol: 'backup', direction: 'callees' });
    expect(unresolved_calls).toMatchObject([{ line: 13, name: 'save', reason: 'unknown-receiver' }]);
  });

  test('count the overrides of a member that has too many to follow', async () => {
    const classes = Array.from({ length: 20 }, (_, n) => `class W${n} implements W { write() {} }`).join('\n');
    const { data } = await openProject(
      `-- a.ts --\ninterface W { write(): void }\n${classes}\nconst f = (w: W) => w.write();`,
    );
    const { callees } = await data('get_call_graph', { symbol: 'f', direction: 'callees' });
    expect(callees).toMatchObject([{ id: 'a.ts#W.write', overrides_not_followed: 20 }]);
  });

  test('of a constant that passes on a function point to that function', async () => {
    const { text } = await openProject('-- a.ts --\nfunction real() {}\nexport const alias = real;\n');
    expect(await text('get_call_graph', { symbol: 'alias' })).toContain('its value comes from a.ts#real');
  });

  test('come with the callers by default', async () => {
    const answer = await (await openProject(GO)).data('get_call_graph', { symbol: 'lookup' });
    expect(placesOf(answer.callers)).toEqual(['cmd/shop/main.go:13']);
    expect(idsOf(answer.callees)).toEqual([
      'store/store.go#Getter.Get',
      'store/get.go#Store.Get',
      'store/store_test.go#fake.Get',
    ]);
  });
});

describe('find_path', () => {
  test('shows each site, through dispatch', async () => {
    const { text } = await openProject(TYPESCRIPT);
    expect((await text('find_path', { from: 'main', to: 'flush' })).split('\n').slice(2)).toEqual([
      'path: 3 calls',
      'main -> checkout',
      '  src/shop.ts:19: checkout(new DiskStore());',
      'checkout -> DiskStore.save [via Store.save]',
      "  src/shop.ts:6: store.save('order');",
      'DiskStore.save -> flush',
      '  src/store.ts:15: flush(key);',
    ]);
  });

  test('takes the shortest way', async () => {
    const { path } = await (await openProject(GO)).data('find_path', { from: 'main', to: 'Store.Get' });
    expect(placesOf(path)).toEqual(['cmd/shop/main.go:11']);
  });

  test('uses values and guesses only when it must, and says so', async () => {
    const { data } = await openProject(`
-- a.ts --
export class Job { finishUp() { goal(); } }
export function goal() {}
function handler(job) { job.finishUp(); }
export function start() { setTimeout(handler); }
`);
    const answer = await data('find_path', { from: 'start', to: 'goal' });
    expect(answer.path.map(({ use, evidence }) => `${use} ${evidence}`)).toEqual([
      'references inferred',
      'calls inferred',
      'calls syntactic',
    ]);
    expect(answer.states).toEqual(['unconfirmed']);
  });

  test('tells a path that does not exist from one that may', async () => {
    const { data } = await openProject(TYPESCRIPT);
    expect(await data('find_path', { from: 'flush', to: 'main' })).toMatchObject({ found: false, states: [] });
    expect(await data('find_path', { from: 'backup', to: 'main' })).toMatchObject({
      found: false,
      states: ['unconfirmed'],
    });
  });
});
