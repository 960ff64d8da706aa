import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { changeOf } from '../../src/analysis/change/change.js';
import type { ChangeRequest } from '../../src/analysis/change/model.js';
import { Indexer } from '../../src/indexer/indexer.js';
import { readBlobs } from '../../src/workspace/revisions/blobs.js';
import { makeLink, needs, slashed } from '../support/platform.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';
import { filesOf, openRepository, symbolsOf } from './support.js';

const SHOP = `
-- price.ts --
export function price(count: number) {
  return count * 2;
}
export function tax() {
  return 1;
}
-- cart.ts --
import { price } from './price';
export const total = () => price(1);
-- README.md --
# Shop
`;
const DEARER = 'export function price(count: number, rate = 3) {\n  return count * rate;\n}\n';

test('the current change has staged, unstaged and untracked files', async () => {
  const repository = await openRepository(SHOP);
  await repository.write({ 'price.ts': DEARER });
  repository.git('add', '-A');
  await repository.write({ 'new, one.ts': 'export class Fresh {}\n', 'README.md': null });
  const change = await repository.change();
  expect(filesOf(change)).toEqual(['removed README.md', 'added new, one.ts', 'modified price.ts']);
  expect(symbolsOf(change)).toEqual([
    'added new, one.ts',
    'added new, one.ts#Fresh',
    'signature price.ts#price',
    'removed price.ts#tax',
  ]);
  expect(change.before.linesOf('price.ts')[1]).toBe('  return count * 2;');
  expect(await repository.change()).toBe(change);
});

test('files narrow the change, and one without edits is named', async () => {
  const repository = await openRepository(SHOP);
  await repository.write({ 'price.ts': DEARER, 'README.md': 'x\n' });
  const change = await repository.change({ files: ['price.ts', './cart.ts'] });
  expect(filesOf(change)).toEqual(['named cart.ts', 'modified price.ts']);
  expect(symbolsOf(change)).toContain('changed cart.ts#total');
});

test('base and head compare from their merge base, whatever is checked out', async () => {
  const repository = await openRepository(SHOP);
  repository.git('checkout', '-qb', 'topic');
  await repository.write({ 'price.ts': DEARER });
  repository.commit();
  repository.git('checkout', '-q', 'main');
  await repository.write({ 'later.ts': 'export const later = 1;\n' });
  repository.commit();
  const change = await repository.change({ base: 'main', head: 'topic' });
  expect(symbolsOf(change)).toEqual(['signature price.ts#price', 'removed price.ts#tax']);
  expect(change.isInWorkingTree).toBe(false);
  expect(change.after.files.get('later.ts')).toBeUndefined();
  expect(change.before.files.get('later.ts')).toBeUndefined();
});

async function changeAt(root: string, request: ChangeRequest = {}) {
  const indexer = new Indexer({ root, cacheFolder: false });
  onTestFinished(() => indexer.close());
  return changeOf(indexer.project, await indexer.refresh(), request);
}

test('the current change starts where the branch left its upstream', async () => {
  const repository = await openRepository(SHOP);
  repository.git('checkout', '-qb', 'topic', '--track', 'main');
  await repository.write({ 'price.ts': DEARER });
  repository.commit();
  const change = await repository.change();
  expect([change.label, filesOf(change)]).toEqual([
    expect.stringContaining('merge base with main'),
    ['modified price.ts'],
  ]);
  repository.git('branch', '--unset-upstream');
  expect(filesOf(await repository.change())).toEqual([]);
  expect((await repository.change({ base: 'main..topic' })).isInWorkingTree).toBe(true);
});

test('a kept change is not given after a commit, or after an edit to a file that is not source', async () => {
  const repository = await openRepository(SHOP);
  expect(filesOf(await repository.change())).toEqual([]);
  await repository.write({ 'README.md': 'Other\n' });
  expect(filesOf(await repository.change())).toEqual(['modified README.md']);
  repository.commit();
  expect(filesOf(await repository.change())).toEqual([]);
});

test('a move without git is a rename, and saving with other line ends is no change', async () => {
  const repository = await openRepository(SHOP);
  const price = repository.git('show', 'HEAD:price.ts');
  await repository.write({ 'price.ts': null, 'lib/cost.ts': price.replace('1', '4'), 'README.md': '\uFEFF# Shop\r\n' });
  const change = await repository.change({ files: ['lib', 'README.md'] });
  expect(filesOf(change)).toEqual(['named README.md', 'renamed price.ts -> lib/cost.ts']);
  expect(symbolsOf(change)).toEqual(['changed lib/cost.ts', 'changed lib/cost.ts#tax']);
});

