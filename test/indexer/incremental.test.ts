import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dump, dumpFromScratch, openIndexer } from '../support/graph.js';
import { unpack } from '../support/txtar.js';

async function project(archive: string) {
  const root = unpack(archive);
  const indexer = openIndexer(root);
  await indexer.refresh();
  /** Writes or removes a file, checks the graph against a clean build, and returns the files that were relinked. */
  return async (path: string, text?: string) => {
    if (text === undefined) rmSync(join(root, path));
    else writeFileSync(join(root, path), text);
    const snapshot = await indexer.refresh();
    expect(dump(snapshot)).toEqual(await dumpFromScratch(root));
    return indexer.lastUpdate.relinked;
  };
}

const STORE = `export class User { save() {} }
export class Draft { save() {} }
export function current() { return new User(); }
export function other(): number { return 1; }
`;

const TYPESCRIPT = `
-- store.ts --
${STORE}-- index.ts --
export * from './store';
-- main.ts --
import { current } from './index';
current().save();
-- aside.ts --
import { other } from '@app/store';
other();
-- tsconfig.json --
{ "compilerOptions": { "paths": { "@app/*": ["./*"] } } }
`;

test('moving code or editing an annotated body relinks one file', async () => {
  const edit = await project(TYPESCRIPT);
  expect(await edit('store.ts', `// A comment.\n\n${STORE}`)).toEqual(['store.ts']);
  expect(await edit('store.ts', STORE.replace('return 1', 'current(); return 2'))).toEqual(['store.ts']);
});

test('a changed result type relinks those who used the result, through a re-export, and nobody else', async () => {
  const edit = await project(TYPESCRIPT);
  expect(await edit('store.ts', STORE.replace('new User()', 'new Draft()'))).toEqual(['main.ts', 'store.ts']);
});

test('a new export relinks only those who looked for it', async () => {
  const edit = await project(`${TYPESCRIPT}-- early.ts --\nimport { later } from './store';\nlater();\n`);
  expect(await edit('store.ts', `${STORE}export function unused() {}\n`)).toEqual(['store.ts']);
  expect(await edit('store.ts', `${STORE}export function later() {}\n`)).toEqual(['early.ts', 'store.ts']);
});

test('saving a file without changing it relinks nothing', async () => {
  const edit = await project(TYPESCRIPT);
  expect(await edit('store.ts', STORE.replaceAll('\n', '\r\n'))).toEqual([]);
});

test('a tsconfig edit relinks the files that resolved an alias', async () => {
  const edit = await project(TYPESCRIPT);
  expect(await edit('tsconfig.json', '{}')).toContain('aside.ts');
});

test('adding and removing a file relinks those who probed for it', async () => {
  const edit = await project(`-- main.py --\nimport tools\ntools.run()\n-- aside.py --\ndef aside(): ...\n`);
  expect(await edit('tools.py', 'def run(): ...\n')).toEqual(['main.py', 'tools.py']);
  expect(await edit('tools.py')).toEqual(['main.py']);
});

test('a method added in another file of a Go package relinks its type and its callers', async () => {
  const edit = await project(`
-- go.mod --
module example.com/app
-- cart.go --
package app
type Cart struct{}
-- methods.go --
package app
-- use.go --
package app
func use(c Cart) { c.Total() }
-- aside.go --
package app
func aside() {}
`);
  expect(await edit('methods.go', 'package app\nfunc (c Cart) Total() {}\n')).toEqual([
    'cart.go',
    'methods.go',
    'use.go',
  ]);
});
