import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { makeLink } from '../support/platform.js';
import { temporaryFolder } from '../support/txtar.js';
import { emptyFiles, openModules } from './support.js';

const FORMS = [
  "import { a } from '#';",
  "import type { T } from '#';",
  "import '#';",
  "export { b } from '#';",
  "export * from '#';",
  "export * as ns from '#';",
  "import required = require('#');",
  "function outer() { return () => import('#'); }",
  'class Holder { load() { return require(`#`); } }',
  "declare module 'other' { const inner: typeof import('#'); }",
  "declare module 'another' { import { z } from '#'; }",
  "type Alias = import('#').T;",
  "type Whole = typeof import('#');",
  "let generic: Promise<Array<import('#').T>>;",
  "type Mapped = { [K in keyof import('#').T]: 1 };",
  "declare global { interface Window { x: import('#').T } }",
  "const cast = a as import('#').T;",
  "const checked = a satisfies import('#').T;",
  "function bound<T extends import('#').T>(this: Window) {}",
  "interface Keyed { [key: import('#').T]: 1 }",
  "class Indexed { [key: string]: import('#').T }",
  "function guard(x): x is import('#').T { return true; }",
  "try {} catch (error: import('#').T) {}",
  "function rest(...all: import('#').T[]) {}",
  "abstract class Base { abstract size: import('#').T }",
  "const withOptions = import('#', { with: { type: 'x' } });",
];

test('follows every static form', async () => {
  const targets = FORMS.map((_, at) => `m${at}.ts`);
  const { dependsOn } = await openModules(`
-- main.ts --
/// <reference path="globals.d.ts" />
${FORMS.map((form, at) => form.replace('#', `./m${at}`)).join('\n')}
/** @type {import('./decoy').T} */
const text = "import './decoy'";
${emptyFiles([...targets, 'globals.d.ts', 'decoy.ts'], 'export type T = 1;')}`);
  const found = await dependsOn('main.ts');
  expect(FORMS.filter((_, at) => !found.includes(targets[at]))).toEqual([]);
  expect(found.filter((path) => !targets.includes(path))).toEqual(['globals.d.ts']);
});

test('follows JSDoc types in JavaScript, wherever they stand', async () => {
  const { dependencies } = await openModules(`
-- main.js --
/** @import { T } from './a.js' */
/** @type {import('./b.js').T} */
let value;
/** @throws {import('./c.js').T} */
function run() { return /** @type {import('./d.js').T} */ (value); }
/** Prose about import('./decoy.js'). */
${emptyFiles(['a.js', 'b.js', 'c.js', 'd.js', 'decoy.js'])}`);
  const { edges } = await dependencies('main.js');
  expect(edges.map(({ to, line }: Record<string, string>) => `${line} ${to}`)).toEqual([
    '1 a.js',
    '2 b.js',
    '4 c.js',
    '5 d.js',
  ]);
});

test('stops at depth 5 and says so, and lists packages only when asked', async () => {
  const chain = Array.from(
    { length: 8 },
    (_, n) => `-- f${n}.ts --\nimport './f${(n + 1) % 8}'; import 'node:fs'; import 'left-pad/x.css';`,
  );
  const { dependencies, dependsOn } = await openModules(chain.join('\n'));
  expect(await dependsOn('f0.ts')).toEqual(['f1.ts', 'f2.ts', 'f3.ts', 'f4.ts', 'f5.ts']);
  expect(await dependencies('f0.ts')).toMatchObject({ states: ['truncated'], unresolved_count: 0 });
  expect(await dependencies('f0.ts')).not.toHaveProperty('external');
  expect(await dependencies('f0.ts', { max_depth: 7, include_external: true })).toMatchObject({
    states: [],
    external: [{ specifier: 'left-pad/x.css' }, { specifier: 'node:fs', importers: 7 }],
  });
});

const ASSETS = `
-- tsconfig.json --
{ "compilerOptions": { "baseUrl": "src", "paths": { "@shared/*": ["shared/*"] } } }
-- src/app.ts --
import './Button.module.css';
import logo from '@shared/logo.svg?react';
import data from './data/fixture';
import readme from 'notes/readme.md';
import './gone.css';
import './theme';
-- src/main.ts --
import './app';
-- src/notes/readme.md --
import '../main';
${emptyFiles(['src/Button.module.css', 'src/shared/logo.svg', 'src/data/fixture.json', 'src/theme.css'])}`;

test('takes assets by exact name, as leaves', async () => {
  const { dependsOn, unresolvedIn, impactedBy, impact } = await openModules(ASSETS);
  expect(await dependsOn('src/app.ts')).toEqual([
    'src/Button.module.css',
    'src/data/fixture.json',
    'src/notes/readme.md',
    'src/shared/logo.svg',
  ]);
  expect(await unresolvedIn('src/app.ts')).toEqual(['./gone.css not-found', './theme not-found']);
  expect(await dependsOn('src/notes/readme.md')).toEqual([]);
  expect(await impactedBy('src/shared/logo.svg#anything')).toEqual([
    'src/app.ts',
    'src/main.ts',
    'src/shared/logo.svg',
  ]);

  expect(await dependsOn('src/app.ts', { include_assets: false })).toEqual([]);
  expect(await unresolvedIn('src/app.ts', { include_assets: false })).toEqual(['./theme not-found']);
  expect(await impact({ changed_files: ['src/shared/logo.svg'], include_assets: false })).toMatchObject({
    impacted_count: 1,
    unresolved_count: 1,
  });
});

