import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { selectToolsets } from '../../src/app/tools/catalog.js';
import { openRepository } from '../../src/app/index.js';
import { openProject } from '../support/ask.js';
import { unpack } from '../support/txtar.js';

const PROJECT = `
-- src/a.ts --
import './x.css';
import { pad } from 'pad';
import { gone } from './gone';
export interface Store { save(x: number): void }
export class Disk implements Store {
  /** Saves. */
  save(x: number): void {
    helper(helper(x));
  }
}
export function helper(x: number) {
  return pad(x);
}
export const LIMIT = 1;
export let count = 0;
-- src/b.ts --
import { Disk, helper, type Store } from './a';
export function run(store: Store, loose) {
  store.save(1);
  new Disk().save(helper(2));
  loose.save(3);
}
-- src/c.ts --
import { LIMIT } from './a';
function helper() { return LIMIT; }
helper();
-- src/types.d.ts --
import type { Store } from './a';
export declare class Ambient implements Store { save(x: number): void }
-- src/x.css --
a {}
-- node_modules/pad/package.json --
{ "name": "pad", "types": "index.d.ts" }
-- node_modules/pad/index.d.ts --
export declare function pad(x: number): string;
`;
const HELPER = { filePath: 'src/b.ts', symbol: 'helper' };

test('the toolset is served by name, and is not among all', () => {
  const names = (...chosen: string[]) => selectToolsets(chosen).map(({ name }) => name);
  expect(names('all')).not.toContain('code-dev-intel');
  expect(names('code-dev-intel')).toEqual(['core', 'code-dev-intel']);
  expect(names('all', 'code-dev-intel')).toEqual([...names('all'), 'code-dev-intel']);
});

test('positions are grouped by file, without namesakes, and the text is the same JSON', async () => {
  const { data, text } = await openProject(PROJECT);
  const head = { symbol: 'helper', sourceFilePath: 'src/b.ts', states: [] };
  expect(await data('findDefinitions', HELPER)).toEqual({ ...head, count: 1, byFile: { 'src/a.ts': ['11:17'] } });
  const byFile = { 'src/a.ts': ['8:5', '8:12', '11:17'], 'src/b.ts': ['1:16', '4:19'] };
  expect(JSON.parse(await text('findReferences', HELPER))).toEqual({ ...head, count: 5, byFile });
});

test('declaration files and installed packages are left out until asked for', async () => {
  const { data, refusal } = await openProject(PROJECT);
  const store = { filePath: 'src/b.ts', symbol: 'Store' };
  const plain = await data('findImplementations', store);
  expect(plain.byFile).toEqual({ 'src/a.ts': ['5:14'] });
  expect(plain.notes.join()).toContain('includeDeclarationFiles');
  const all = await data('findImplementations', { ...store, options: { includeDeclarationFiles: true } });
  expect(Object.keys(all.byFile)).toEqual(['src/a.ts', 'src/types.d.ts']);

  const pad = { filePath: 'src/a.ts', symbol: 'pad' };
  expect((await data('findDefinitions', pad)).byFile).toEqual({});
  const options = { includeNodeModules: true, includeDeclarationFiles: true };
  expect((await data('findDefinitions', { ...pad, options })).byFile).toEqual({
    'node_modules/pad/index.d.ts': ['1:25'],
  });
  expect(await data('findReferences', pad)).toMatchObject({
    possible: [{ line: 2 }, { line: 12 }],
    states: ['unconfirmed'],
  });
  expect(await refusal('findCallers', pad)).toContain('outside the repository');
});

test('calls name the symbol at the other end, and what is only possible stands apart', async () => {
  const { data } = await openProject(PROJECT);
  const callers = await data('findCallers', { filePath: 'src/a.ts', symbol: 'Disk.save' });
  expect(callers.callers).toMatchObject([
    {
      callerSymbol: 'run',
      filePath: 'src/b.ts',
      startLine: 3,
      startColumn: 9,
      endColumn: 13,
      via: 'src/a.ts#Store.save',
    },
    { callerSymbol: 'run', startLine: 4 },
  ]);
  expect(callers.possible).toMatchObject([{ filePath: 'src/b.ts', line: 5, column: 9 }]);
  const { callees, possible } = await data('findCallees', { filePath: 'src/b.ts', symbol: 'run' });
  expect(callees.map((each) => `${each.startLine} ${each.calleeSymbol} ${each.declarationLine}`)).toEqual([
    '3 save 4',
    '4 Disk 5',
    '4 save 7',
    '4 helper 11',
  ]);
  expect(possible).toContainEqual(
    expect.objectContaining({ line: 3, symbol: 'src/a.ts#Disk.save', reason: 'override' }),
  );
  expect(possible).toContainEqual(expect.objectContaining({ line: 5, reason: 'unknown-receiver' }));
});

