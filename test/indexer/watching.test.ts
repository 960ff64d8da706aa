import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Indexer } from '../../src/indexer/indexer.js';
import { ChangeFeed } from '../../src/workspace/change-feed.js';
import { dump, dumpFromScratch, openIndexer } from '../support/graph.js';
import { makeLink, needs } from '../support/platform.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';

const PROJECT = `
-- .gitignore --
*.log
out/
-- src/a.ts --
export function a() {}
-- src/deep/b.ts --
export function b() {}
`;

async function feedOn(root: string) {
  const feed = new ChangeFeed(root);
  onTestFinished(() => feed.close());
  let listed = new Set<string>();
  const poll = async () => {
    const { listing, touched } = await feed.poll((path) => listed.has(path));
    if (listing) listed = new Set(listing.files.keys());
    return touched ? [...touched.keys()] : 'listing';
  };
  await poll();
  return poll;
}

test('an edit is reported by name, without a listing, however it is saved', async () => {
  needs('inotify');
  const root = unpack(PROJECT);
  const poll = await feedOn(root);
  expect(await poll()).toEqual([]);
  writeFileSync(join(root, 'src/a.ts'), '');
  expect(await poll()).toEqual(['src/a.ts']);
  writeFileSync(join(root, 'src/deep/b.ts.tmp'), '');
  renameSync(join(root, 'src/deep/b.ts.tmp'), join(root, 'src/deep/b.ts'));
  expect(await poll()).toEqual(['src/deep/b.ts']);
});

test('an ignored file costs one listing, and then none', async () => {
  needs('inotify');
  const root = unpack(PROJECT);
  const poll = await feedOn(root);
  for (const expected of ['listing', [], []]) {
    writeFileSync(join(root, 'run.log'), 'more');
    expect(await poll()).toEqual(expected);
  }
});

test('more events than the kernel can queue give a listing', async () => {
  needs('inotify');
  const root = unpack(PROJECT);
  const poll = await feedOn(root);
  // The kernel merges equal events that follow each other, so two files take turns.
  for (let round = 0; round < 10_000; round++)
    for (const path of ['src/a.ts', 'src/deep/b.ts']) writeFileSync(join(root, path), 'x');
  expect(await poll()).toBe('listing');
  expect(await poll()).toEqual([]);
});

const write = (root: string, path: string, name: string) =>
  writeFileSync(join(root, path), `export function ${name}() {}\n`);

test.for<[string, ((root: string) => void)[]]>([
  [
    'a file in a folder that was empty',
    [(root) => mkdirSync(join(root, 'new/inner'), { recursive: true }), (root) => write(root, 'new/inner/c.ts', 'c')],
  ],
  [
    'a replaced folder',
    [
      (root) => {
        renameSync(join(root, 'src'), join(root, 'old'));
        mkdirSync(join(root, 'src/deep'), { recursive: true });
        write(root, 'src/deep/b.ts', 'second');
      },
      (root) => write(root, 'src/deep/b.ts', 'third'),
      (root) => write(root, 'old/deep/b.ts', 'fourth'),
    ],
  ],
  [
    'an ignored folder that is let in',
    [
      (root) => (mkdirSync(join(root, 'out/more'), { recursive: true }), write(root, 'out/c.ts', 'c')),
      (root) => writeFileSync(join(root, '.gitignore'), ''),
      (root) => write(root, 'out/more/d.ts', 'd'),
    ],
  ],
  [
    'an ignored file that git is told to track',
    [
      (root) => (mkdirSync(join(root, 'out')), write(root, 'out/c.ts', 'c')),
      (root) => git(root, 'add', '-f', 'out/c.ts'),
      () => {},
      (root) => write(root, 'out/c.ts', 'd'),
    ],
  ],
  [
    "git's own exclude file",
    [(root) => write(root, 'c.ts', 'c'), (root) => writeFileSync(join(root, '.git/info/exclude'), 'c.ts\n')],
  ],
  [
    'a configuration that git ignores',
    [
      (root) => writeFileSync(join(root, '.gitignore'), '.sextant.yaml\n'),
      (root) => writeFileSync(join(root, '.sextant.yaml'), ''),
      (root) => writeFileSync(join(root, '.sextant.yaml'), 'exclude: [deep]\n'),
    ],
  ],
  [
    'a file that becomes a link, and a file again',
    [
      (root) => (rmSync(join(root, 'src/a.ts')), makeLink('/nowhere', join(root, 'src/a.ts'))),
      (root) => rmSync(join(root, 'src/a.ts')),
      (root) => write(root, 'src/a.ts', 'again'),
    ],
  ],
])('%s is seen', async ([, steps]) => {
  const root = unpack(PROJECT);
  const indexer = openIndexer(root);
  expect((await indexer.refresh()).status.unwatchedBecause).toBeUndefined();
  for (const step of steps) {
    step(root);
    expect(dump(await indexer.refresh())).toEqual(await dumpFromScratch(root));
  }
});

test('an edit made while the configuration is broken is seen once it is mended', async () => {
  const root = unpack(PROJECT);
  const indexer = openIndexer(root);
  await indexer.refresh();
  writeFileSync(join(root, '.sextant.yaml'), 'exclude: [\n');
  write(root, 'src/a.ts', 'meanwhile');
  await expect(indexer.refresh()).rejects.toMatchObject({ code: 'bad_config' });
  await expect(indexer.refresh()).rejects.toMatchObject({ code: 'bad_config' });
  rmSync(join(root, '.sextant.yaml'));
  expect((await indexer.refresh()).symbolsNamed('meanwhile')).toHaveLength(1);
});

test('a root that is removed is reported, and one that is put back is read', async () => {
  const root = unpack(PROJECT, { useGit: false });
  const indexer = openIndexer(root);
  await indexer.refresh();
  rmSync(root, { recursive: true });
  await expect(indexer.refresh()).rejects.toMatchObject({ code: 'bad_root' });
  mkdirSync(root);
  write(root, 'c.ts', 'back');
  expect((await indexer.refresh()).symbolsNamed('back')).toHaveLength(1);
});

test('a place that cannot be watched is walked, and says why', async () => {
  needs('inotify');
  const feed = new ChangeFeed('/proc/sys/fs/inotify');
  for (let round = 0; round < 2; round++)
    expect((await feed.poll(() => true)).listing?.files.has('max_user_watches')).toBe(true);
  expect(feed.obstacle).toContain('not on a local file system');
});

test('an idle indexer lets go of its graph, and catches up from disk', async () => {
  const root = unpack(PROJECT);
  const indexer = new Indexer({ root, cacheFolder: temporaryFolder(), idleMs: 20 });
  onTestFinished(() => indexer.close());
  const before = await indexer.refresh();
  await sleep(100);
  write(root, 'src/a.ts', 'later');
  const after = await indexer.refresh();
  expect(indexer.lastUpdate.relinked).toEqual(['src/a.ts']);
  expect(after.files.get('src/deep/b.ts')).not.toBe(before.files.get('src/deep/b.ts'));
  expect(dump(after)).toEqual(await dumpFromScratch(root));
});
