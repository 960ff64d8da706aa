import { describe, expect, test } from 'vitest';
import { idsOf, openProject, placesOf } from '../support/ask.js';
import { GO, PYTHON, TYPESCRIPT } from './projects.js';

describe('find_references', () => {
  test('sorts uses by kind, and folds imports', async () => {
    const { text } = await openProject(TYPESCRIPT);
    expect((await text('find_references', { symbol: 'DiskStore' })).split('\n').slice(1)).toEqual([
      'extended: 1 line',
      'src/store.ts',
      '  19 CachedStore: export class CachedStore extends DiskStore {}',
      'instantiated: 1 line',
      'src/shop.ts',
      '  19 main: checkout(new DiskStore());',
      'used as a type: 1 line',
      'src/shop.ts',
      '  9 backup: export function backup(disk: DiskStore, thing) {',
      'instantiated in tests: 1 line',
      'test/store.test.ts',
      `  8 "saves a key": new DiskStore().save('k');`,
      'imported or re-exported: 2 lines in 2 files',
      '  src/ shop.ts:2',
      '  test/ store.test.ts:1',
    ]);
  });

  test('keeps uses through an interface, and possible ones, apart', async () => {
    const answer = await (await openProject(TYPESCRIPT)).data('find_references', { symbol: 'DiskStore.save' });
    expect(placesOf(answer.references)).toEqual(['src/shop.ts:11']);
    expect(answer.related).toMatchObject([{ line: 6, via: 'src/store.ts#Store.save' }]);
    expect(placesOf(answer.possible_references)).toEqual(['src/shop.ts:13']);
  });

  test('tells writes from reads', async () => {
    const { data } = await openProject(TYPESCRIPT + GO);
    const uses = async (symbol: string) =>
      (await data('find_references', { symbol })).references.map(({ use, line }) => `${use} ${line}`);
    expect(await uses('DiskStore.count')).toEqual(['writes 14', 'reads 15']);
    expect(await uses('Store.Hits')).toEqual(['writes 5']);
  });

  test('of a file are its importers, and of an unused symbol none', async () => {
    const { data, text } = await openProject(PYTHON);
    expect(placesOf((await data('find_references', { symbol: 'shop/db/models.py' })).imports)).toEqual([
      'shop/__init__.py:2',
      'shop/views.py:2',
      'tests/test_models.py:1',
    ]);
    expect(await text('find_references', { symbol: 'Order.total' })).toMatch(/\nno references$/);
  });
});

describe('get_implementations', () => {
  test('of an interface reaches indirect classes, with tests apart', async () => {
    const answer = await (await openProject(TYPESCRIPT)).data('get_implementations', { symbol: 'Store' });
    expect(answer.implementations).toMatchObject([
      { name: 'DiskStore', relation: 'implements' },
      { name: 'CachedStore', via: 'src/store.ts#DiskStore' },
    ]);
    expect(idsOf(answer.test_implementations)).toEqual(['test/store.test.ts#FakeStore']);
  });

  test('of a method gives overrides in both directions', async () => {
    const { data } = await openProject(PYTHON);
    expect(idsOf((await data('get_implementations', { symbol: 'Model.save' })).implementations)).toEqual([
      'shop/db/models.py#Audited.save',
    ]);
    expect(idsOf((await data('get_implementations', { symbol: 'Audited.save' })).supertypes)).toEqual([
      'shop/db/models.py#Model.save',
    ]);
  });

  test('in Go goes by method sets, in both directions', async () => {
    const { data } = await openProject(GO);
    expect(idsOf((await data('get_implementations', { symbol: 'store.Getter' })).implementations)).toEqual([
      'store/store.go#Store',
      'store/store.go#Cached',
    ]);
    expect((await data('get_implementations', { symbol: 'store.Store' })).supertypes).toMatchObject([
      { name: 'Getter', relation: 'satisfies' },
    ]);
  });

  test('lists a base that did not resolve as possible', async () => {
    const { data } = await openProject(`
-- base.ts --
export class Base {}
-- moved.ts --
import { Base } from './old-base';
export class Heir extends Base {}
`);
    const answer = await data('get_implementations', { symbol: 'Base' });
    expect([answer.implementations, placesOf(answer.possible_implementations)]).toEqual([[], ['moved.ts:2']]);
  });

  test('refuses a function', async () => {
    const { refusal } = await openProject(TYPESCRIPT);
    expect(await refusal('get_implementations', { symbol: 'flush' })).toMatch(/is a function.*use find_references/);
  });
});

describe('find_definition', () => {
  test('follows the edge at a position, however the position is given', async () => {
    const { data } = await openProject(TYPESCRIPT);
    const at = async (args: object) => idsOf((await data('find_definition', args)).definitions);
    expect(await at({ file: 'src/shop.ts', line: 11, symbol: 'save' })).toEqual(['src/store.ts#DiskStore.save']);
    expect(await at({ file: 'src/shop.ts', line: 12, column: 16 })).toEqual(['src/draft.ts#Draft.save']);
    expect(await at({ symbol: 'src/shop.ts:12:8' })).toEqual(['src/draft.ts#Draft']);
    expect(await at({ file: 'src/shop.ts', line: 12 })).toEqual(['src/draft.ts#Draft', 'src/draft.ts#Draft.save']);
    expect(await at({ symbol: 'flush', file: 'src/shop.ts' })).toEqual(['src/store.ts#flush']);
    expect(await at({ symbol: 'Draft' })).toEqual(['src/draft.ts#Draft']);
  });

  test.each([
    ['src/shop.ts', 11, 'name', /name: local, .*line 10: const name/],
    ['src/shop.ts', 11, 'disk', /disk: local, .*line 9/],
    ['src/shop.ts', 10, 'join', /join: external, .*line 1: import/],
    ['src/shop.ts', 14, 'forEach', /forEach: external/],
    ['src/shop.ts', 13, 'save', /save: unresolved, receiver of unknown type\n.*Draft\.save/],
    ['src/shop.ts', 18, 'main', /main \[declared\]/],
    ['shop/views.py', 16, 'json', /json: external, .*line 1/],
    ['shop/views.py', 16, 'order', /order: local, .*line 11/],
    ['cmd/shop/main.go', 13, 's', /s: local, .*line 10/],
    ['store/store_test.go', 9, 'testing', /testing: external, .*line 3/],
  ])('says what %s:%i %s is', async (file, line, symbol, expected) => {
    const { text } = await openProject(TYPESCRIPT + PYTHON + GO);
    expect(await text('find_definition', { file, line, symbol })).toMatch(expected);
  });

  test('refuses a position that has no such name', async () => {
    const { refusal } = await openProject(TYPESCRIPT);
    const file = 'src/shop.ts';
    expect(await refusal('find_definition', { file, line: 11, symbol: 'load' })).toMatch(/has no "load".*disk\.save/);
    expect(await refusal('find_definition', { file, line: 99 })).toBe(
      'src/shop.ts has no line 99; give one from 1 to 20.',
    );
    expect(await refusal('find_definition', { line: 3 })).toBe(
      'find_definition needs "symbol", or both "file" and "line".',
    );
  });
});
