import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { baseNameOf, comparePaths, folderOf, toWorkspacePath } from '../../src/workspace/paths.js';
import { resolveRoot } from '../../src/workspace/root.js';
import { makeLink } from '../support/platform.js';
import { git, temporaryFolder, unpack } from '../support/txtar.js';

const PROJECT = '-- src/a.ts --\n';

afterEach(() => vi.unstubAllEnvs());

test('splits and orders paths', () => {
  expect(['a', 'a/b/c'].map(folderOf)).toEqual(['', 'a/b']);
  expect(['a', 'a/b/c'].map(baseNameOf)).toEqual(['a', 'c']);
  expect(['é', 'a/b', 'a.b', 'Z'].sort(comparePaths)).toEqual(['Z', 'a.b', 'a/b', 'é']);
});

test.each([
  ['./src/a.ts', 'src/a.ts'],
  ['.\\src\\a.ts', 'src/a.ts'],
  ['src//', 'src'],
  ['src/../gone/b.ts', 'gone/b.ts'],
  ['..dots', '..dots'],
  ['.', ''],
  ['', ''],
])('%j is the path %j', (input, path) => {
  expect(toWorkspacePath(unpack(PROJECT, { useGit: false }), input)).toBe(path);
});

test('a root and an absolute path may each be spelled through a link', () => {
  const root = unpack(PROJECT);
  const link = join(temporaryFolder(), 'link');
  makeLink(root, link);
  expect(toWorkspacePath(root, join(link, 'src/gone.ts'))).toBe('src/gone.ts');
  expect(toWorkspacePath(link, join(root, 'src/a.ts'))).toBe('src/a.ts');
  expect(resolveRoot(link, '/')).toBe(root);
  makeLink('src', join(root, 'alias'));
  expect(toWorkspacePath(root, 'alias/a.ts')).toBe('src/a.ts');
});

test.each(['..', 'src/../../x', '..\\x', 'ROOT-sibling/a.ts', 'up/x', 'C:\\x.ts', '../a\nb'])(
  '%j leaves the root, and is refused in one line',
  (input) => {
    const root = unpack(PROJECT, { useGit: false });
    if (input === 'up/x') makeLink('..', join(root, 'up'));
    expect(() => toWorkspacePath(root, input.replace('ROOT', root))).toThrow(
      expect.objectContaining({ code: 'outside_root', message: expect.stringMatching(/^.*outside the root.*$/) }),
    );
  },
);

test('the default root is the enclosing worktree, a linked one too', () => {
  const root = unpack(PROJECT);
  mkdirSync(join(root, 'src/.git'));
  expect(resolveRoot(undefined, join(root, 'src'))).toBe(root);
  git(root, 'commit', '-qm', 'first');
  git(root, 'worktree', 'add', '-q', 'second');
  expect(resolveRoot(undefined, join(root, 'second/src'))).toBe(join(root, 'second'));
});

test('home is a root only when asked for', () => {
  const home = unpack(PROJECT);
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home);
  expect(() => resolveRoot(undefined, join(home, 'src'))).toThrow(/pass --root/);
  expect(resolveRoot('~/src', '/')).toBe(join(home, 'src'));
});

test('without git the root must be given, and be a folder', () => {
  const folder = unpack(PROJECT, { useGit: false });
  expect(() => resolveRoot(undefined, folder)).toThrow(/not inside a git worktree; pass --root/);
  expect(resolveRoot('src', folder)).toBe(join(folder, 'src'));
  expect(() => resolveRoot('nowhere', folder)).toThrow(/nowhere does not exist/);
  expect(() => resolveRoot('src/a.ts', folder)).toThrow(/a\.ts is not a folder/);
  expect(() => resolveRoot('', folder)).toThrow(/--root is empty/);
});
