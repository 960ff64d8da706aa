import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { currentBuildFolder } from '../../src/indexer/build-id.js';
import { clearCache, describeCache } from '../../src/indexer/cache-folder.js';
import { savedIndexFile } from '../../src/indexer/saved-index.js';
import { Indexer } from '../../src/indexer/indexer.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

const DAY_MS = 24 * 60 * 60 * 1000;
const projectOf = (name: string) => unpack(`-- a.ts --\nexport function ${name}() {}\n`, { useGit: false });

async function index(root: string, cacheFolder: string) {
  const indexer = new Indexer({ root, cacheFolder, watch: false });
  await indexer.refresh();
  await indexer.close();
  return indexer.lastUpdate;
}

function age(path: string, days: number) {
  const then = new Date(Date.now() - days * DAY_MS);
  utimesSync(path, then, then);
}

const rootsIn = (cache: string) =>
  describeCache(cache)
    .worktrees.map(({ root }) => root)
    .sort();

test('only the 32 most recently used worktrees are kept', async () => {
  const cache = temporaryFolder();
  const roots = Array.from({ length: 33 }, () => projectOf('same'));
  for (const [position, root] of roots.slice(0, 32).entries()) {
    await index(root, cache);
    age(savedIndexFile(currentBuildFolder(cache), root), 2 - position / 100);
  }
  await index(roots[0], cache);
  await index(roots[32], cache);
  expect(rootsIn(cache)).toEqual(roots.toSpliced(1, 1).sort());
});

test("old worktrees and other versions' old indexes are swept, and nothing else in the folder", async () => {
  const [cache, old, fresh] = [temporaryFolder(), projectOf('old'), projectOf('fresh')];
  await index(old, cache);
  age(savedIndexFile(currentBuildFolder(cache), old), 31);
  for (const [name, days] of [
    ['index-aaaaaaaaaaaa', 31],
    ['index-bbbbbbbbbbbb', 1],
    ['index-of-my-books', 400],
  ] as const) {
    mkdirSync(join(cache, name));
    age(join(cache, name), days);
  }
  await index(fresh, cache);
  expect(rootsIn(cache)).toEqual([fresh]);
  expect(readdirSync(cache).sort()).toEqual(['index-bbbbbbbbbbbb', 'index-of-my-books', 'index-source']);
  clearCache(cache);
  expect(readdirSync(cache)).toEqual(['index-of-my-books']);
});

test('facts that no worktree has used for a week are swept, and the others kept', async () => {
  const [cache, kept, dropped] = [temporaryFolder(), projectOf('kept'), projectOf('dropped')];
  for (const root of [kept, dropped]) await index(root, cache);
  clearCache(cache, dropped);
  expect(existsSync(savedIndexFile(currentBuildFolder(cache), kept))).toBe(true);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 8 * DAY_MS });
  await index(projectOf('later'), cache).finally(() => vi.useRealTimers());
  expect((await index(projectOf('kept'), cache)).parsed).toBe(0);
  expect((await index(projectOf('dropped'), cache)).parsed).toBe(1);
});

test('the facts of an edit are dropped when the next edit replaces it', async () => {
  const [cache, root] = [temporaryFolder(), projectOf('first')];
  const indexer = new Indexer({ root, cacheFolder: cache });
  for (const name of ['first', 'draft', 'last']) {
    writeFileSync(join(root, 'a.ts'), `export function ${name}() {}\n`);
    await indexer.refresh();
  }
  await indexer.close();
  const parsed = [];
  for (const name of ['first', 'draft', 'last']) parsed.push((await index(projectOf(name), cache)).parsed);
  expect(parsed).toEqual([0, 1, 0]);
});
