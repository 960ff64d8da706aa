import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dump, dumpFromScratch, openIndexer } from '../support/graph.js';
import { unpack } from '../support/txtar.js';

const PROJECT = `
-- tsconfig.json --
{ "compilerOptions": { "paths": { "@store": ["./disk.ts"] } } }
-- disk.ts --
export function save() {}
-- cloud.ts --
export function save() {}
-- main.ts --
import { save } from '@store';
save();
-- lib.py --
def run(): ...
-- app.py --
from lib import run
run()
`;

test('a variant equals the graph of a tree with those contents, and leaves the real graph as it was', async () => {
  const [root, twin] = [unpack(PROJECT), unpack(PROJECT)];
  const contents = new Map<string, Uint8Array | undefined>([
    ['tsconfig.json', Buffer.from(readFileSync(join(root, 'tsconfig.json'), 'utf8').replace('disk', 'cloud'))],
    ['cloud.ts', Buffer.from('\uFEFF// Far away.\r\nexport function save() {}\r\n')],
    ['lib.py', undefined],
    ['tool', Buffer.from('#!/usr/bin/env python3\ndef main(): main()\n')],
  ]);
  for (const [path, bytes] of contents) {
    if (bytes) writeFileSync(join(twin, path), bytes);
    else rmSync(join(twin, path));
  }
  const indexer = openIndexer(root);
  const snapshot = await indexer.refresh();
  const variant = await indexer.project.variantOf(snapshot, contents);
  expect(dump(variant)).toEqual(await dumpFromScratch(twin));
  expect(dump(variant)).not.toEqual(dump(snapshot));
  expect(variant.linesOf('cloud.ts')[0]).toBe('// Far away.');

  writeFileSync(join(root, 'app.py'), 'from lib import run\n\nrun()\n');
  expect(dump(await indexer.refresh())).toEqual(await dumpFromScratch(root));
  expect(indexer.lastUpdate).toMatchObject({ parsed: 1, relinked: ['app.py'] });
});

test('an undo gets its earlier links back, unless something that they read has changed since', async () => {
  const root = unpack(PROJECT);
  const indexer = openIndexer(root);
  await indexer.refresh();
  const save = async (path: string, text: string) => {
    writeFileSync(join(root, path), text);
    expect(dump(await indexer.refresh())).toEqual(await dumpFromScratch(root));
    return indexer.lastUpdate.restored;
  };
  const original = readFileSync(join(root, 'app.py'), 'utf8');
  expect(await save('app.py', 'from lib import run\n\nrun()\n')).toBe(0);
  expect(await save('app.py', original)).toBe(1);
  expect(await save('app.py', 'pass\n')).toBe(0);
  expect(await save('lib.py', 'def walk(): ...\n')).toBe(0);
  expect(await save('app.py', original)).toBe(0);
});