test('sees an asset appear and go', async () => {
  const { root, refresh, dependsOn, impactedBy } = await openModules(ASSETS);
  expect(await dependsOn('src/app.ts')).not.toContain('src/gone.css');
  writeFileSync(join(root, 'src/gone.css'), '');
  rmSync(join(root, 'src/shared/logo.svg'));
  await refresh();
  expect(await dependsOn('src/app.ts')).toEqual([
    'src/Button.module.css',
    'src/data/fixture.json',
    'src/gone.css',
    'src/notes/readme.md',
  ]);
  expect(await impactedBy('src/shared/logo.svg')).toContain('src/main.ts');
});

test('gives each import that it cannot follow its reason', async () => {
  const outside = temporaryFolder();
  writeFileSync(join(outside, 'shared.ts'), '');
  const up = `../${basename(outside)}`;
  const { unresolvedIn, dependencies } = await openModules(`
-- tsconfig.json --
{ "compilerOptions": { "baseUrl": ".", "paths": { "@app/*": ["src/*"], "@far/*": ["${up}/*"] } } }
-- main.ts --
import './gone';
import '@app/gone';
import '@/gone';
import 'billing/gone';
import '/nowhere/gone';
import '${up}/gone';
import './Widget.astro';
import './engine.wasm';
import '${up}/shared.js';
import '@far/shared';
import(\`./locales/\${lang}\`);
require(name);
import 'react';
import 'lodash/get';
${emptyFiles(['billing/invoice.ts', 'Widget.astro', 'engine.wasm'])}`);
  expect(await unresolvedIn('main.ts')).toEqual([
    ...['./gone', '@app/gone', '@/gone', 'billing/gone', '/nowhere/gone', `${up}/gone`].map(
      (each) => `${each} not-found`,
    ),
    './Widget.astro unsupported-file-type',
    './engine.wasm unsupported-file-type',
    `${up}/shared.js outside-workspace`,
    '@far/shared outside-workspace',
    '`./locales/${lang}` dynamic-specifier',
    'name dynamic-specifier',
  ]);
  expect(await dependencies('main.ts')).toMatchObject({
    unresolved_by_reason: { 'not-found': 6, 'dynamic-specifier': 2 },
    states: ['unconfirmed'],
  });
});

test('samples 20 and 10 unresolved imports, and counts them all', async () => {
  const imports = Array.from({ length: 25 }, (_, n) => `import './gone${n}';`).join('\n');
  const { dependencies, impact } = await openModules(`-- a.ts --\n${imports}\n-- b.ts --`);
  const [down, up] = [await dependencies('a.ts'), await impact({ changed_files: ['b.ts'] })];
  expect([down.unresolved.length, down.unresolved_count, up.unresolved.length, up.unresolved_count]).toEqual([
    20, 25, 10, 25,
  ]);
});

test("falls back on the root's aliases, and follows linked packages and ignored files", async () => {
  const { root, refresh, dependsOn, dependencies } = await openModules(
    `
-- .gitignore --
node_modules
generated
-- tsconfig.json --
{ "compilerOptions": { "paths": { "@shared/*": ["./shared/*"] } } }
-- app/tsconfig.json --
{ "extends": "../tsconfig.json", "compilerOptions": { "paths": { "@own/*": ["./own/*"] } } }
-- app/main.ts --
import '@shared/a';
import '@own/b';
import 'linked';
import './generated/client';
-- libs/linked/package.json --
{ "name": "linked", "main": "entry.js" }
${emptyFiles(['shared/a.ts', 'app/own/b.ts', 'libs/linked/entry.js', 'app/generated/client.ts'])}`,
    { useGit: true },
  );
  mkdirSync(join(root, 'node_modules'));
  makeLink('../libs/linked', join(root, 'node_modules/linked'));
  await refresh();
  expect(await dependsOn('app/main.ts')).toEqual([
    'app/generated/client.ts',
    'app/own/b.ts',
    'libs/linked/entry.js',
    'shared/a.ts',
  ]);
  expect((await dependencies('app/main.ts')).notes).toEqual([
    'not indexed, so their imports are not known: app/generated/client.ts',
  ]);
});

const BARRELS = `
-- impl.ts --
export function foo() {}
export function bar() {}
function hidden() {}
export function wrapper() { hidden(); }
export default function main() {}
-- star.ts --
export * from './impl';
-- renamed.ts --
export { foo as publicFoo, bar } from './star';
-- two-step.ts --
import { foo } from './impl';
export { foo as again };
export const own = 1;
-- spaced.ts --
export * as ns from './impl';
-- uses-foo.ts --
import { publicFoo } from './renamed';
export const first = publicFoo();
export const second = 2;
-- behind-user.ts --
import { second } from './uses-foo';
-- uses-bar.ts --
import { bar } from './renamed';
import { own } from './two-step';
import { ns } from './spaced';
import * as all from './impl';
bar(ns.bar(), all.bar, own);
-- uses-again.ts --
import { again } from './two-step';
-- uses-ns.ts --
import { ns } from './spaced';
ns.foo();
-- escapes.ts --
import * as all from './impl';
console.log(all, all.bar);
-- uses-wrapper.ts --
import { wrapper } from './impl';
-- uses-default.ts --
import anything from './impl';
`;

