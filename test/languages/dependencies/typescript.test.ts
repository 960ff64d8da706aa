import { expect, test } from 'vitest';
import { createDependencyResolver } from '../../../src/languages/typescript/dependencies/resolver.js';
import { emptyFiles, machinesOf } from './real-disk.js';

const machine = machinesOf(createDependencyResolver);
const N = 'repo/node_modules';

test('takes the nearest install folder, also above the root, and watches those that are absent', () => {
  const { expectImports, watched } = machine({
    ...emptyFiles(N, 'a/index.d.ts @s/b/index.d.ts @s/b/deep/x.d.ts events/index.d.ts a/style.css'),
    'repo/app/node_modules/a/index.d.ts': '',
    'node_modules/hoisted/index.d.ts': '',
  });
  expectImports('app/src/main.ts', {
    a: 'repo/app/node_modules/a/index.d.ts',
    '@s/b': `${N}/@s/b/index.d.ts`,
    '@s/b/deep/x.js': `${N}/@s/b/deep/x.d.ts`,
    hoisted: 'node_modules/hoisted/index.d.ts',
    events: 'external',
    'node:fs': 'external',
    'a/style.css': 'external',
    absent: 'external',
    '': 'external',
  });
  expectImports('main.ts', { a: `${N}/a/index.d.ts` });
  expect(watched).toContain('repo/app/src/node_modules');
});

test('follows exports by style, and skips types for older compilers', () => {
  const { expectImports } = machine({
    [`${N}/a/package.json`]: {
      types: 'decoy.d.ts',
      exports: {
        '.': { 'types@<=4.9': './decoy.d.ts', import: { types: './esm.d.mts' }, require: './main.cjs' },
        './parts/*': { import: './lib/*.js' },
      },
    },
    ...emptyFiles(`${N}/a`, 'decoy.d.ts esm.d.mts main.cjs main.d.cts lib/x.js lib/x.d.ts parts/x.d.ts'),
  });
  expectImports('main.ts', { a: `${N}/a/esm.d.mts`, 'a/parts/x': `${N}/a/lib/x.d.ts` });
  expectImports('main.js', { a: `${N}/a/main.d.cts`, 'a/parts/x': `${N}/a/lib/x.d.ts` }, 'require');
});

test('reads types, typings and typesVersions, and survives a damaged manifest', () => {
  const { expectImports } = machine({
    [`${N}/a/package.json`]: { typings: 'lib/a', main: 'index.js' },
    [`${N}/b/package.json`]: {
      types: './index.d.ts',
      typesVersions: { '<4': { '*': ['old/*'] }, '>=4.2': { '*': ['new/*'] } },
    },
    [`${N}/c/package.json`]: '{ "main": ',
    [`${N}/a/sub/package.json`]: { types: '../lib/sub.d.ts' },
    ...emptyFiles(N, 'a/lib/a.d.ts a/lib/sub.d.ts a/index.d.ts b/index.d.ts b/old/index.d.ts b/new/index.d.ts'),
    ...emptyFiles(N, 'b/new/ops/index.d.ts c/index.d.ts'),
  });
  expectImports('main.ts', {
    a: `${N}/a/lib/a.d.ts`,
    'a/sub': `${N}/a/lib/sub.d.ts`,
    b: `${N}/b/new/index.d.ts`,
    'b/ops': `${N}/b/new/ops/index.d.ts`,
    c: `${N}/c/index.d.ts`,
  });
});

test('takes scripts only where no install folder has declarations', () => {
  const { expectImports } = machine({
    [`${N}/plain/package.json`]: { main: 'lib' },
    ...emptyFiles(N, 'a/index.js @s/b/index.js @types/s__b/index.d.ts own/index.d.ts @types/own/index.d.ts'),
    ...emptyFiles(N, 'plain/lib/index.js'),
    'node_modules/@types/a/index.d.ts': '',
  });
  expectImports('main.js', {
    a: 'node_modules/@types/a/index.d.ts',
    '@s/b': `${N}/@types/s__b/index.d.ts`,
    own: `${N}/own/index.d.ts`,
    plain: `${N}/plain/lib/index.js`,
  });
});

test("follows pnpm's links, and a package's own imports from where it really is", () => {
  const store = `${N}/.pnpm/a@1/node_modules`;
  const { expectImports } = machine({
    [`${store}/a/package.json`]: { imports: { '#util': './lib/util.js', '#b': 'b' } },
    ...emptyFiles(store, 'a/index.d.ts a/lib/util.d.ts a/lib/util.js a/lib.d.ts a/lib/index.d.ts'),
    ...emptyFiles(N, '.pnpm/b@2/node_modules/b/index.d.ts b/index.d.ts'),
    [`${store}/b`]: `-> ${N}/.pnpm/b@2/node_modules/b`,
    [`${N}/a`]: `-> ${store}/a`,
  });
  expectImports('main.ts', { a: `${store}/a/index.d.ts` });
  expectImports(`$/${store}/a/lib/util.d.ts`, {
    b: `${N}/.pnpm/b@2/node_modules/b/index.d.ts`,
    '#b': `${N}/.pnpm/b@2/node_modules/b/index.d.ts`,
    '#util': `${store}/a/lib/util.d.ts`,
    '.': `${store}/a/lib/index.d.ts`,
    '../lib.js': `${store}/a/lib.d.ts`,
    './gone': 'external',
  });
});

test('follows a relative path of the workspace only into an install folder', () => {
  const { expectImports } = machine({ [`${N}/a/x.d.ts`]: '', 'sibling/x.d.ts': '' });
  expectImports('main.ts', {
    './node_modules/a/x': `${N}/a/x.d.ts`,
    '../sibling/x': 'external',
  });
});