test('blobs come as their bytes, and a link is never followed', async () => {
  const repository = await openRepository(SHOP);
  const wide = Buffer.from(`\uFEFFexport const caf\u00e9 = '\u4e16';\n`, 'utf16le');
  await repository.write({ 'wide.ts': wide });
  makeLink('price.ts', join(repository.root, 'link.ts'));
  repository.commit();
  const id = repository.git('rev-parse', 'HEAD:wide.ts').trim();
  expect((await readBlobs(repository.root, [id, id])).get(id)).toEqual(wide);
  await expect(readBlobs(repository.root, ['1'.repeat(40)])).rejects.toThrow('lacks the object');
  const change = await repository.change({ base: 'HEAD~', head: 'HEAD' });
  expect(symbolsOf(change)).toEqual(['added wide.ts', 'added wide.ts#caf\u00e9']);
  expect(change.files[0]).toMatchObject({ path: 'link.ts', isBinary: true });
});

test('a ref is never an option, and an unknown one is named', async () => {
  const repository = await openRepository(SHOP);
  const written = join(temporaryFolder(), 'written');
  for (const request of [{ base: `--output=${written}` }, { base: 'main', head: '--all' }, { base: '^main' }])
    await expect(repository.change(request)).rejects.toThrow('is not a commit');
  expect(existsSync(written)).toBe(false);
  await expect(repository.change({ base: 'mai' })).rejects.toThrow('did you mean "main"?');
});

test('git runs no command that the repository configures', async () => {
  const repository = await openRepository(`${SHOP}-- .gitattributes --\n* filter=own diff=own\n`);
  await repository.write({ 'price.ts': DEARER });
  repository.commit();
  const marks = temporaryFolder();
  const settings = [
    'core.fsmonitor',
    'diff.external',
    'diff.own.textconv',
    'diff.own.command',
    'filter.own.clean',
    'filter.own.smudge',
    'core.pager',
  ];
  needs('a POSIX shell');
  for (const setting of settings) repository.git('config', setting, `touch ${slashed(marks)}/${setting}; true`);
  mkdirSync(join(repository.root, '.git/hooks'), { recursive: true });
  writeFileSync(join(repository.root, '.git/hooks/post-index-change'), `#!/bin/sh\ntouch ${slashed(marks)}/hook\n`, {
    mode: 0o755,
  });
  await repository.write({ 'price.ts': DEARER.replace('3', '4') });
  for (const request of [{}, { base: 'HEAD~' }, { base: 'HEAD~', head: 'HEAD' }])
    expect(filesOf(await repository.change(request))).toEqual(['modified price.ts']);
  expect(readdirSync(marks)).toEqual([]);
  // Plain git does run them, so the check above can fail.
  repository.git('status');
  expect(readdirSync(marks)).toContain('filter.own.clean');
});

test('without git, only files can be named', async () => {
  const root = unpack(SHOP, { useGit: false });
  await expect(changeAt(root)).rejects.toThrow('not in a git repository');
  expect(filesOf(await changeAt(root, { files: ['cart.ts'] }))).toEqual(['named cart.ts']);
});

test('before the first commit, every file is added', async () => {
  const root = unpack(SHOP);
  expect(filesOf(await changeAt(root))).toEqual(['added README.md', 'added cart.ts', 'added price.ts']);
  await expect(changeAt(root, { base: 'main' })).rejects.toThrow('no commits yet');
});

test('a shallow clone says what it lacks', async () => {
  const repository = await openRepository(SHOP);
  repository.git('branch', 'old');
  repository.commit();
  const clone = temporaryFolder();
  git(clone, 'clone', '-q', '--depth=1', '--no-single-branch', pathToFileURL(repository.root).href, '.');
  expect(filesOf(await changeAt(clone))).toEqual([]);
  await expect(changeAt(clone, { base: 'HEAD~5' })).rejects.toThrow('this clone is shallow');
  await expect(changeAt(clone, { base: 'origin/old' })).rejects.toThrow('no common ancestor in this shallow clone');
});

test('a root below the top of the worktree sees its own part of a change or a diff', async () => {
  const repository = await openRepository('-- app/a.ts --\nexport const a = 1;\n-- a.ts --\nexport const top = 1;\n');
  await repository.write({ 'app/a.ts': 'export function a() {}\n', 'a.ts': '' });
  const root = join(repository.root, 'app');
  const diffs = [repository.git('diff'), repository.git('diff', '--relative=app')].map((diff) => ({ diff }));
  for (const request of [{}, ...diffs]) expect(symbolsOf(await changeAt(root, request))).toEqual(['signature a.ts#a']);
  repository.commit();
  expect(symbolsOf(await changeAt(root, { base: 'HEAD~', head: 'HEAD' }))).toEqual(['signature a.ts#a']);
});
