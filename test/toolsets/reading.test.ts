import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { idsOf, openProject, placesOf } from '../support/ask.js';
import { git } from '../support/txtar.js';
import { GO, PYTHON, TYPESCRIPT } from './projects.js';

const NESTED = `
-- a.ts --
import { Component } from 'framework';
import { gone } from './gone';
import { b } from './b';

@Component({ tag: 'x' })
export class Widget {
  private size = 1;
  draw(items: string[]) {
    function helper() {}
    items.forEach((item) => {
      helper();
    });
  }
}
-- b.ts --
export const b = 1;
-- c.ts --
import './a';
`;

describe('read_symbol', () => {
  test('numbers the source, with its doc comment', async () => {
    const { text } = await openProject(TYPESCRIPT);
    expect((await text('read_symbol', { symbol: 'DiskStore.save' })).split('\n')).toEqual([
      'DiskStore.save  src/store.ts:13-16',
      '12\t  /** Writes one key. */',
      '13\t  save(key: string): void {',
      '14\t    this.count++;',
      '15\t    flush(key);',
      '16\t  }',
    ]);
  });

  test('stops at max_lines and continues from the offset that it gives', async () => {
    const { data } = await openProject(TYPESCRIPT);
    const first = await data('read_symbol', { symbol: 'flush', max_lines: 2 });
    expect(first).toMatchObject({ states: ['truncated'], more: [{ total: 3, omitted: 1 }] });
    const rest = await data('read_symbol', { symbol: 'flush', max_lines: 2, ...first.more[0].continue_with });
    expect(rest).toMatchObject({ lines: [{ line: 23, text: '}' }], states: [] });
  });

  test('finds the smallest symbol or callback around a line, or else the top-level code', async () => {
    const { data } = await openProject(NESTED);
    expect((await data('read_symbol', { file: 'a.ts', line: 11 })).symbol).toMatchObject({
      kind: 'callback',
      start_line: 10,
    });
    expect((await data('read_symbol', { file: 'a.ts', line: 9 })).symbol.id).toBe('a.ts#Widget.draw');
    expect(await data('read_symbol', { file: 'a.ts', line: 2 })).toMatchObject({ start_line: 1, end_line: 4 });
  });

  test('reads a file that was saved with CRLF and a BOM like a clean one', async () => {
    const source = 'def é():\n    return "ü"\n';
    const { data } = await openProject(`-- a.py --\n${source}-- b b.py [crlf] [bom] --\n${source}`);
    const lines = async (symbol: string) => (await data('read_symbol', { symbol })).lines;
    expect(await lines('b b.py:é')).toEqual(await lines('a.py:é'));
  });
});

describe('file_outline', () => {
  test('hides locals and callbacks by default', async () => {
    const { text } = await openProject(NESTED);
    expect((await text('file_outline', { file: 'a.ts' })).split('\n')).toEqual([
      'a.ts  typescript, 14 lines',
      'broken: 1 site here names what does not exist: ./gone',
      'symbols: 3',
      '5-14 class Widget',
      '  7 field size [private]',
      '  8-13 draw(items: string[])',
      'broken references: 1',
      'a.ts',
      "  2 [./gone: module not found]: import { gone } from './gone';",
    ]);
  });

  test('adds what is asked for', async () => {
    const { data } = await openProject(NESTED);
    const include = ['imports', 'importers', 'decorators', 'callbacks', 'locals'];
    expect(await data('file_outline', { file: 'a.ts', include })).toMatchObject({
      imports: ['b.ts'],
      external_imports: ['framework'],
      unresolved_imports: [{ specifier: './gone', line: 2 }],
      importers: [{ file: 'c.ts', line: 1 }],
      symbols: [{ decorators: ["@Component({ tag: 'x' })"] }, {}, {}, { name: 'helper' }, { kind: 'callback' }],
    });
  });

  test('filters by kind, and can go without signatures', async () => {
    const { text } = await openProject(PYTHON);
    const answer = await text('file_outline', { file: 'models.py', kinds: ['method'], summary_only: true });
    expect(answer.split('\n').slice(2)).toEqual([
      '5-7 method Model.save',
      '11-12 method Audited.save',
      '20-21 method Order.total',
    ]);
  });

  test('says that a broken file is partial', async () => {
    const { data } = await openProject('-- a.py --\ndef good():\n    pass\n\ndef bad(:\n');
    const answer = await data('file_outline', { file: 'a.py' });
    expect(answer).toMatchObject({ status: 'partial', states: ['partial'] });
    expect(idsOf(answer.symbols)).toContain('a.py#good');
  });
});

