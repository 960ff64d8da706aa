import { readdirSync, readFileSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { Indexer } from '../../src/indexer/indexer.js';
import { dump, dumpFromScratch, openIndexer } from '../support/graph.js';
import { needs } from '../support/platform.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

const PROJECT = `
-- store.ts --
const PASSWORD = 'correct horse battery staple';
/** Keeps things. */
export class Store { save() { return 'a sentence inside a body' + PASSWORD; } }
-- main.ts --
import { Store } from './store';
new Store().save();
-- tool.py --
def run():
    run()
`;

async function indexOnce(root: string, cacheFolder: string) {
  const indexer = new Indexer({ root, cacheFolder });
  const lines = dump(await indexer.refresh());
  await indexer.close();
  return { lines, ...indexer.lastUpdate, problem: indexer.cacheProblem };
}

function databasesIn(cache: string) {
  const names = readdirSync(cache, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(?:db|log)$/.test(name));
  return names.sort().map((name) => join(cache, name));
}

test('a new process loads the saved index, and neither parses nor links', async () => {
  const [root, cache] = [unpack(PROJECT), temporaryFolder()];
  const first = await indexOnce(root, cache);
  expect(first).toMatchObject({ relinked: ['main.ts', 'store.ts', 'tool.py'], problem: undefined });
  expect(await indexOnce(root, cache)).toMatchObject({ lines: first.lines, parsed: 0, relinked: [] });
});

test('a question that stays open does not put off the save', async () => {
  const [root, cache] = [unpack(PROJECT), temporaryFolder()];
  const indexer = openIndexer(root, cache);
  await indexer.refresh();
  const hasGraph = () => databasesIn(cache).some((file) => file.endsWith('.log') && statSync(file).size > 0);
  await indexer.whileAnswering(() => vi.waitUntil(hasGraph, 60_000));
  expect(await indexOnce(root, cache)).toMatchObject({ parsed: 0, relinked: [] });
});

test('a second worktree with the same content parses nothing', async () => {
  const cache = temporaryFolder();
  const first = await indexOnce(unpack(PROJECT), cache);
  expect(await indexOnce(unpack(PROJECT), cache)).toMatchObject({
    lines: first.lines,
    parsed: 0,
    relinked: first.relinked,
  });
});

test('an edit between processes parses one file', async () => {
  const [root, cache] = [unpack(PROJECT), temporaryFolder()];
  await indexOnce(root, cache);
  writeFileSync(join(root, 'main.ts'), `import { Store } from './store';\n\nnew Store().save();\n`);
  expect(await indexOnce(root, cache)).toMatchObject({
    lines: await dumpFromScratch(root),
    parsed: 1,
    relinked: ['main.ts'],
  });
});

test('an edit that keeps the size and the modification time is seen', async () => {
  const root = unpack('-- a.ts --\nexport function one() {}\n');
  const indexer = openIndexer(root);
  utimesSync(join(root, 'a.ts'), 1000, 1000);
  await indexer.refresh();
  writeFileSync(join(root, 'a.ts'), 'export function two() {}\n');
  utimesSync(join(root, 'a.ts'), 1000, 1000);
  expect((await indexer.refresh()).symbolsNamed('two')).toHaveLength(1);
});

test('the index holds no function body and no constant text', async () => {
  const cache = temporaryFolder();
  await indexOnce(unpack(PROJECT), cache);
  const stored = databasesIn(cache)
    .map((file) => readFileSync(file, 'latin1'))
    .join();
  expect(stored).toContain('Keeps things.');
  expect(stored).not.toMatch(/inside a body|battery staple/);
});

test.for([
  ['deleted', (file: string) => (needs('a way to remove an open database'), rmSync(file))],
  ['truncated', (file: string) => truncateSync(file, statSync(file).size >> 1)],
  [
    'overwritten in the middle',
    (file: string) => writeFileSync(file, readFileSync(file, 'latin1').replaceAll('Store', 'Stone'), 'latin1'),
  ],
] as const)('a store that was %s gives the right graph, also after an edit', async ([, damage]) => {
  for (const which of [0, 1]) {
    const [root, cache] = [unpack(PROJECT), temporaryFolder()];
    await indexOnce(root, cache);
    damage(databasesIn(cache)[which]);
    writeFileSync(join(root, 'more.ts'), `import { Store } from './store';\nnew Store().save();\n`);
    const expected = await dumpFromScratch(root);
    expect((await indexOnce(root, cache)).lines).toEqual(expected);
    expect(await indexOnce(root, cache)).toMatchObject({ lines: expected, relinked: [] });
  }
});

test('a cache folder that cannot be made costs nothing but a note', async () => {
  const root = unpack(PROJECT);
  const result = await indexOnce(root, join(root, 'main.ts', 'cache'));
  expect(result.lines).toEqual(await dumpFromScratch(root));
  expect(result.problem).toContain('SEXTANT_CACHE_DIR');
});

test('two processes that save in turn leave an index that is whole', async () => {
  const [root, cache] = [unpack(PROJECT), temporaryFolder()];
  await indexOnce(root, cache);
  const [early, late] = [new Indexer({ root, cacheFolder: cache }), new Indexer({ root, cacheFolder: cache })];
  writeFileSync(join(root, 'tool.py'), 'def other(): ...\n');
  await early.refresh();
  writeFileSync(join(root, 'store.ts'), 'export class Store {}\n');
  await late.refresh();
  await late.close();
  await early.close();
  expect((await indexOnce(root, cache)).lines).toEqual(await dumpFromScratch(root));
});

test('processes that save in turn append their rows, and the file is written anew before it has grown much', async () => {
  const files = Array.from({ length: 20 }, (_, n) => `-- f${n}.ts --\nexport function f${n}() {}\n`);
  const [root, cache] = [unpack(files.join('')), temporaryFolder()];
  await indexOnce(root, cache);
  const log = databasesIn(cache)[1];
  const sizes = [statSync(log).size];
  // Long enough for the files' stamps to be trusted, so that only edited rows change.
  await setTimeout(2100);
  await indexOnce(root, cache);
  for (let edit = 0; edit < 8; edit++) {
    const pair = [new Indexer({ root, cacheFolder: cache }), new Indexer({ root, cacheFolder: cache })];
    for (const [turn, indexer] of pair.entries()) {
      writeFileSync(join(root, 'f0.ts'), `export function edit${edit}by${turn}() {}\n`);
      await indexer.refresh();
    }
    for (const indexer of pair) await indexer.close();
    sizes.push(statSync(log).size);
    expect(await indexOnce(root, cache)).toMatchObject({ lines: await dumpFromScratch(root), relinked: [] });
  }
  expect(Math.max(...sizes) / sizes[0]).toBeGreaterThan(1.1);
  expect(Math.max(...sizes) / sizes[0]).toBeLessThan(2);
});
