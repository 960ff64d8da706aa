import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeTool } from '../../src/app/tools/tool-description.js';
import { toolNamed } from '../support/ask.js';
import { git } from '../support/txtar.js';
import { commandsOf, openPlanned, SYSTEM_PYTHON } from './support.js';

const SHOP = `
-- pytest.ini --
# Settings
-- README.md --
Shop
-- money.py --
def rounded(): return 0
def floored(): return 0
-- prices.py --
from money import rounded
def price(): return 1
def total(): return price()
def shown(): return rounded()
def lonely(): return 5
def gone(): return 6
-- tests/fixtures/rates.json --
[1]
-- tests/test_prices.py --
import prices
def test_total(): prices.total()
def test_price(): prices.price()
def test_shown(): prices.shown()
def test_gone(): prices.gone()
def test_rates(): open("fixtures/rates.json")
def test_edited(): assert 7
-- tests/test_other.py --
def test_other(): ...`;

const PYTEST = `${SYSTEM_PYTHON} -m pytest tests/test_prices.py`;
const COMPILE = `${SYSTEM_PYTHON} -m py_compile prices.py`;

test('the answer gives the closest tests first, then the build, then what no test reaches', async () => {
  const { planFor, text } = await openPlanned(SHOP);
  const edit = 'return 1\ndef total(): return price()\ndef shown(): return rounded()\ndef lonely(): return 5';
  const plan = await planFor('prices.py', edit, edit.replace(/\d/g, '9'));
  expect(plan).toMatchObject({
    steps: [{ kind: 'test', reach: 1, tests: 1 }, { kind: 'test', reach: 2 }, { kind: 'build' }],
    untested: [{ id: 'prices.py#lonely' }],
    states: [],
  });
  expect((await text('verify_plan')).split('\n').slice(1)).toEqual([
    '3 steps, each from the root',
    'test, reach 1 (calls changed code):',
    `  ${PYTEST}::test_price`,
    'test, reach 2:',
    `  ${PYTEST}::test_total`,
    'build:',
    `  ${COMPILE}`,
    'untested: 1',
    'prices.py',
    '  5 lonely',
  ]);
});

test('each kind of edit starts the search in its own place', async () => {
  const { planFor } = await openPlanned(SHOP);
  const commands = async (...edit: [string, string, string]) => commandsOf(await planFor(...edit));
  expect(await commands('prices.py', 'def gone(): return 6\n', '')).toEqual([`${PYTEST}::test_gone`, COMPILE]);
  expect(await commands('prices.py', 'import rounded', 'import floored as rounded')).toEqual([
    `${PYTEST}::test_shown`,
    COMPILE,
  ]);
  expect(await commands('prices.py', 'def price', 'print()\ndef price')).toEqual([PYTEST, COMPILE]);
  expect(await commands('tests/fixtures/rates.json', '1', '2')).toEqual([`${PYTEST}::test_rates`]);
  expect(await commands('README.md', 'Shop', 'Store')).toEqual([]);
  expect((await planFor('tests/test_prices.py', '7', '8')).steps[0]).toMatchObject({
    command: `${PYTEST}::test_edited`,
    reach: 0,
  });
  expect((await planFor('pytest.ini', '# Settings', '[pytest]')).steps).toMatchObject([
    { command: `${SYSTEM_PYTHON} -m pytest tests/test_other.py tests/test_prices.py`, is_guess: true },
  ]);
});

test('a removed file selects the tests that used it, and is not compiled', async () => {
  const { root, refresh, data } = await openPlanned(SHOP);
  rmSync(join(root, 'money.py'));
  await refresh();
  expect(commandsOf(await data('verify_plan'))).toEqual([PYTEST]);
});

test('a file that is only named gets the tests of all its code', async () => {
  const { data } = await openPlanned(SHOP);
  const plan = await data('verify_plan', { files: ['money.py'] });
  expect(commandsOf(plan)).toEqual([`${PYTEST}::test_shown`, `${SYSTEM_PYTHON} -m py_compile money.py`]);
  expect(plan.untested).toMatchObject([{ name: 'floored' }]);
});