describe('get_symbol_context', () => {
  test('of a method gives its doc, relatives, callers, tests and callees', async () => {
    const answer = await (await openProject(TYPESCRIPT)).data('get_symbol_context', { symbol: 'DiskStore.save' });
    expect(answer.summary).toBe('Writes one key.');
    expect(idsOf(answer.supertypes)).toEqual(['src/store.ts#Store.save']);
    expect(placesOf(answer.callers)).toEqual(['src/shop.ts:11', 'src/shop.ts:6']);
    expect(placesOf(answer.test_callers)).toEqual(['test/store.test.ts:8']);
    expect(idsOf(answer.callees)).toEqual(['src/store.ts#flush']);
  });

  test('in full adds indirect callers, and the public ones that no test reaches', async () => {
    const answer = await (
      await openProject(TYPESCRIPT)
    ).data('get_symbol_context', { symbol: 'flush', verbosity: 'full' });
    expect(answer.callers).toContainEqual(expect.objectContaining({ in: 'src/shop.ts#main', depth: 3 }));
    expect(answer.untested_public_callers.map(({ name }) => name)).toEqual(['checkout', 'backup', 'main']);
  });

  test('of a Go type includes the methods in other files', async () => {
    const answer = await (await openProject(GO)).data('get_symbol_context', { symbol: 'Store' });
    expect(idsOf(answer.members)).toEqual(['store/store.go#Store.Hits', 'store/get.go#Store.Get']);
  });

  test.each(['store', 'store/', './store', 'example.com/shop/store'])('of the package %s', async (symbol) => {
    const answer = await (await openProject(GO)).data('get_symbol_context', { symbol });
    expect(answer).toMatchObject({
      folder: 'store',
      kind: 'package',
      summary: 'Package store keeps things.',
      imported_by: [{ name: 'cmd/shop', files: 1 }],
    });
    expect(answer.types.map(({ name }) => name)).toEqual(['Store', 'Counter', 'Getter', 'Cached']);
  });

  test('of a dotted module, a file or the root', async () => {
    const { data } = await openProject(PYTHON);
    expect(await data('get_symbol_context', { symbol: 'shop.db' })).toMatchObject({ folder: 'shop/db' });
    expect(await data('get_symbol_context', { symbol: 'shop.db.models' })).toMatchObject({ file: 'shop/db/models.py' });
    expect(await data('get_symbol_context', { symbol: 'views.py' })).toMatchObject({ imports: ['shop/db/models.py'] });
    expect(await data('get_symbol_context', { symbol: '.' })).toMatchObject({ folder: '.', files: 5, test_files: 1 });
  });

  test('of a package is not taken for a function of its name further down', async () => {
    const { data } = await openProject('-- app/__init__.py --\n-- app/auth/context.py --\ndef auth(): pass\n');
    expect(await data('get_symbol_context', { symbol: 'app.auth' })).toMatchObject({ folder: 'app/auth' });
  });
});

describe('repo_status', () => {
  test('gives the commit, the changes, the counts and what is wrong', async () => {
    const { root, data, refresh } = await openProject(
      '-- a.py --\ndef f(x):\n    f(len(x))\n    x.g()\n    x.h()\n-- b.ts --\nconst = ;\n-- c.min.js --\nx\n-- tsconfig.json --\n{ "extends": "./gone.json" }\n-- d.ts --\nimport "x";\n',
      { useGit: true },
    );
    git(root, 'commit', '-qm', 'Start');
    writeFileSync(join(root, 'new.go'), 'package main\n');
    await refresh();
    const answer = await data('repo_status');
    expect(answer).toMatchObject({
      git: { commit: git(root, 'rev-parse', 'HEAD').trim(), branch: 'main', is_clean: false },
      uncommitted: ['new.go'],
      files: 4,
      partial_files: [{ file: 'b.ts', error_lines: [1] }],
      skipped_files: [{ file: 'c.min.js', reason: 'minified' }],
      warnings: [expect.stringContaining('tsconfig.json')],
      states: ['partial'],
    });
    expect(answer.languages[1]).toMatchObject({
      language: 'python',
      symbols: 1,
      calls: { total: 4, resolved_percent: 50 },
    });
  });

  test('works without git or source', async () => {
    const { text } = await openProject('-- README --\nhello\n');
    expect(await text('repo_status')).toMatch(/git: no repository[^]*no source file is indexed/);
  });
});