test('narrows by symbol through barrels, and stops narrowing at a use', async () => {
  const { impactedBy } = await openModules(BARRELS);
  expect(await impactedBy('impl.ts#foo')).toEqual(
    [
      'behind-user',
      'escapes',
      'impl',
      'renamed',
      'spaced',
      'star',
      'two-step',
      'uses-again',
      'uses-foo',
      'uses-ns',
    ].map((name) => `${name}.ts`),
  );
  expect(await impactedBy('impl.ts#hidden')).toEqual([
    'escapes.ts',
    'impl.ts',
    'spaced.ts',
    'star.ts',
    'uses-wrapper.ts',
  ]);
  expect(await impactedBy('impl.ts#main')).toEqual(['escapes.ts', 'impl.ts', 'spaced.ts', 'uses-default.ts']);
  expect(await impactedBy('impl.ts')).toHaveLength(13);
  expect(await impactedBy('impl.ts#main', 'two-step.ts')).toEqual(
    expect.arrayContaining(['uses-again.ts', 'uses-bar.ts']),
  );
});

test('never filters out the importers of CommonJS, nor loops in a circle of barrels', async () => {
  const { impactedBy } = await openModules(`
-- old.js --
module.exports = { a() {}, b() {} };
-- user.js --
const { b } = require('./old');
-- one.ts --
export * as two from './two';
export const x = 1;
-- two.ts --
export * as one from './one';`);
  expect(await impactedBy('old.js#a')).toEqual(['old.js', 'user.js']);
  expect(await impactedBy('one.ts#x')).toEqual(['one.ts', 'two.ts']);
});

test('finds the importers of a deleted file or export, and doubts a path that nothing imports', async () => {
  const { impactedBy, impact, refusal } = await openModules(`
-- a.ts --
import { x } from './lib/gone.js';
import { removed } from './b';
-- b.ts --
export const kept = 1;
-- c.ts --
import './a';`);
  expect(await impactedBy('lib/gone.ts')).toEqual(['a.ts', 'c.ts', 'lib/gone.ts']);
  expect(await impact({ changed_files: ['lib/gone.ts'] })).toMatchObject({
    unresolved_count: 0,
    notes: ['taken as deleted: lib/gone.ts'],
  });
  expect(await impactedBy('b.ts#removed')).toContain('a.ts');
  expect((await impact({ changed_symbols: ['b.ts#kep'] })).notes).toContain(
    'not in their file, so taken as removed: b.ts#kep',
  );
  expect((await impact({ changed_files: ['src/b.ts'] })).notes.join()).toContain('did you mean b.ts?');
  expect(await refusal('impacted_files', {})).toContain('needs at least one path');
  expect(await refusal('impacted_files', { changed_symbols: ['kept'] })).toContain('must be file#name');
  expect(await refusal('impacted_files', { changed_files: ['../x.ts'] })).toContain('outside the root');
  expect(await refusal('dependency_graph', { file: 'd.ts' })).toContain('There is no file');
});

test('reads files as people save them', async () => {
  const tags = ['crlf', 'bom', 'utf16le', 'latin1'];
  const files = tags.map((tag) => `-- ${tag}.ts [${tag}] --\n// é\nimport './a.css';\nimport(\n  one +\n  two);`);
  const { dependencies } = await openModules(`${files.join('\n')}\n-- a.css --`);
  for (const tag of tags)
    expect(await dependencies(`${tag}.ts`)).toMatchObject({
      edges: [{ to: 'a.css', line: 2 }],
      unresolved: [{ line: 4, specifier: 'one + two' }],
    });
});

test('a `require` that the file declares loads nothing, unless it stands for the real one', async () => {
  const { dependsOn, unresolvedIn } = await openModules(`
${emptyFiles(['a.js', 'b.js'])}
-- own.js --
export function check(require, name) { const found = require('./absent'); return found ?? require(name); }
export function outer(name) { function require(what) { return what; } return require('./a') + require(name); }
export function arrow(name) { const require = (what) => what; return require('./a') + require(name); }
-- made.js --
const require = createRequire(import.meta.url);
require('./a');
require(chosen);
-- amd.js --
define(function (require) { return require('./a'); });
-- typed.ts --
declare function require(id: string): unknown;
require('./b');
`);
  expect([await dependsOn('own.js'), await unresolvedIn('own.js')]).toEqual([[], []]);
  expect([await dependsOn('made.js'), await unresolvedIn('made.js')]).toEqual([['a.js'], ['chosen dynamic-specifier']]);
  expect([await dependsOn('amd.js'), await dependsOn('typed.ts')]).toEqual([['a.js'], ['b.js']]);
});
