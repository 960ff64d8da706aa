import { expect, test } from 'vitest';
import { createDependencyResolver } from '../../../src/languages/python/dependencies/resolver.js';
import { emptyFiles, machinesOf } from './real-disk.js';

const machine = machinesOf(createDependencyResolver);
const site = (prefix: string) => `${prefix}/lib/python3.12/site-packages`;
const environment = (prefix: string, names: string) => ({
  [`${prefix}/pyvenv.cfg`]: '',
  ...emptyFiles(site(prefix), names),
});
const S = site('repo/.venv');

test('takes the nearest environment, and only a folder that is one', () => {
  const { expectImports, watched } = machine(
    {
      ...environment('repo/.venv', 'a.py'),
      ...environment('repo/api/venv', 'a.py'),
      ...environment('active', 'a.py b.py'),
      ...emptyFiles(site('repo/web/env'), 'a.py'),
    },
    { VIRTUAL_ENV: '$/active' },
  );
  expectImports('api/app/main.py', { a: `${site('repo/api/venv')}/a.py` });
  expectImports('web/main.py', { a: `${S}/a.py`, b: 'external' });
  expect([...watched]).toEqual(expect.arrayContaining(['repo/web/.venv', S]));
});

test.each([
  [{ VIRTUAL_ENV: '$/active/', CONDA_PREFIX: '$/conda' }, `${site('active')}/a.py`],
  [{ VIRTUAL_ENV: '$/gone', CONDA_PREFIX: '$/conda' }, 'conda/Lib/site-packages/a.py'],
  [{}, 'external'],
])('falls back on the active environment with %o', (variables, a) => {
  const { expectImports } = machine(
    { ...environment('active', 'a.py'), 'conda/Lib/site-packages/a.py': '' },
    variables,
  );
  expectImports('main.py', { a });
});

test('prefers stubs, and takes from the code what they leave out', () => {
  const { expectImports } = machine(
    environment(
      'repo/.venv',
      `a/__init__.py a/x.py a/y.py a-stubs/__init__.pyi a-stubs/x.pyi b.py b.pyi
      json.py typing_extensions.py space/part/__init__.py`,
    ),
  );
  expectImports('main.py', {
    a: `${S}/a-stubs/__init__.pyi`,
    'a.x': `${S}/a-stubs/x.pyi`,
    'a.y': `${S}/a/y.py`,
    'a.gone': 'external',
    b: `${S}/b.pyi`,
    space: `${S}/space/`,
    'space.part': `${S}/space/part/__init__.py`,
    json: 'external',
    typing_extensions: 'standard',
    '.b': 'external',
  });
  expectImports(`$/${S}/a/y.py`, { '.x': `${S}/a-stubs/x.pyi`, '.': `${S}/a-stubs/__init__.pyi`, b: `${S}/b.pyi` });
  expectImports(`$/${S}/a-stubs/x.pyi`, { '.y': `${S}/a/y.py`, '.gone': 'external', typing: 'standard' });
});

test('finds a submodule as a member of its package', () => {
  const { resolver, shown } = machine(environment('repo/.venv', 'a/__init__.py a/x.py x.py'));
  const module = resolver.resolve('a', 'main.py', 'import');
  if (typeof module === 'string') throw new Error(module);
  expect(shown(resolver.submodule!(module, 'x'))).toBe(`${S}/a/x.py`);
  expect(resolver.submodule!(module, 'gone')).toBeUndefined();
});

test('resolves the imports of a package that is linked into the environment', () => {
  const { expectImports } = machine({
    ...environment('repo/.venv', 'b.py'),
    ...emptyFiles('store/a', '__init__.py x.py'),
    [`${S}/a`]: '-> store/a',
  });
  expectImports('main.py', { a: 'store/a/__init__.py' });
  expectImports('$/store/a/__init__.py', { '.x': 'store/a/x.py', b: `${S}/b.py` });
});
