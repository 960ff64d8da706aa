import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../support/ask.js';

const SHOP = `
-- package.json [bom] [crlf] --
{ "name": "shop", "bin": { "shop": "dist/cli.js" },
  "exports": { ".": { "types": "./dist/index.d.ts", "default": "./dist/index.js" }, "./gone": "./dist/gone.js" },
  "scripts": { "seed": "tsx --no-cache tools/seed.ts && echo done", "lint": "eslint src/db/store.ts" } }
-- src/cli.ts --
import { serve } from './index';
function run() {
  serve();
}
run();
-- src/index.ts --
export { serve } from './web/server';
-- src/web/server.ts --
import { order } from './orders';
import { Store } from '../db/store';
/** Serves. */
export function serve() {
  order(new Store());
}
-- src/web/orders.ts --
import { Store } from '../db/store';
export function order(store: Store) {
  store.save();
}
-- src/db/store.ts --
export class Store {
  save() {}
  drop() {}
}
-- tools/seed.ts --
import { Store } from '../src/db/store';
new Store().save();
-- test/orders.test.ts --
import { order } from '../src/web/orders';
test('orders', () => order(null!));
-- vendor/copy.js --
require('../src/db/store');
-- examples/demo/package.json --
{ "bin": "main.js" }
-- examples/demo/main.js --
require('../../src/db/store');
`;

function entriesOf({ entry_points }: Record<string, { file: string; why: string }[]>) {
  return entry_points.map(({ file, why }) => `${file} ${why}`);
}

test('the tour goes from the program through what it uses to the hub, with lines and reasons', async () => {
  expect(await (await openProject(SHOP)).text('repo_overview')).toContain(
    [
      '  1. src/cli.ts:2-4 run - entry point: bin shop',
      '  2. src/web/server.ts:4-6 serve - step 1 uses it at line 3; the file has 2 dependents',
      '  3. src/web/orders.ts:2-4 order - step 2 uses it at line 5; the file has 1 dependent',
      '  4. src/db/store.ts:1-4 Store - step 3 uses it at line 2; the file has 3 dependents',
    ].join('\n'),
  );
});

test('entry points, hubs and subsystems are of own source alone', async () => {
  const data = await (await openProject(SHOP)).data('repo_overview');
  expect(entriesOf(data)).toEqual(['src/cli.ts bin shop', 'src/index.ts export shop', 'tools/seed.ts script seed']);
  expect(data.hubs[0]).toMatchObject({ file: 'src/db/store.ts', fan_in: 3, names: ['Store'] });
  expect(data.subsystems.map(({ name }: { name: string }) => name)).toEqual(['src/web', 'src/*', 'src/db', 'tools']);
  expect(data.subsystems[0]).toMatchObject({ files: 2, lines: 10, depends_on: [{ name: 'src/db', files: 2 }] });
});

test('path looks at one part, which may hold no source', async () => {
  const { data, refusal } = await openProject(SHOP);
  const web = await data('repo_overview', { path: './src/web/' });
  expect(web.tour.map(({ id }: { id: string }) => id)).toEqual(['src/web/server.ts#serve', 'src/web/orders.ts#order']);
  expect(web.subsystems).toMatchObject([{ name: 'src/web', depends_on: [{ name: 'src/db' }] }]);
  expect(entriesOf(await data('repo_overview', { path: 'examples' }))).toEqual([
    'examples/demo/main.js bin examples/demo/package.json',
  ]);
  expect(await refusal('repo_overview', { path: 'nowhere' })).toContain('There is no file "nowhere"');
  expect(await refusal('repo_metrics', { path: '../..' })).toContain('outside the root');
});

test.each([
  ['pyproject.toml', '[project.scripts]\nshop = "shop.cli:start [extra]"'],
  ['pyproject.toml [bom] [crlf]', '[tool.poetry.scripts]\nshop = "shop.cli:start"'],
  [
    'setup.cfg [crlf]',
    '[options.entry_points]\nconsole_scripts =\n    shop = shop.cli:start\nother =\n    x = shop.job:y',
  ],
  ['setup.py', 'setup(entry_points={"console_scripts": [\n  "shop=shop.cli:start",\n]})'],
])('a Python command is read from %s', async (manifest, text) => {
  const { data } = await openProject(`
-- ${manifest} --
${text}
-- shop/__init__.py --
-- shop/__main__.py --
-- shop/cli.py --
from . import job
def helper(): job.work()
def start(): helper()
-- shop/job.py --
def work(): ...
if __name__ == '__main__': work()
`);
  const overview = await data('repo_overview');
  expect(entriesOf(overview)).toEqual([
    'shop/cli.py command shop',
    'shop/__main__.py __main__ module',
    'shop/__init__.py package shop',
    'shop/job.py __main__ block',
  ]);
  expect(overview.tour).toHaveLength(3);
  expect(overview.tour[0].id).toBe('shop/cli.py#start');
});

test('a Go main package is an entry point, a function of that name elsewhere is not, and broken manifests are named', async () => {
  const { data } = await openProject(`
-- package.json --
{ "bin": 7, "scripts": [
-- pyproject.toml --
[project
-- cmd/a/a.go --
package main
func main() {}
-- lib/lib.go --
package lib
func main() {}
`);
  const overview = await data('repo_overview');
  expect(entriesOf(overview)).toEqual(['cmd/a/a.go main package']);
  expect(overview.notes).toEqual(['entry points may be missing, for errors in package.json, pyproject.toml']);
});

test('metrics count what is there, and follow an edit', async () => {
  const { data, root, refresh } = await openProject(SHOP);
  const [metrics, status] = [await data('repo_metrics'), await data('repo_status')];
  expect(metrics).toMatchObject({
    files: 9,
    lines: 26,
    symbols: status.symbols,
    edges: status.edges,
    calls: status.calls,
    symbols_by_kind: { class: 1, method: 2, function: 3 },
    documented: { count: 1, total: 5, percent: 20 },
    test_reach: { direct: 1, reached: 2, total: 5, percent: 40 },
    fan_in: { median: 1, max: 3 },
    cycle_counts: { eager: 0, lazy: 0, type_only: 0 },
  });
  expect(metrics.largest_functions[0]).toMatchObject({ id: 'src/cli.ts#run', lines: 3 });

  writeFileSync(join(root, 'src/db/store.ts'), "import '../web/orders';\nexport class Store { save() {} }\n");
  await refresh();
  const edited = await data('repo_metrics');
  expect(edited.test_reach).toMatchObject({ reached: 2, total: 4 });
  expect(edited.cycles).toMatchObject([
    { kind: 'eager', size: 2, loop: [{ file: 'src/db/store.ts', line: 1 }, { line: 1 }] },
  ]);
});

test.each(['repo_overview', 'repo_metrics'])('%s says when there is no code', async (tool) => {
  const text = await (await openProject('-- notes.txt --\nhello')).text(tool);
  expect(text).toContain('no source file is indexed');
  expect(text).not.toMatch(/NaN|undefined|null/);
});

test.each(['repo_overview', 'repo_metrics', 'ingestion_report'])('%s fits the least budget', async (tool) => {
  const { text, data } = await openProject(SHOP);
  expect(Buffer.byteLength(await text(tool, { max_tokens: 256 }))).toBeLessThanOrEqual(1024);
  const small = await data(tool, { max_tokens: 256 });
  expect(Buffer.byteLength(JSON.stringify(small))).toBeLessThanOrEqual(1024);
  expect(small.files ?? small.total_files_scanned).toBeGreaterThan(0);
});
