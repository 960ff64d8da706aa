import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findSymbol } from '../../src/toolkit/symbol-lookup.js';
import { idsOf, openProject } from '../support/ask.js';
import { GO, PYTHON, TYPESCRIPT } from '../toolsets/projects.js';

async function checkSpellings(archive: string, id: string, spellings: string[]) {
  const snapshot = (await openProject(archive)).snapshot();
  const found = spellings.map((spelling) => [spelling, findSymbol(snapshot, spelling).symbol.id]);
  expect(found).toEqual(spellings.map((spelling) => [spelling, id]));
}

describe('a symbol is accepted as people write it', () => {
  test('in TypeScript', () =>
    checkSpellings(TYPESCRIPT, 'src/store.ts#DiskStore.save', [
      'DiskStore.save',
      'DiskStore#save',
      'DiskStore::save',
      'DiskStore.prototype.save',
      'DiskStore.save()',
      'DiskStore<T>.save(key: string)',
      ' `DiskStore.save` ',
      'store.DiskStore.save',
      'CachedStore.save',
      'src/store.ts#DiskStore.save',
      'src/store.ts:DiskStore.save',
      'store.ts:DiskStore.save',
      './src/store.ts:13',
      'src\\store.ts:15:5',
      'src/store.ts:13-16',
    ]));

  test('in Python, where an inherited method follows the order of bases', () =>
    checkSpellings(PYTHON, 'shop/db/models.py#Audited.save', [
      'shop.db.models.Audited.save',
      'models.Audited.save',
      'shop.db.models:Audited.save',
      'shop/db/models.py::Audited::save',
      'Order.save',
      'shop.Order.save',
    ]));

  test('in Go', () =>
    checkSpellings(GO, 'store/get.go#Store.Get', [
      'Store.Get',
      'store.Store.Get',
      'store.(*Store).Get',
      '(*Store).Get',
      '(*store.Store).Get',
      'func (s *Store) Get(key string)',
      'example.com/shop/store.Store.Get',
      '(*example.com/shop/store.Store).Get',
      'Method|(*~/store.Store).Get',
      'acme/shop|Method|(*example.com/shop/store.Store).Get',
      'Cached.Get',
      'get.go:Get',
    ]));

  test('with odd names', async () => {
    const archive =
      '-- a.test.ts --\nclass A { #x() {} [Symbol.iterator]() {} }\nit("reads a.b: c (fast)", () => {});\n';
    await checkSpellings(archive, 'a.test.ts#A.#x', ['#x', 'A.#x', 'A#x']);
    await checkSpellings(archive, 'a.test.ts#A.[iterator]', ['A.[Symbol.iterator]']);
    await checkSpellings(archive, 'a.test.ts#reads a.b: c (fast)', ['reads a.b: c (fast)', 'a.test.ts:2']);
  });

  test('an anonymous default export goes by the name of its file', async () => {
    const archive =
      '-- lib/wrap.js --\nmodule.exports = () => {};\n-- lib/Cart.ts --\nexport default class { add() {} }\n';
    await checkSpellings(archive, 'lib/wrap.js#default', ['wrap', 'wrap()']);
    await checkSpellings(archive, 'lib/Cart.ts#default.add', ['Cart.add']);
  });

  test('every id leads back to its symbol', async () => {
    const snapshot = (await openProject(TYPESCRIPT + PYTHON + GO)).snapshot();
    const ids = snapshot.files.all().flatMap(({ symbols }) => idsOf([...symbols.all]));
    expect(ids.map((id) => findSymbol(snapshot, id).symbol.id)).toEqual(ids);
  });

  test('an inherited member says where it comes from', async () => {
    const { text } = await openProject(TYPESCRIPT);
    expect(await text('read_symbol', { symbol: 'CachedStore.save' })).toContain(
      'CachedStore inherits save from DiskStore',
    );
  });
});

