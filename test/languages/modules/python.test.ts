import { expect, test } from 'vitest';
import type { LocalModule } from '../../../src/facts/modules.js';
import { createResolver } from '../../../src/languages/python/modules/resolver.js';
import { projectsOf, show } from './memory-host.js';

const project = projectsOf(createResolver);

test('relative imports count dots from the importing package', () => {
  const { expectImports } = project(`
    farm/__init__.py farm/util.py farm/barn/__init__.py farm/barn/util.py farm/barn/util.pyi farm/barn/stub.pyi
    farm/barn/fast.pyx farm/barn/both.py farm/barn/both/__init__.py`);
  for (const importer of ['farm/barn/feed.py', 'farm/barn/__init__.py']) {
    expectImports(importer, {
      '.': 'farm/barn/__init__.py',
      '.util': 'farm/barn/util.py',
      '..util': 'farm/util.py',
      '..barn.stub': 'farm/barn/stub.pyi',
      '.both': 'farm/barn/both/__init__.py',
      '.fast': 'external',
      'farm.barn.fast': 'external',
      '.gone': 'missing',
      'farm.gone': 'missing',
      '.....far': 'missing',
      util: 'external',
    });
  }
});

test('a namespace package spans roots, and yields to a regular package', () => {
  const { expectImports, resolver } = project(
    'a/ns/x.py b/ns/deep/y.py a/kit/x.py b/kit/__init__.py redis/redis.conf',
    {
      importRoots: ['a', './b/'],
    },
  );
  expectImports('main.py', {
    ns: 'a/ns/ b/ns/',
    'ns.deep.y': 'b/ns/deep/y.py',
    'ns.installed': 'external',
    kit: 'b/kit/__init__.py',
    'kit.x': 'missing',
    redis: 'external',
  });
  const namespace = resolver.resolve('ns', 'main.py', 'import') as LocalModule;
  expect(resolver.submodule!(namespace, 'x')).toBe(resolver.resolve('ns.x', 'other/main.py', 'import'));
  expect(show(resolver.submodule!(namespace, 'deep'))).toBe('b/ns/deep/');
  expect(resolver.submodule!(namespace, 'gone')).toBeUndefined();
});

test("a script sees its own folder, and a module its top package's parent", () => {
  const { expectImports } = project(`
    helper.py scripts/helper.py scripts/redis.py tests/base.py tests/app/__init__.py tests/app/loose/requests.py`);
  expectImports('scripts/run.py', { helper: 'scripts/helper.py', base: 'external' });
  expectImports('scripts/redis.py', { redis: 'external' });
  expectImports('tests/app/loose/a.py', { base: 'tests/base.py', helper: 'helper.py', requests: 'external' });
});

test.each([
  ['pyproject.toml', '[tool.setuptools.packages.find]\nwhere = ["code"]'],
  ['pyproject.toml', '[tool.setuptools]\npackage-dir = { "" = "code" }'],
  ['pyproject.toml', '[tool.setuptools.package-dir]\ntides = "code/tides"'],
  ['pyproject.toml', '[tool.poetry]\npackages = [{ include = "tides", from = "code" }]'],
  ['pyproject.toml', '[tool.hatch.build.targets.wheel]\npackages = ["code/tides"]'],
  ['pyproject.toml', '[tool.pdm.build]\npackage-dir = "code"'],
  ['pyproject.toml', '[tool.pytest.ini_options]\npythonpath = ". code"'],
  ['setup.cfg', '[options]\npackage_dir =\n    # why\n    =code\nzip_safe = no'],
  ['setup.cfg', '[options.packages.find]\nwhere: code'],
  ['pytest.ini', '[pytest]\npythonpath = code'],
  ['setup.py', "setup(package_dir={'': 'code'})"],
  ['setup.py', 'setup(packages=find_packages(exclude=["docs"], where="code"))'],
])('%s names the import root: %s', (name, text) => {
  const { expectImports } = project(
    `p/code/tides/__init__.py p/docs/tides/__init__.py tides/__init__.py\n-- p/${name} --\n${text}`,
  );
  expectImports('p/tests/test_a.py', { tides: 'p/code/tides/__init__.py' });
});

test('the nearest project comes first, and its siblings after', () => {
  const { expectImports } = project(`
    apps/a/pyproject.toml apps/a/src/core/__init__.py apps/b/pyproject.toml apps/b/core/__init__.py apps/b/celery.py
    apps/b/near/__init__.py aaa/setup.py aaa/near/__init__.py libs/kit/setup.py libs/kit/src/kit/__init__.py
    libs/kit/src/queue.py tests/fixtures/x/setup.py tests/fixtures/x/requests/__init__.py`);
  expectImports('apps/a/tests/test_a.py', {
    core: 'apps/a/src/core/__init__.py',
    near: 'apps/b/near/__init__.py',
    kit: 'libs/kit/src/kit/__init__.py',
    celery: 'external',
    requests: 'external',
    queue: 'standard',
  });
});

test('a root that is a package is imported by its name', () => {
  const { expectImports } = project('__init__.py typing.py db/__init__.py db/models.py', { rootName: 'shop' });
  expectImports('db/models.py', {
    shop: '__init__.py',
    'shop.db.models': 'db/models.py',
    '..typing': 'typing.py',
    typing: 'standard',
  });
});

test('only a module on the search path shadows the standard library', () => {
  const { expectImports } = project(`
    pyproject.toml collections/notes.py json/notes.py pkg/__init__.py pkg/typing.py scripts/queue.py src/ns/enum.py`);
  expectImports('pkg/a.py', { 'collections.abc': 'standard', typing: 'standard', json: 'external', queue: 'standard' });
  expectImports('scripts/run.py', { queue: 'scripts/queue.py', 'asyncio.tasks': 'external' });
  expectImports('src/ns/a.py', { enum: 'standard' });
});

test('a broken pyproject.toml is a one-line warning, and the usual layout still applies', () => {
  const { expectImports, warnings } = project('p/src/kit/__init__.py\n-- p/pyproject.toml --\n[tool');
  expectImports('p/tests/a.py', { kit: 'p/src/kit/__init__.py' });
  expect(warnings()).toEqual([expect.stringMatching(/^p\/pyproject.toml: .*TOML.*$/)]);
});
