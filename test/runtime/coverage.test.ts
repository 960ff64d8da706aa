import { renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { inFolder, measuredProject, sample } from './support.js';

const [GO, PYTHON, SCRIPT] = ['go', 'python', 'javascript'].map((name) => sample(`${name}.txtar`));
const TOTAL = '3 of 4 lines covered (75%)';

describe('coverage by function', () => {
  test('counts the statements of a Go profile, closures included', async () => {
    const { write, coverage, about, text } = await measuredProject(GO);
    await write('cover.out', sample('go.profile'));
    expect((await about('cart/cart.go#Total')).measured).toEqual({
      text: '3 of 4 statements covered (75%)',
      percent: 75,
      at: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:]{8}Z$/),
      stale: false,
      report: 'cover.out',
    });
    expect(await coverage('tax/cart.go#Total')).toBe('1 of 1 statement covered (100%)');
    expect(await coverage('Cart.Empty')).toBe('0 of 1 statement covered (0%)');
    expect(await coverage('One')).toBe('1 of 1 statement covered (100%)');
    expect(await coverage('Each')).toBe('2 of 3 statements covered (67%)');
    expect(await coverage('cart/cart.go')).toBe('6 of 9 statements covered (67%)');
    expect(await text('get_symbol_context', { symbol: 'Each' })).toContain(
      '\nmeasured: 2 of 3 statements covered (67%), in cover.out of ',
    );
  });

  test('adds up Go profiles that were joined', async () => {
    const { write, coverage } = await measuredProject(GO);
    const opposite = sample('go.profile').replace(/ ([01])$/gm, (_, count) => ` ${1 - count}`);
    await write('coverage.out', sample('go.profile') + opposite);
    expect(await coverage('cart/cart.go#Total')).toBe('4 of 4 statements covered (100%)');
  });

  test('a def line that ran at import is not the function running', async () => {
    const { write, coverage, show } = await measuredProject(PYTHON);
    await write('coverage.lcov', sample('pytest.lcov'));
    expect(await coverage('shop/cart.py#total')).toBe(TOTAL);
    expect(await coverage('unused')).toBe('0 of 1 line covered (0%)');
    expect(await coverage('Cart.empty')).toBe('2 of 3 lines covered (67%)');
    // Its one line ran at import, so the report cannot tell.
    expect(await coverage('one')).toBeUndefined();
    expect(await show()).toMatchObject({ functions_measured: 3, never_executed: [{ id: 'shop/cart.py#unused' }] });
  });

  test.each([
    ['jest', TOTAL],
    ['vitest', TOTAL],
    ['node', '4 of 6 lines covered (67%)'],
  ])('an arrow function that %s saw declared has not run', async (tool, total) => {
    const { write, coverage, show } = await measuredProject(SCRIPT);
    await write('coverage/lcov.info', sample(`${tool}.lcov`));
    expect(await coverage('src/cart.js#total')).toBe(total);
    const { never_executed, functions_measured, stale } = await show();
    expect(never_executed.map(({ id }) => id.split('#')[1])).toEqual(['unused', 'one', 'double']);
    expect([functions_measured, stale]).toEqual([5, false]);
  });

  test('tells apart unnamed functions on one line', async () => {
    const { write, coverage } = await measuredProject('-- a.js --\nexport const a = () => 1, b = () => 2;\n');
    await write(
      'lcov.info',
      'SF:a.js\nFN:1,(anonymous_0)\nFN:1,(anonymous_1)\nFNDA:0,(anonymous_0)\nFNDA:2,(anonymous_1)\nDA:1,2\nend_of_record',
    );
    expect([await coverage('a.js#a'), await coverage('a.js#b')]).toEqual([
      '0 of 1 line covered (0%)',
      '1 of 1 line covered (100%)',
    ]);
  });

  test('a later run of a few tests does not undo a run of all', async () => {
    const { write, coverage } = await measuredProject(SCRIPT);
    await write('lcov.info', sample('jest.lcov'));
    await write(
      'coverage/unit.lcov',
      sample('jest.lcov')
        .replace(/^(DA:\d+),\d+/gm, '$1,0')
        .replace(/FNDA:\d+/g, 'FNDA:0'),
    );
    expect(await coverage('src/cart.js#total')).toBe(TOTAL);
  });

  test('reads a report as Windows saves it', async () => {
    const { write, coverage } = await measuredProject(SCRIPT);
    await write('lcov.info', Buffer.from(`\uFEFF${sample('jest.lcov').replaceAll('\n', ' \r\n')}`, 'utf16le'));
    expect(await coverage('src/cart.js#total')).toBe(TOTAL);
  });
});

