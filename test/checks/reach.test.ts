import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { committed, git } from '../hooks/support.js';
import { checkedProject } from './project.js';

const LAYERS = `
-- tsconfig.json --
{ "compilerOptions": { "strict": true, "noEmit": true } }
-- package.json --
{ "version": "1.0.0" }
-- a.ts --
export type Id = string;
export function find(id: Id): void {}
export function show(
  value: string,
): void;
export function show(
  value: number,
): void;
export function show(value: unknown): void {}
-- middle.ts --
export { find, show } from './a';
-- index.ts --
export * from './middle';
-- use.ts --
import { find, show } from './index';
find('x');
show(1);
-- old.ts --
import { find } from './a';
export const older: string = 1;
debugger;
export const finder = find;
`;

test('an error is found through an alias, an overload and re-exports, and a move brings only what it broke', async () => {
  const { root, data, text, blockers, replace } = checkedProject(LAYERS);
  const after = async (path: string, before: string, now: string) => {
    replace(path, before, now);
    const found = await blockers({ client: now });
    git(root, 'checkout', '-q', '.');
    return found;
  };
  expect(await after('a.ts', 'Id = string', 'Id = number')).toEqual(['use.ts:2 typescript']);
  expect(await after('a.ts', 'value: number', 'value: boolean')).toEqual(['use.ts:3 typescript']);
  expect(await after('middle.ts', 'export {', 'export type {')).toEqual(['use.ts:2 typescript', 'use.ts:3 typescript']);

  renameSync(join(root, 'old.ts'), join(root, 'moved.ts'));
  replace('moved.ts', './a', './b');
  expect([await blockers(), (await data('diagnostics', { client: 'again' })).older]).toEqual([
    ['moved.ts:1 typescript', 'moved.ts:4 graph'],
    2,
  ]);

  const token = `ghp_${'aB3dE6gH9'.repeat(4)}`;
  appendFileSync(join(root, 'use.ts'), `export const key = '${token}';\n`);
  const hover = await text('lsp_navigation', { operation: 'hover', symbol: 'key' });
  expect([hover.includes('const key'), hover.includes(token)]).toEqual([true, false]);
});

test('build settings and unreadable source leave a gap, and a submodule is checked', async () => {
  const { root, data, blockers, replace } = checkedProject(LAYERS, { isTrusted: false });
  const gapFiles = async () => (await data('diagnostics')).gaps.flatMap(({ files }: { files: string[] }) => files);
  replace('package.json', '1.0.0', '1.0.1');
  expect(await gapFiles()).toEqual([]);
  replace('tsconfig.json', '"strict": true', '"strict": false');
  replace('package.json', '{', '{ "type": "module",');
  writeFileSync(join(root, 'large.ts'), '// Padding.\n'.repeat(200_000));
  expect(await gapFiles()).toEqual(['package.json', 'tsconfig.json', 'large.ts']);
  expect(await gapFiles()).toEqual([]);

  const library = committed('-- lib.ts --\ndebugger;\n').root;
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library, 'inner');
  await blockers();
  appendFileSync(join(root, 'inner/lib.ts'), 'debugger; // New.\n');
  expect(await blockers()).toEqual(['inner/lib.ts:2 rules']);
});