describe('namesakes', () => {
  test('are listed by id, the most used first, and `file` narrows them', async () => {
    const { root, refusal, data } = await openProject(TYPESCRIPT);
    expect(await refusal('read_symbol', { symbol: 'save' })).toBe(
      '"save" is ambiguous, with 4 symbols; qualify it, add "file", or retry with an id: ' +
        'src/store.ts#DiskStore.save, src/draft.ts#Draft.save, src/store.ts#Store.save, test/store.test.ts#FakeStore.save',
    );
    for (const file of ['src/draft.ts', 'draft.ts', join(root, 'src/draft.ts')])
      expect((await data('read_symbol', { symbol: 'save', file })).symbol.id).toBe('src/draft.ts#Draft.save');
  });

  test('are listed only so far', async () => {
    const classes = Array.from({ length: 50 }, (_, n) => `class C${n} { run() {} }`).join('\n');
    const { refusal } = await openProject(`-- a.ts --\n${classes}\n`);
    expect(await refusal('read_symbol', { symbol: 'run' })).toMatch(/a\.ts#C7\.run and 42 more$/);
  });

  test('that are locals, test titles or stubs do not compete, and are noted', async () => {
    const { data } = await openProject(`
-- a.js --
export function parse() {}
export function other() { function parse() {} }
-- types.d.ts --
export function parse(): void;
-- a.test.js --
describe('parse', () => {});
`);
    const answer = await data('read_symbol', { symbol: 'parse' });
    expect(answer.symbol.id).toBe('a.js#parse');
    expect(answer.notes).toEqual([expect.stringMatching(/^passed over 3 namesakes.*types\.d\.ts:1/)]);
  });

  test('that are merged declarations are one thing', async () => {
    const { data } = await openProject(`
-- a.ts --
export interface Box { size: number }
export const Box = () => 1;
export namespace Box { export type Size = number }
let typed: Box;
Box();
`);
    expect((await data('find_references', { symbol: 'Box' })).references.map(({ line }) => line)).toEqual([5, 4]);
    expect((await data('read_symbol', { symbol: 'Box' })).lines).toHaveLength(3);
  });
});

describe('an unknown symbol', () => {
  test.each([
    ['chekout', /did you mean src\/shop\.ts#checkout\?$/],
    ['diskstore', /did you mean src\/store\.ts#DiskStore/],
    ['DiskStore.sav', /did you mean src\/store\.ts#DiskStore\.save,/],
    ['Nothing.flush', /did you mean src\/store\.ts#flush\?$/],
    ['src/draft.ts:flush', /in src\/draft\.ts; did you mean src\/store\.ts#flush\?$/],
    ['zzzz', /try the search tool/],
  ])('%s is refused with a remedy', async (symbol, remedy) => {
    const message = await (await openProject(TYPESCRIPT)).refusal('find_references', { symbol });
    expect(message).toMatch(/^No symbol is named "/);
    expect(message).toMatch(remedy);
  });

  test('that is still called names the calls', async () => {
    const { refusal } = await openProject('-- c.ts --\nexport const f = (x) => x.old();\n');
    expect(await refusal('get_call_graph', { symbol: 'old' })).toContain('used at 1 unresolved site (c.ts:1)');
  });
});

describe('a file that is not indexed', () => {
  test.each([
    ['../outside.ts', /leads outside the root/],
    ['lib.min.js', /was skipped \(minified\)/],
    ['a.ts', /\.gitignore or \.sextant\.yaml leaves it out/],
    ['rows.csv', /not in an indexed language/],
    ['src/indx.ts', /no file "src\/indx\.ts"; did you mean lib\/index\.ts, src\/index\.ts\?/],
    ['src', /is a folder/],
    ['index.ts', /names 2 files; give one of: lib\/index\.ts, src\/index\.ts/],
  ])('%s is refused with the reason', async (file, reason) => {
    const files = ['lib.min.js', 'a.ts', 'src/a.ts', 'rows.csv', 'src/index.ts', 'lib/index.ts'];
    const { refusal } = await openProject(
      `-- .gitignore --\n/a.ts\n${files.map((each) => `-- ${each} --\n1;\n`).join('')}`,
    );
    expect(await refusal('file_outline', { file })).toMatch(reason);
    expect(await refusal('read_symbol', { file, line: 1 })).toMatch(reason);
  });
});
