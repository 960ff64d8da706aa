import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FAILURE, inFolder, junit, measuredProject, sample } from './support.js';

const [GO, PYTHON, SCRIPT] = ['go', 'python', 'javascript'].map((name) => sample(`${name}.txtar`));
const FAILING = 'failing in the last run';
const RETRIED = 'flaky: failed and passed in the last run';

describe('test cases to symbols', () => {
  test.each([
    ['go-junit-report', FAILING],
    ['gotestsum', RETRIED],
  ])('%s, with subtests and reruns', async (tool, note) => {
    const { write, troubles, show } = await measuredProject(GO);
    await write('report.xml', sample(`${tool}.xml`));
    expect(await troubles()).toEqual({
      'cart/cart_test.go#TestOne': note,
      'cart/cart_test.go#TestTotal': `${FAILING} (1 of 2 cases)`,
    });
    expect((await show()).reports).toMatchObject([{ tests: 4, passed: 1, skipped: 1, unmapped: 0 }]);
  });

  test("Go's short package names, and testify's methods", async () => {
    const suite =
      '-- tax/suite_test.go --\npackage tax\ntype S struct{}\nfunc TestAll(t *testing.T) {}\nfunc (s *S) TestRate() {}\n';
    const { write, troubles } = await measuredProject(GO + suite);
    await write(
      'junit.xml',
      junit(['tax', 'TestTotal', FAILURE], ['cart', 'TestTotal'], ['tax', 'TestAll/TestRate', FAILURE]),
    );
    expect(Object.keys(await troubles())).toEqual(['tax/cart_test.go#TestTotal', 'tax/suite_test.go#S.TestRate']);
  });

  test('pytest, with parameters, reruns, subtests and inherited tests', async () => {
    const { write, troubles, show } = await measuredProject(PYTHON);
    await write('test-results/unit.xml', sample('pytest.xml'));
    expect(await troubles()).toEqual({
      'tests/test_cart.py#test_total': `${FAILING} (1 of 3 cases)`,
      'tests/test_cart.py#test_retry': RETRIED,
      'tests/test_cart.py#Shared.test_shared': FAILING,
      'tests/test_cart.py#CartCase.test_steps': FAILING,
    });
    expect((await show()).reports).toMatchObject([{ tests: 6, passed: 1, skipped: 1, unmapped: 0 }]);
  });

  test('a pytest test that fails every rerun is failing, and a file that cannot be imported is', async () => {
    const { write, troubles } = await measuredProject(PYTHON);
    const report = junit(
      ['tests.test_cart', 'test_retry'],
      ['tests.test_cart', 'test_retry', FAILURE],
      ['', 'tests.test_cart', '<error/>'],
    );
    await write('junit.xml', report.replace('"all"', '"pytest"'));
    expect(await troubles()).toEqual({ 'tests/test_cart.py': FAILING, 'tests/test_cart.py#test_retry': FAILING });
  });

  test.each(['jest', 'vitest', 'node', 'mocha'])('%s, with nested suites and computed titles', async (tool) => {
    const { write, troubles, show } = await measuredProject(inFolder('a', SCRIPT) + inFolder('b', SCRIPT));
    await write('b/junit.xml', sample(`${tool}.xml`));
    expect(await troubles()).toEqual({
      'b/test/cart.test.js#total.when empty.works': FAILING,
      'b/test/cart.test.js#total.takes ${size} prices': `${FAILING} (1 of 2 cases)`,
    });
    expect((await show()).reports).toMatchObject([{ tests: 5, passed: 2, skipped: 1, unmapped: 0 }]);
  });

  test('titles from each, from a variable, and that are too long to keep', async () => {
    const long = 'very '.repeat(30);
    const { write, troubles } = await measuredProject(`-- a.test.ts --
describe('sum', () => {
  it.each([[1, 2]])('adds %i to $b', () => {});
  it('adds 1 to nothing', () => {});
  it('${long}long', () => {});
  it('rounds', () => {});
});
describe('table', () => {
  for (const row of rows) it(row.name, () => {});
});`);
    const names = ['sum > adds 1 to 2', `sum > ${long}long`, 'table > first', 'sum > deleted'];
    await write('junit.xml', junit(...names.map((name) => ['a.test.ts', name, FAILURE] as [string, string, string])));
    expect(Object.keys(await troubles())).toEqual([
      'a.test.ts sum > deleted',
      'a.test.ts#sum.adds %i to $b',
      expect.stringContaining('a.test.ts#sum.very very'),
      'a.test.ts#table.row.name',
    ]);
  });

  test('one title in two files is neither test, and is not a retry', async () => {
    const { write, troubles } = await measuredProject(
      "-- a.test.js --\nit('works', () => {});\n-- b.test.js --\nit('works', () => {});\n",
    );
    await write('junit.xml', junit([' works', ' works', FAILURE], [' works', ' works']));
    expect(await troubles()).toEqual({ works: `${FAILING} (1 of 2 cases)` });
  });

  test('a retry that is written inside its case', async () => {
    const { write, troubles } = await measuredProject(SCRIPT);
    await write('junit.xml', junit(['cart.test.js', 'Cart \u203A works', '<flakyFailure/>']));
    expect(await troubles()).toEqual({ 'test/cart.test.js#Cart.works': RETRIED });
  });

  test('get_symbol_context notes each flaky or failing test, and only those', async () => {
    const { write, about, text } = await measuredProject(GO);
    await write('junit.xml', sample('gotestsum.xml'));
    expect(await about('One')).toMatchObject({
      test_callers: [{ in: 'cart/cart_test.go#TestOne', run_note: RETRIED }],
      test_runs: [{ id: 'cart/cart_test.go#TestOne', run_note: RETRIED }],
    });
    expect(await text('get_symbol_context', { symbol: 'One' })).toContain(
      `flaky or failing tests: 1\n  TestOne  cart/cart_test.go:18: ${RETRIED}`,
    );
    expect((await about('TestOne')).run_note).toBe(RETRIED);
    expect((await about('cart/cart_test.go')).test_runs).toHaveLength(2);
    expect(JSON.stringify(await about('tax/cart.go#Total'))).not.toContain('run_note');
  });
});