test('of namesakes in one file the first is taken, and the answer says so', async () => {
  const { data } = await openProject(PROJECT);
  expect(await data('findDefinitions', { filePath: 'src/a.ts', symbol: 'save' })).toMatchObject({
    byFile: { 'src/a.ts': ['4:26'] },
    notes: [expect.stringContaining('src/a.ts#Disk.save')],
    states: ['unconfirmed'],
  });
});

test('findSymbol matches exactly, and by part of a name only when that fails', async () => {
  const { data } = await openProject(PROJECT);
  const names = async (symbol: string) => (await data('findSymbol', { symbol })).matches.map(({ name }) => name);
  expect((await data('findSymbol', { symbol: 'save' })).matches).toMatchObject([
    { containerName: 'Store' },
    {
      name: 'save',
      kind: 'method',
      filePath: 'src/a.ts',
      containerName: 'Disk',
      startLine: 7,
      startColumn: 3,
      endLine: 9,
      endColumn: 4,
    },
  ]);
  expect(await names('elpe')).toEqual(['helper', 'helper']);
  expect(await names('disk')).toEqual(['Disk']);
  expect(await names('Ambient')).toEqual([]);
  expect(await names('loose')).toEqual([]);
});

test('outlines and contents take their options nested or flat', async () => {
  const { data } = await openProject(PROJECT);
  const { symbolsByKind } = await data('getFileOutline', { filePath: 'src/a.ts' });
  expect(Object.keys(symbolsByKind)).toEqual(['interface', 'method', 'class', 'function', 'const', 'let']);
  expect(symbolsByKind.function[0].signature).toContain('helper(x: number)');
  const options = { symbolKinds: ['function'], summaryOnly: true };
  for (const args of [options, { options }, { options: JSON.stringify(options) }]) {
    expect(await data('getFileOutline', { filePath: 'src/a.ts', ...args })).toEqual({
      filePath: 'src/a.ts',
      appliedKinds: ['function'],
      symbolsByKind: { function: [{ name: 'helper', startLine: 11, startColumn: 1, endLine: 13, endColumn: 2 }] },
      broken: [{ filePath: 'src/a.ts', line: 3, column: 22, symbol: './gone', reason: 'missing-module' }],
      notes: [expect.stringContaining('./gone')],
      states: ['broken'],
    });
  }
  expect(await data('getSymbolContent', HELPER)).toMatchObject({
    declarationFilePath: 'src/a.ts',
    content: 'export function helper(x: number) {\n  return pad(x);\n}',
    truncated: false,
  });
  expect(await data('getSymbolContent', { ...HELPER, options: { maxLines: 1 } })).toMatchObject({
    content: 'export function helper(x: number) {',
    truncated: true,
    truncatedAtLine: 11,
  });
});

test('the module graph lists edges, importers and unresolved imports', async () => {
  const { data } = await openProject(PROJECT);
  const unresolved = [{ from: 'src/a.ts', specifier: './gone', reason: 'not-found' }];
  expect(await data('dependencyGraph', { filePath: 'src/b.ts', options: { includeExternal: true } })).toMatchObject({
    rootFilePath: 'src/b.ts',
    maxDepth: 5,
    dependencies: ['src/a.ts', 'src/x.css'],
    externalDependencies: ['pad'],
    edges: [
      { from: 'src/b.ts', to: 'src/a.ts', kind: 'internal' },
      { from: 'src/a.ts', to: 'src/x.css', kind: 'internal' },
      { from: 'src/a.ts', to: 'pad', kind: 'external' },
    ],
    unresolved,
    unresolvedCount: 1,
  });
  const near = await data('dependencyGraph', { filePath: 'src/a.ts', options: { includeAssets: false } });
  expect([near.dependencies, near.externalDependencies]).toEqual([[], []]);

  const impacted = async (options: object) => (await data('impactedFiles', { options })).impactedFiles;
  const changedFiles = ['src/a.ts'];
  expect(await impacted({ changedFiles })).toEqual(['src/a.ts', 'src/b.ts', 'src/c.ts', 'src/types.d.ts']);
  for (const changedSymbolsByFile of [{ 'src/a.ts': ['LIMIT'] }, ['src/a.ts#LIMIT']])
    expect(await impacted({ changedFiles, changedSymbolsByFile })).toEqual(['src/a.ts', 'src/c.ts']);
  expect(await impacted({ changedFiles: ['src/x.css'], includeAssets: false })).toEqual(['src/x.css']);
  expect(await impacted({ changedFiles: [] })).toEqual([]);
  expect(await data('impactedFiles', { changedFiles })).toMatchObject({
    unresolvedCount: 1,
    unresolvedSample: unresolved,
  });
});

test('a half-finished rename is broken, not unused', async () => {
  const { root, refresh, data, refusal } = await openProject(PROJECT, { useGit: true });
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: root });
  git('add', 'src');
  git('commit', '-qm', 'Start', '--allow-empty');
  const path = join(root, 'src/a.ts');
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll('helper', 'assist'));
  await refresh();
  for (const [tool, args] of [
    ['findReferences', HELPER],
    ['findCallers', { filePath: 'src/a.ts', symbol: 'assist' }],
  ] as const) {
    const { states, broken } = await data(tool, args);
    expect(states).toContain('broken');
    expect(broken).toContainEqual(expect.objectContaining({ filePath: 'src/b.ts', line: 4 }));
  }
  expect(await refusal('getSymbolContent', HELPER)).toContain('src/a.ts#assist');
});

