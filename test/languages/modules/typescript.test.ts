import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createResolver } from '../../../src/languages/typescript/modules/resolver.js';
import { projectsOf } from './memory-host.js';

const project = projectsOf(createResolver);

describe('relative specifiers', () => {
  test('name sources by the extension of their output, or by none', () => {
    const { expectImports } = project(`
      user.ts user.service.ts view.tsx thread.mts thread.ts rc.cts types.d.ts built.ts built.js built.d.ts
      dir.ts dir/index.ts only/index.jsx index.ts data.json esm.mjs`);
    expectImports('main.ts', {
      './user.service.js': 'user.service.ts',
      './user.service': 'user.service.ts',
      './user.ts': 'user.ts',
      './view.js': 'view.tsx',
      './thread.mjs': 'thread.mts',
      './rc.cjs': 'rc.cts',
      './types.js': 'types.d.ts',
      './built.js': 'built.ts',
      './dir': 'dir.ts',
      './dir/': 'dir/index.ts',
      './only': 'only/index.jsx',
      '.': 'index.ts',
      './data': 'data.json',
      './esm': 'esm.mjs',
      './user.mjs': 'missing',
      '../outside': 'external',
      './node_modules/x/y.js': 'external',
    });
    expectImports('dir/inner/a.ts', { '..': 'dir/index.ts' });
  });

  test('JavaScript sees a script and TypeScript its declarations', () => {
    const { expectImports } = project('lib.js lib.d.ts');
    expectImports('main.js', { './lib.js': 'lib.js', './lib': 'lib.js' });
    expectImports('main.ts', { './lib.js': 'lib.d.ts', './lib': 'lib.d.ts' });
  });

  test('reach assets, with or without a query', () => {
    const { expectImports } = project('a.css a.css.d.ts theme.css.ts icon.svg work.ts');
    expectImports('main.ts', {
      './a.css': 'a.css',
      './theme.css': 'theme.css.ts',
      './icon.svg?react': 'icon.svg',
      './icon.svg#part': 'icon.svg',
      './work?worker': 'work.ts',
      './gone.css': 'missing',
    });
  });

  test("follow a folder's package.json", () => {
    const { expectImports } = project(`tool/start.js tool/index.js loop/index.js
-- tool/package.json --
{ "main": "start" }
-- loop/package.json --
{ "main": "." }`);
    expectImports('main.js', { './tool': 'tool/start.js', './loop': 'loop/index.js' }, 'require');
  });
});