describe('paths', () => {
  const WORKSPACE = inFolder('packages/a', SCRIPT) + inFolder('packages/b', SCRIPT);

  test.each([
    ['packages/a/coverage/lcov.info', 'src/cart.js'],
    ['packages/a/coverage/lcov.info', '../src/cart.js'],
    ['packages/a/lcov.info', '/app/src/cart.js'],
    ['packages/a/lcov.info', 'packages/a/src/cart.js'],
    ['lcov.info', 'ROOT/packages/a/src/cart.js'],
    ['lcov.info', '/home/runner/work/shop/shop/packages/a/src/cart.js'],
    ['lcov.info', String.raw`D:\a\my shop\packages\a\src\cart.js`],
    ['lcov.info', String.raw`.\packages\a\src\cart.js`],
    ['lcov.info', 'file:///c:/my%20shop/packages/%61/src/cart.js'],
  ])('%s naming %s', async (report, spelled) => {
    const { write, coverage, root } = await measuredProject(WORKSPACE);
    await write(report, sample('jest.lcov').replace('src/cart.js', spelled.replace('ROOT', root)));
    expect(await coverage('packages/a/src/cart.js#total')).toBe(TOTAL);
    expect(await coverage('packages/b/src/cart.js#total')).toBeUndefined();
  });

  test('a path that fits two packages maps to neither, and says so', async () => {
    const { write, about } = await measuredProject(WORKSPACE);
    await write('lcov.info', sample('jest.lcov'));
    const { measured, notes } = await about('packages/a/src/cart.js#total');
    expect(measured).toBeUndefined();
    expect(notes).toContain('1 report not used: lcov.info names no indexed file');
  });

  test("a file that is not here does not take another's place", async () => {
    const file = (path: string) => `-- ${path} --\nexport function f() {\n  return 1;\n}\n`;
    const { write, coverage } = await measuredProject(
      ['src/a.js', 'src/b.js', 'lib/c.js', 'lib/d.js'].map(file).join(''),
    );
    const paths = ['src/a.js', 'src/b.js', 'gone/lib/c.js', 'node_modules/x/lib/d.js'];
    await write('lcov.info', paths.map((path) => `SF:/ci/${path}\nDA:2,1\nend_of_record\n`).join(''));
    expect(await coverage('src/a.js#f')).toBe('1 of 1 line covered (100%)');
    expect([await coverage('lib/c.js#f'), await coverage('lib/d.js#f')]).toEqual([undefined, undefined]);
  });

  test('an installed copy of a Python package maps to its source', async () => {
    const { write, coverage } = await measuredProject(inFolder('src', PYTHON));
    await write('lcov.info', sample('pytest.lcov').replaceAll('SF:', 'SF:.tox/py/lib/site-packages/'));
    expect(await coverage('src/shop/cart.py#total')).toBe(TOTAL);
  });

  test("Go import paths go by their module, and a dependency's are left out", async () => {
    const { write, coverage } = await measuredProject(
      inFolder('api', GO) + inFolder('old', GO.replace('/shop', '/shop/v2')),
    );
    const dependency = 'example.org/other/old/tax/cart.go:3.18,5.2 1 1\n';
    await write('cover.out', sample('go.profile') + dependency);
    expect(await coverage('api/cart/cart.go#Total')).toBe('3 of 4 statements covered (75%)');
    expect(await coverage('old/tax/cart.go#Total')).toBeUndefined();
    await write('old/tax/c.out', 'mode: atomic\nexample.com/shop/v2/tax/cart.go:3.18,5.2 1 0\n');
    expect(await coverage('old/tax/cart.go#Total')).toBe('0 of 1 statement covered (0%)');
  });
});

describe('staleness', () => {
  const prepend = (text: string) => text.replace('func Total', 'func Added() int {\n\treturn 1\n}\n\nfunc Total');

  test('after an edit each function keeps its own figure, marked stale, until the edit is undone', async () => {
    const { write, edit, about, show } = await measuredProject(GO);
    await write('cover.out', sample('go.profile'));
    await about('One');
    await edit('cart/cart.go', prepend);
    expect((await about('cart/cart.go#Total')).measured).toMatchObject({ percent: 75, stale: true });
    expect((await about('Added')).measured).toMatchObject({ text: 'not known', stale: true });
    expect((await about('tax/cart.go#Total')).measured).toMatchObject({ percent: 100, stale: false });
    expect(await show()).toMatchObject({ functions_measured: 1, stale: true, stale_files: ['cart/cart.go'] });
    await edit('cart/cart.go', (text) => text.replace(/func Added[^]*?\n\n/, ''));
    expect((await about('cart/cart.go#Total')).measured).toMatchObject({ percent: 75, stale: false });
  });

  test('a file that was edited before the report was first seen has no figures', async () => {
    const { write, edit, about } = await measuredProject(GO);
    await write('cover.out', sample('go.profile'));
    await edit('cart/cart.go', prepend);
    const { measured } = await about('Added');
    expect(measured.stale).toBe(true);
    expect(measured).not.toHaveProperty('percent');
  });

  test('an old file that is moved into place is a change', async () => {
    const { root, refresh, about } = await measuredProject(
      `${GO}-- tax/old.txt --\npackage tax\n\nfunc Other() int {\n\treturn 0\n}\n`,
    );
    writeFileSync(join(root, 'cover.out'), sample('go.profile'));
    utimesSync(join(root, 'tax/old.txt'), 1, 1);
    // A change time cannot be set.
    await sleep(2100);
    renameSync(join(root, 'tax/old.txt'), join(root, 'tax/cart.go'));
    await refresh();
    expect((await about('Other')).measured).toMatchObject({ text: 'not known', stale: true });
  });

  test.each([
    ['cart/cart.go', GO, 'go.profile', prepend, 'Added'],
    ['src/cart.js', SCRIPT, 'jest.lcov', (text: string) => `function added() {\n  return 1;\n}\n\n${text}`, 'added'],
  ])('a new copy of a report of another version of %s is stale', async (path, archive, report, change, symbol) => {
    const { write, edit, text } = await measuredProject(archive);
    await edit(path, change);
    await write('coverage.txt', sample(report));
    expect(await text('get_symbol_context', { symbol })).toMatch(
      /measured: not known.*stale: it measured another version/,
    );
  });

  test('a new report counts as a change', async () => {
    const { write, coverage } = await measuredProject(GO);
    expect(await coverage('One')).toBeUndefined();
    await write('cover.out', sample('go.profile'));
    expect(await coverage('One')).toContain('100%');
    await write('cover.out', sample('go.profile').replace('17.28 1 1', '17.28 1 0'));
    expect(await coverage('One')).toContain('(0%)');
  });
});