test.each([
  ['findReferences', { symbol: 'helper' }, 'needs the argument "filePath"'],
  ['findReferences', { ...HELPER, symbol: 'helpr' }, 'helpr'],
  ['findReferences', { ...HELPER, filePath: '../b.ts' }, 'outside'],
  ['findReferences', { ...HELPER, options: [] }, '"options" must be an object'],
  ['findReferences', { ...HELPER, options: { includeNodeModule: true } }, 'did you mean "includeNodeModules"'],
  ['findReferences', { ...HELPER, workspaceRoot: '/a', repo: '/b' }, 'give one'],
  ['findReferences', { ...HELPER, section: 'none' }, 'use one of: byFile'],
  ['getSymbolContent', { ...HELPER, maxLines: 1, options: { maxLines: 2 } }, 'give it once'],
  ['impactedFiles', { changedFiles: [], changedSymbolsByFile: { a: 'b' } }, 'lists of names'],
])('%s refuses %j', async (tool, args, cause) => {
  const refusal = await (await openProject(PROJECT)).refusal(tool, args);
  expect(refusal).toContain(cause);
  expect(refusal).not.toMatch(/^answered/);
});

test('workspaceRoot chooses the repository', async () => {
  const root = unpack(PROJECT, { useGit: true });
  const repository = await openRepository({ root, cacheFolder: false });
  onTestFinished(() => repository.close());
  for (const workspaceRoot of [root, '.'])
    expect((await repository.call('findDefinitions', { ...HELPER, workspaceRoot })).data.count).toBe(1);
  await expect(repository.call('findDefinitions', { ...HELPER, workspaceRoot: unpack(PROJECT) })).rejects.toThrow(
    expect.objectContaining({ name: 'InputError' }),
  );
});

test('every adapter keeps its budget, and its pages add up to the whole', async () => {
  const times = (make: (n: number) => string) => Array.from({ length: 60 }, (_, n) => make(n)).join('\n');
  const long = `long${'Name'.repeat(300)}`;
  const { answer, data } = await openProject(`
-- hub.ts --
${times((n) => `import { use${n} } from './\u6587\u4ef6\u5939-of-users/user${n}';`)}
export class Hub {}
export function hub() {
${times((n) => `  use${n}("\u65e5\u672c\u8a9e");`)}
}
${times((n) => `export function step${n}() {}`)}
export function ${long}() {}
${times((n) => `-- \u6587\u4ef6\u5939-of-users/user${n}.ts --\nimport { hub, Hub } from '../hub';\nexport class Sub extends Hub {}\nexport function use${n}(x) { hub(); }`)}
`);
  const hub = { filePath: 'hub.ts', symbol: 'hub' };
  const calls = [
    ['findReferences', hub, 'byFile'],
    ['findImplementations', { ...hub, symbol: 'Hub' }, 'byFile'],
    ['findSymbol', { symbol: 'Sub' }, 'matches'],
    ['findCallers', hub, 'callers'],
    ['findCallees', hub, 'callees'],
    ['getSymbolContent', hub, 'content'],
    ['getFileOutline', { filePath: 'hub.ts', summaryOnly: true }, 'symbolsByKind'],
    ['dependencyGraph', { filePath: 'hub.ts' }, 'dependencies'],
    ['impactedFiles', { changedFiles: ['hub.ts'] }, 'impactedFiles'],
  ] as const;
  const rowsOf = (value) => (typeof value === 'string' ? value.split('\n') : Object.values(value).flat());
  for (const [tool, args, list] of calls) {
    const rows: unknown[] = [];
    let [next, pages] = [{}, 0];
    for (; next; pages++) {
      const max_tokens = tool === 'getFileOutline' ? 512 : 256;
      const { text } = await answer(tool, { ...args, ...next, max_tokens }, 'text');
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(max_tokens * 4);
      const page = JSON.parse(text);
      expect(page.states.includes('truncated')).toBe('more' in page);
      expect(rowsOf(page[list])).not.toEqual([]);
      rows.push(...rowsOf(page[list]));
      next = page.more?.find((each) => each.list === list)?.continue_with;
    }
    expect(pages, `the pages of ${tool}`).toBeGreaterThan(1);
    expect(rows).toEqual(rowsOf((await data(tool, args))[list]));
  }
  const tiny = await data('findDefinitions', { ...hub, symbol: long, max_tokens: 256 });
  expect(tiny).toEqual({ needs_max_tokens: expect.any(Number), states: ['truncated'] });
  expect((await data('findDefinitions', { ...hub, symbol: long, max_tokens: tiny.needs_max_tokens })).count).toBe(1);
});