describe('tsconfig', () => {
  test('paths take the longest prefix and try targets in order', () => {
    const { expectImports, warnings } = project(`
      src/clock.ts src/widgets/dial.ts src/ui/dial.ts src/themes/dark.ts src/time/zone.ts src/firebase.json
-- package.json --
{ "dependencies": { "@acme/real": "1" } }
-- tsconfig.json --
{ // Comments and trailing commas are allowed.
  "compilerOptions": { "baseUrl": "src", "paths": {
    "*": ["types/*"], "@/*": ["./*"], "@/ui/*": ["widgets/*"], "~theme/*": ["overrides/*", "themes/*"],
    "@acme/*": ["libs/*"], "react": ["../node_modules/preact/compat"], } } }`);
    expectImports('src/main.ts', {
      '@/clock': 'src/clock.ts',
      '@/ui/dial': 'src/widgets/dial.ts',
      '~theme/dark': 'src/themes/dark.ts',
      'time/zone': 'src/time/zone.ts',
      '~theme/gone': 'missing',
      '@acme/gone': 'missing',
      '@acme/real': 'external',
      react: 'external',
      firebase: 'external',
      constructor: 'external',
      'node:fs': 'external',
    });
    expect(warnings()).toEqual([]);
  });

  test('extends takes lists, workspace packages and ${configDir}, and later bases win', () => {
    const { expectImports, warnings } = project(`common/log.ts old/log.ts a/src/env.ts b/src/env.ts
-- package.json --
{ "workspaces": ["config"] }
-- config/package.json --
{ "name": "@x/config" }
-- config/base.json --
{ "compilerOptions": { "paths": { "@common/*": ["../common/*"], "@app/*": ["\${configDir}/src/*"] } } }
-- old.json --
{ "compilerOptions": { "paths": { "@common/*": ["old/*"] } } }
-- a/tsconfig.json --
{ "extends": ["@tsconfig/node20/tsconfig.json", "../old.json", "../config/base"] }
-- b/tsconfig.json --
{ "extends": "@x/config/base.json" }`);
    expectImports('a/src/main.ts', { '@common/log': 'common/log.ts', '@app/env': 'a/src/env.ts' });
    expectImports('b/src/main.ts', { '@common/log': 'common/log.ts', '@app/env': 'b/src/env.ts' });
    expect(warnings()).toEqual([]);
  });

  test('a file belongs to the referenced project that covers it', () => {
    const config = (name: string, rest: string) =>
      `-- tsconfig.${name}.json --\n{ "compilerOptions": { "paths": { "env": ["./${name}.ts"] } }, ${rest} }`;
    const { expectImports } = project(`web.ts spec.ts node.ts
-- tsconfig.json --
{ "files": [], "references": [{ "path": "./tsconfig.web.json" }, { "path": "./tsconfig.spec.json" }, { "path": "./tsconfig.node.json" }] }
${config('web', '"include": ["src"], "exclude": ["**/*.spec.ts", "src/[id]"]')}
${config('spec', '"include": ["src/**/*.spec.ts", "tools/*"]')}
${config('node', '"files": ["vite.config.ts"], "include": ["src/[id]/**/*", "tools"]')}`);
    const owners = {
      'src/deep/a.ts': 'web.ts',
      'src/i/a.ts': 'web.ts',
      'src/deep/a.spec.ts': 'spec.ts',
      'tools/a.ts': 'spec.ts',
      'tools/deep/a.ts': 'node.ts',
      'src/[id]/a.ts': 'node.ts',
      'vite.config.ts': 'node.ts',
    };
    for (const [importer, env] of Object.entries(owners)) expectImports(importer, { env });
  });

  test('a config that does not cover a file yields to one that does, and else still applies', () => {
    const { expectImports } = project(`outer.ts app/inner.ts app/script.js
-- tsconfig.json --
{ "include": ["app/e2e"], "compilerOptions": { "paths": { "x": ["./outer.ts"] } } }
-- app/tsconfig.json --
{ "include": ["src"], "compilerOptions": { "paths": { "x": ["./inner.ts"] } } }
-- app/jsconfig.json --
{ "include": ["src"], "compilerOptions": { "paths": { "x": ["./script.js"] } } }`);
    expectImports('app/e2e/a.ts', { x: 'outer.ts' });
    expectImports('app/test/a.ts', { x: 'app/inner.ts' });
    expectImports('app/src/a.js', { x: 'app/script.js' });
  });

  test('rootDirs merge folders', () => {
    const { expectImports } = project(`generated/views/page.ts generated/page.ts
-- tsconfig.json --
{ "compilerOptions": { "rootDirs": [".", "src", "generated"] } }`);
    expectImports('src/views/a.ts', {
      './page': 'generated/views/page.ts',
    });
  });

  test('faults are warnings, and the healthy settings still apply', () => {
    const { expectImports, warnings } = project(`src/a.ts
-- tsconfig.json --
{ "extends": ["./gone.json", "./loop.json"], "references": [{ "path": "./absent" }, { "path": "." }],
  "compilerOptions": { "paths": { "@/*": ["./src/*"] }
-- loop.json --
{ "extends": "./tsconfig.json" }`);
    expectImports('main.ts', { '@/a': 'src/a.ts' });
    expect(warnings()).toEqual([
      expect.stringMatching(/^tsconfig.json: invalid JSON on line 3 \(close brace expected\)/),
      expect.stringMatching(/^tsconfig.json: references ".\/absent", which was not found/),
      expect.stringMatching(/^tsconfig.json: extends ".\/gone.json", which was not found/),
      expect.stringMatching(/^loop.json: extends ".\/tsconfig.json" in a cycle/),
    ]);
  });
});