test('the answer says what it cannot know', async () => {
  const { planFor, root, data, refresh, refusal, text } = await openPlanned(SHOP);
  expect(await text('verify_plan')).toMatch(
    /^no change .*\nnothing to run\nnote: .*already committed, give as base .*$/,
  );
  expect((await planFor('prices.py', 'return 5', 'return 9')).states).toEqual(['unconfirmed']);
  expect((await planFor('prices.py', 'return 1', 'return (')).states).toContain('partial');
  await planFor('prices.py', 'return 1', 'return 9');
  git(root, 'commit', '-qam', 'Raise the price');
  git(root, 'checkout', '-q', 'HEAD~1');
  await refresh();
  expect((await data('verify_plan', { base: 'HEAD', head: 'main' })).notes).toEqual([
    expect.stringContaining('the working tree is not this change'),
  ]);
  expect(await refusal('verify_plan', { head: 'main' })).toContain('needs "base"');
});

const PACKAGES = Array.from({ length: 12 }, (_, at) => `shop/department${at}`);
const LARGE = `
-- go.mod --
module example.com/m
-- price/price.go --
package price
func Price() int { return 1 }
${PACKAGES.map((folder) => {
  const tests = Array.from(
    { length: 8 },
    (_, at) => `func TestPriceOf${folder.slice(5)}Item${at}(t *testing.T) { price.Price() }`,
  );
  return `-- ${folder}/a_test.go --
package a
import ("testing"; "example.com/m/price")
func TestUnrelated(t *testing.T) {}
${tests.join('\n')}`;
}).join('\n')}`;

test('a smaller budget widens the commands, and drops no test', async () => {
  const { planFor, answer } = await openPlanned(LARGE);
  await planFor('price/price.go', 'return 1', 'return 2');
  const commands = [];
  for (const tokens of [4000, 256]) {
    const { text, data } = await answer('verify_plan', { max_tokens: tokens }, 'json');
    const steps = (data.steps as { kind: string; command: string; tests: number }[]).filter(
      ({ kind }) => kind === 'test',
    );
    expect(Math.max(text.length, JSON.stringify(data).length)).toBeLessThanOrEqual(tokens * 4);
    expect([data.more, steps.reduce((sum, { tests }) => sum + tests, 0)]).toEqual([undefined, 96]);
    commands.push(steps.map(({ command }) => command));
  }
  expect(commands).toEqual([
    [expect.stringMatching(/department9 -run '\^\(TestPriceOfdepartment0Item0\|/)],
    [
      `go test ${PACKAGES.toSorted()
        .map((folder) => `./${folder}`)
        .join(' ')}`,
    ],
  ]);
});

test('a recorded run adds what it measured', async () => {
  const { planFor, root } = await openPlanned(SHOP);
  const cases = ['<failure/>', ''].map(
    (outcome) => `<testcase classname="tests.test_prices" name="test_price">${outcome}</testcase>`,
  );
  writeFileSync(join(root, 'junit.xml'), `<testsuite>${cases.join('')}</testsuite>`);
  expect((await planFor('prices.py', 'return 1', 'return 9')).notes.join('\n')).toMatch(
    /flaky.*test_price|test_price.*flaky/,
  );
});

test('a brief gives the tests as commands, and a long list as its packages with a count', async () => {
  const briefOf = async (archive: string, args: object) =>
    (await (await openPlanned(archive)).text('handoff_context', { task: '', ...args })).split('### Tests\n')[1];
  expect(await briefOf(SHOP, { symbols: ['shown'] })).toContain(`- \`${PYTEST}::test_shown\` (1 test)`);
  expect(await briefOf(LARGE, { files: ['price/price.go'] })).toMatch(/^- `go test \.\/shop\/[^^]+` \(96 tests\)/);
});

test('the declaration stays within its part of the budget for the core tools', () => {
  const { name, description, inputSchema } = describeTool(toolNamed('verify_plan'));
  expect(Buffer.byteLength(JSON.stringify({ name, description, inputSchema }))).toBeLessThanOrEqual(620);
});

test('the tests that name a data file are guesses, without those that mean a namesake', async () => {
  const { planFor } = await openPlanned(`
-- tests/fixtures/cycle/index.json --
[1]
-- tests/test_cycle.py --
def test_path(): open("fixtures/cycle/index.json")
def test_joined(): open(join("cycle", "index.json"))
def test_other_folder(): open("fixtures/flat/index.json")
-- tests/test_stranger.py --
def test_bare(): write("index.json")`);
  const { steps } = await planFor('tests/fixtures/cycle/index.json', '1', '2');
  expect(steps).toMatchObject([
    {
      command: `${SYSTEM_PYTHON} -m pytest tests/test_cycle.py::test_path tests/test_cycle.py::test_joined`,
      reach: 2,
      is_guess: true,
    },
  ]);
});