describe('across runs', () => {
  const ID = 'cart/cart_test.go#TestOne';

  /** `P` and `F` are runs, `e` edits the code, `u` undoes all edits and `d` edits a data file. */
  async function after(steps: string) {
    const opened = await measuredProject(GO);
    const original = readFileSync(join(opened.root, 'cart/cart.go'), 'utf8');
    for (const [position, step] of steps.split('').entries()) {
      if (step === 'e' || step === 'u')
        await opened.write('cart/cart.go', step === 'u' ? original : `${original}// ${position}\n`);
      else if (step === 'd') await opened.write('cart/testdata/prices.xml', `<a>${position}</a>`);
      else {
        await opened.write('junit.xml', junit(['example.com/shop/cart', 'TestOne', step === 'F' ? FAILURE : '']));
        await opened.about('One');
      }
    }
    return opened;
  }

  test.each([
    ['FP', 'flaky across runs: passed and failed on the same code (failed in 1 of 2 runs)'],
    ['PF', `${FAILING}; flaky across runs: passed and failed on the same code (failed in 1 of 2 runs)`],
    ['FeFuP', 'flaky across runs: passed and failed on the same code (failed in 2 of 3 runs)'],
    ['PeFePeFeP', 'flaky across runs: keeps switching between passing and failing (failed in 2 of 5 runs)'],
    ['FF', FAILING],
    ['Fe', `${FAILING} [stale: the code has changed since]`],
    ['FeP', undefined],
    ['FdP', undefined],
    ['FePeFeP', undefined],
    ['PeFuPeFuP', undefined],
  ])('%s', async (steps, note) => {
    expect((await (await after(steps)).troubles())[ID]).toBe(note);
  });

  test('a fix that came before the failing report was first seen is not flakiness', async () => {
    const { write, edit, troubles } = await after('');
    await write('junit.xml', junit(['cart', 'TestOne', FAILURE]));
    await edit('cart/cart.go', (text) => `${text}// fixed\n`);
    expect((await troubles())[ID]).toContain('stale');
    await write('junit.xml', junit(['cart', 'TestOne']));
    expect(await troubles()).toEqual({});
  });

  test('nor is a fix that came while the failing run went on', async () => {
    const { write, edit, troubles } = await after('');
    const started = `timestamp="${new Date(Date.now() - 2000).toISOString()}" name="all"`;
    await edit('cart/cart.go', (text) => `${text}// fixed\n`);
    await write('junit.xml', junit(['cart', 'TestOne', FAILURE]).replace('name="all"', started));
    await troubles();
    await write('junit.xml', junit(['cart', 'TestOne']));
    expect(await troubles()).toEqual({});
  });

  test('nor are different parameters, in runs or in shards', async () => {
    const { write, troubles } = await measuredProject(PYTHON);
    await write('junit-1.xml', junit(['tests.test_cart', 'test_total[one]', FAILURE]));
    await write('junit-2.xml', junit(['tests.test_cart', 'test_total[two]']));
    expect(await troubles()).toEqual({ 'tests/test_cart.py#test_total': FAILING });
  });

  test('a report is recorded once, without its messages, and the last 20 are kept', async () => {
    const { show, edit, write, troubles, dataFolder } = await after(`F${'P'.repeat(18)}`);
    await edit('junit.xml', (text) => text);
    expect((await show()).runs_recorded).toBe(19);
    await write('junit.xml', junit(['cart', 'TestOne']));
    expect((await troubles())[ID]).toContain('failed in 1 of 20 runs');
    await write('junit.xml', junit(['cart', 'TestOne']));
    expect(await show()).toMatchObject({ runs_recorded: 20, flaky_tests: [] });
    const stored = readFileSync(join(dataFolder, 'records.db'), 'latin1');
    expect([stored.includes('TestOne'), stored.includes('secret')]).toEqual([true, false]);
  });

  test('an unusable store costs the history and not the answer', async () => {
    const { write, about, dataFolder } = await after('');
    writeFileSync(join(dataFolder, 'records.db'), 'not a database, and long enough to be taken for a header');
    await write('junit.xml', sample('gotestsum.xml'));
    const { test_runs, notes } = await about('One');
    expect(test_runs).toMatchObject([{ run_note: RETRIED }]);
    expect(notes).toContainEqual(expect.stringMatching(/^earlier test runs are left out: The records cannot be read/));
  });
});