describe('packages', () => {
  test('imports and self-name use the nearest package.json', () => {
    const { expectImports } = project(`src/sql.js src/support/text.js src/wick.js demo/fake.js
-- package.json --
{ "name": "lantern", "exports": { "./wick": "./src/wick.js" },
  "imports": { "#db": "./src/sql.js", "#util/*": "./src/support/*.js", "#dep": { "node": "pg", "default": "./src/sql.js" } } }
-- demo/package.json --
{ "imports": { "#db": "./fake.js" } }`);
    expectImports('src/main.js', {
      '#db': 'src/sql.js',
      '#util/text': 'src/support/text.js',
      '#dep': 'external',
      '#gone': 'missing',
      'lantern/wick': 'src/wick.js',
      'lantern/src/sql.js': 'missing',
    });
    expectImports('demo/main.js', { '#db': 'demo/fake.js' });
  });

  test('exports choose by condition and pattern, ahead of main', () => {
    const { expectImports } = project(`
      p/geo/old.js p/geo/esm.js p/geo/cjs.js p/geo/web.js p/geo/raw.ts p/geo/figures/circle.ts p/geo/figures/private/x.ts
      p/geo/shapes/circle.ts p/geo/typed.d.ts p/geo/plain.js
-- package.json --
{ "workspaces": { "packages": ["./p/*/"] } }
-- p/geo/package.json --
{ "name": "@h/geo", "main": "old.js", "exports": {
  ".": { "browser": "./web.js", "types": "./gone.d.ts", "import": "./esm.js", "require": "./cjs.js" },
  "./raw": { "default": "./esm.js", "source": "./raw.ts" }, "./web": { "browser": "./web.js" },
  "./typed": { "types": "./typed.d.ts", "default": "./plain.js" },
  "./shapes/*": "./figures/*.js", "./shapes/private/*": null } }`);
    expectImports('app/a.ts', {
      '@h/geo': 'p/geo/esm.js',
      '@h/geo/raw': 'p/geo/raw.ts',
      '@h/geo/web': 'p/geo/web.js',
      '@h/geo/typed': 'p/geo/typed.d.ts',
      '@h/geo/shapes/circle': 'p/geo/figures/circle.ts',
      '@h/geo/shapes/private/x': 'missing',
    });
    expectImports('app/a.js', { '@h/geo': 'p/geo/cjs.js', '@h/geo/typed': 'p/geo/plain.js' }, 'require');
  });

  test('built entry points lead to source, whether or not the output is committed', () => {
    const { expectImports } = project(`
      l/a/code/index.ts l/a/src/index.ts l/a/out/index.js l/a/out/index.d.ts l/b/src/main.ts l/b/src/util.ts l/b/src/index.ts
      l/c/lib/index.js
-- pnpm-workspace.yaml --
packages:
  - "l/*"
-- l/a/package.json --
{ "name": "a", "main": "out/index.js", "types": "out/index.d.ts" }
-- l/a/tsconfig.build.json --
{ "compilerOptions": { "rootDir": "code", "outDir": "out" } }
-- l/b/package.json --
{ "name": "b", "module": "dist/esm/main.mjs" }
-- l/c/package.json --
{ "name": "c", "main": "lib" }`);
    expectImports('app/main.ts', {
      a: 'l/a/code/index.ts',
      b: 'l/b/src/main.ts',
      'b/dist/util.js': 'l/b/src/util.ts',
      'b/util': 'l/b/src/util.ts',
      '../l/b/dist/util.js': 'l/b/src/util.ts',
      c: 'l/c/lib/index.js',
    });
  });

  test('a namesake does not capture a real dependency', () => {
    const named = (folder: string, name: string) =>
      `-- ${folder}/index.js --\n-- ${folder}/package.json --\n{ "name": "${name}", "version": "1.2.0" }`;
    const { expectImports } = project(`
-- package.json --
{ "workspaces": ["p/**", "!p/left-out"], "dependencies": { "react": "^18.0.0", "lodash": "*", "kit": "^1.0.0",
  "linked": "link:./elsewhere", "renamed": "workspace:kit@*", "packed": "file:./packed.tgz" } }
${named('p/kit', 'kit')}
${named('p/a/fixtures/kit', 'kit')}
${named('p/kit/fixtures/react', 'react')}
${named('p/left-out', 'left-out')}
${named('p/events', 'events')}
${named('test/lodash', 'lodash')}
${named('elsewhere', 'other-name')}`);
    expectImports('main.js', {
      kit: 'p/kit/index.js',
      renamed: 'p/kit/index.js',
      linked: 'elsewhere/index.js',
      react: 'external',
      lodash: 'external',
      'left-out': 'external',
      events: 'external',
      packed: 'external',
    });
    expectImports('test/lodash/index.js', { lodash: 'external' });
  });

  test('a broken pnpm-workspace.yaml is a one-line warning', () => {
    const { expectImports, warnings } = project('-- pnpm-workspace.yaml --\npackages: [a, "b');
    expectImports('main.ts', { a: 'external' });
    expect(warnings()).toEqual([expect.stringMatching(/^pnpm-workspace.yaml: invalid YAML .*$/)]);
  });
});

test('values of any type in manifests do not stop resolution', () => {
  const odd = fc.constantFrom(
    '',
    '.',
    '!',
    '*',
    '**',
    '[',
    '(',
    '\\',
    '../..',
    '/',
    '#x',
    'p',
    './a',
    { '#x': '#x' },
    { '*': [1] },
  );
  const value = fc.oneof(odd, fc.array(odd), fc.jsonValue({ maxDepth: 2 }));
  const objectWith = (keys: string) =>
    fc.record(Object.fromEntries(keys.split(' ').map((key) => [key, value])), { requiredKeys: [] });
  fc.assert(
    fc.property(
      objectWith('extends references include exclude files'),
      fc.oneof(value, objectWith('baseUrl paths rootDirs rootDir outDir customConditions')),
      objectWith('main types exports imports workspaces dependencies version'),
      (config, compilerOptions, manifest) => {
        const { resolver, expectImports } = project(`a.ts
-- tsconfig.json --\n${JSON.stringify({ ...config, compilerOptions })}
-- package.json --\n${JSON.stringify({ ...manifest, name: 'p' })}`);
        for (const specifier of ['p', 'p/x', '#x', 'q', '.', './gone'])
          resolver.resolve(specifier, 'main.ts', 'import');
        expectImports('main.ts', { './a.js': 'a.ts' });
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});
