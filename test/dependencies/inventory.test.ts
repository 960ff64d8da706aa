/** The archives in locks/ hold what the real package managers wrote, with hosts and paths replaced. */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chainsOf, inventoryFrom, inventoryOf } from '../../src/analysis/dependencies/inventory.js';
import type { Inventory } from '../../src/analysis/dependencies/model.js';
import { openProject } from '../support/ask.js';
import { parseArchive } from '../support/txtar.js';

const LOCKS = new URL('locks/', import.meta.url);
const lockNamed = (name: string) => readFileSync(new URL(`${name}.txtar`, LOCKS), 'utf8');

function read(archive: string, change = (text: string, _path: string) => text) {
  const files = new Map(parseArchive(archive).files.map(({ path, text }) => [path, change(text, path)]));
  return inventoryFrom(files.keys(), (path) => files.get(path));
}

/** `*` marks a direct dependency, and `place` one that is not from a registry. */
function linesOf({ dependencies }: Inventory) {
  return dependencies.map(({ name, version, isDirect, isDev, isFromRegistry, dependsOn }) =>
    [
      `${isDirect ? '*' : ''}${name}`,
      version ?? '?',
      ...(isDev ? ['dev'] : []),
      ...(isFromRegistry ? [] : ['place']),
      ...dependsOn.map((each) => `>${each.name}@${each.version}`),
    ].join(' '),
  );
}

const problemsOf = ({ problems }: Inventory) => problems.map(({ path, reason }) => `${path} ${reason}`);

const NODE = [
  '*debug 4.3.4 dev >ms@2.1.2',
  'is-number 6.0.0',
  '*is-number 7.0.0',
  '*is-odd 3.0.1 >is-number@6.0.0',
  'js-tokens 4.0.0',
  'loose-envify 1.4.0 >js-tokens@4.0.0',
  'ms 2.1.2 dev',
  'object-assign 4.1.1',
  '*react 17.0.2 >loose-envify@1.4.0 >object-assign@4.1.1',
];
const MEMBER = ['*@sindresorhus/is 4.6.0', '*isarray 2.0.5 dev'];
const [LOCAL, GIT] = ['*local 0.1.0 place', '*from-git 0.3.0 place'];
const [WITH_PEER, WITHOUT_PEER] = ['*use-sync-external-store 1.2.0 >react@17.0.2', '*use-sync-external-store 1.2.0'];
const PYTHON = ['*pyflakes 3.2.0 dev', '*python-dateutil 2.9.0.post0 >six@1.17.0', 'six 1.17.0'];
const CARGO = [
  'byteorder 1.5.1 dev',
  'cfg-if 1.0.5',
  '*fxhash 0.2.1 dev >byteorder@1.5.1',
  '*itoa 0.4.8',
  '*itoa 1.0.9 dev',
  '*log 0.4.17 >cfg-if@1.0.5',
  LOCAL,
  GIT,
];
const NUGET = [
  '*Acme.Analyzers 9.0.0 dev',
  '*Acme.Json 3.0.0',
  '*Acme.Json 3.0.0',
  'Acme.Log 1.4.0',
  '*Acme.Web 2.1.0 >Acme.Log@1.4.0',
];

const EXPECTED: Record<string, string[]> = {
  'npm-1': [...NODE, WITHOUT_PEER, '*local ? place', '*from-git ? place'],
  'npm-2': [...NODE, ...MEMBER, WITH_PEER, LOCAL, GIT],
  'npm-3': [...NODE, ...MEMBER, WITH_PEER, LOCAL, GIT],
  'pnpm-5-single': [...NODE, WITH_PEER, LOCAL, GIT],
  'pnpm-5': [...NODE, ...MEMBER, WITH_PEER, LOCAL, GIT],
  'pnpm-6': [...NODE, ...MEMBER, WITH_PEER, '*local ? place', GIT],
  'pnpm-9': [...NODE, ...MEMBER, WITH_PEER, '*local ? place', GIT],
  'yarn-1': [...NODE, ...MEMBER, WITHOUT_PEER, LOCAL, GIT],
  'yarn-3': [...NODE, ...MEMBER, WITHOUT_PEER, LOCAL],
  'yarn-4': [...NODE, ...MEMBER, WITHOUT_PEER, LOCAL],
  'pip-compile': PYTHON,
  'poetry-1.1': PYTHON,
  'poetry-2.0': [...PYTHON, LOCAL],
  'poetry-2.1': PYTHON,
  uv: [...PYTHON, LOCAL, '*idna 3.7'],
  'uv-export': [...PYTHON, '*local ? place', '*member ? place >idna@3.7', 'idna 3.7'],
  pylock: [
    '*pyflakes 3.2.0 dev',
    '*python-dateutil 2.9.0.post0',
    'six 1.17.0',
    '*local ? place',
    '*member ? place',
    'idna 3.7',
  ],
  'cargo-1': CARGO,
  'cargo-2': CARGO,
  'cargo-3': CARGO,
  'cargo-4': CARGO,
  composer: [
    'acme/diff 4.0.1 dev',
    '*acme/local 0.1.0 place',
    '*acme/log 1.4.0',
    '*acme/unit 9.0.0 dev >acme/diff@4.0.1',
    '*acme/web v2.1.0 >acme/log@1.4.0',
  ],
  bundler: [
    'differ 4.0.1 dev',
    'native 1.4.0',
    '*unit 9.0.0 dev >differ@4.0.1',
    '*web 2.1.0 >native@1.4.0',
    LOCAL,
    GIT,
  ],
  'nuget-1': NUGET,
  'nuget-2': NUGET,
  gradle: ['org.acme:log 1.4.0', '*org.acme:unit 9.0.0 dev', '*org.acme:web 2.1.0'],
  go: [
    '*example.invalid/local ? place',
    '*github.com/google/uuid v1.6.0',
    'github.com/inconshreveable/mousetrap v1.1.0',
    '*github.com/spf13/cobra v1.8.0',
    'github.com/spf13/pflag v1.0.5',
    '*stdlib v1.22.3',
    '*stdlib v1.21.0',
  ],
};
const NAMES = readdirSync(LOCKS).map((file) => file.replace('.txtar', ''));

test.each(NAMES)('reads what %s wrote, in any folder and with stray white space', (name) => {
  const archive = lockNamed(name);
  const padded = read(archive, (text) => `\n${text.replaceAll('\n', ' \n')}\n`);
  for (const inventory of [read(archive), read(archive.replace(/^-- /gm, '-- apps/shop/')), padded]) {
    expect(problemsOf(inventory)).toEqual([]);
    expect(linesOf(inventory).sort()).toEqual([...EXPECTED[name]].sort());
  }
});

test('a lock file cut short anywhere is either read or reported', () => {
  fc.assert(
    fc.property(fc.constantFrom(...NAMES), fc.double({ min: 0, max: 1, noNaN: true }), (name, share) => {
      const { files } = read(lockNamed(name));
      const cut = read(lockNamed(name), (text, path) =>
        files.includes(path) ? text.slice(0, text.length * share) : text,
      );
      expect([...cut.files, ...cut.problems.map(({ path }) => path)]).toEqual(expect.arrayContaining([...files]));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('a damaged lock file is the one problem of its workspace, and an emptied one is no clean result', () => {
  const problemsWith = (lock: string) =>
    problemsOf(read(lockNamed('yarn-1'), (text, path) => (path === 'yarn.lock' ? lock : text)));
  expect(problemsWith('a: [')).toEqual([expect.stringMatching(/^yarn.lock does not parse/)]);
  expect(problemsWith('')).toEqual([expect.stringMatching(/^yarn.lock lacks from-git, is-odd/)]);
});

test('a shrinkwrap file wins over package-lock.json', () => {
  const archive = `${lockNamed('npm-3').replace('package-lock', 'npm-shrinkwrap')}-- package-lock.json --\n{`;
  expect(read(archive)).toMatchObject({ files: ['npm-shrinkwrap.json'], problems: [] });
});

test('explains a dependency by its shortest chain and all that declare it', () => {
  const inventory = read(lockNamed('npm-3'));
  const { via, roots } = chainsOf(
    inventory,
    inventory.dependencies.find(({ name }) => name === 'js-tokens')!,
  );
  expect(via.map(({ name }) => name)).toEqual(['react', 'loose-envify', 'js-tokens']);
  expect(roots.map(({ name }) => name)).toEqual(['react', 'use-sync-external-store']);
});

test('follows includes and constraints, and reports what is not pinned', () => {
  const inventory = read(`
-- requirements.txt --
--index-url https://example.invalid/simple
-r deps/base.txt
-r gone.txt
-c pins.txt
Flask_Login[extra] == 0.6.3 ; python_version >= "3.8"  # a comment
django>=4,<5
numpy==1.*
attrs
tool @ git+https://user:secret@example.invalid/tool.git@main
-e git+https://example.invalid/x.git#egg=Other_Tool
-e .
-- deps/base.txt --
-r ../requirements.txt
idna==3.7
-- pins.txt --
attrs==23.1.0
unused==1.0
`);
  expect(linesOf(inventory)).toEqual([
    '*attrs 23.1.0',
    '*django ?',
    '*flask-login 0.6.3',
    '*idna 3.7',
    '*numpy ?',
    '*other-tool ? place',
    '*tool ? place',
  ]);
  expect(problemsOf(inventory)).toEqual([
    'requirements.txt includes gone.txt, which is not a file of the repository',
    'requirements.txt does not pin django, numpy, so no version is known',
  ]);
});

test("applies go.work's replacements first, and trusts no excluded version", () => {
  const inventory = read(`
-- go.work --
use ./app
replace example.invalid/a => example.invalid/fork v2.0.0
-- app/go.mod --
module app
go 1.16
require (
  example.invalid/a v1.0.0
  example.invalid/b v1.0.0 // indirect
  example.invalid/c v1.0.0
)
replace example.invalid/a => ../a
replace example.invalid/c v0.9.0 => ../c
exclude example.invalid/b v1.0.0
`);
  expect(linesOf(inventory)).toEqual([
    'example.invalid/b ?',
    '*example.invalid/c v1.0.0',
    '*example.invalid/fork v2.0.0',
    '*stdlib v1.16.0',
  ]);
  expect(problemsOf(inventory)).toEqual([expect.stringContaining('excluded'), expect.stringContaining('before 1.17')]);
});

test("reads the Gemfile's ways of naming a group", () => {
  const isDev = (gemfile: string) =>
    read(lockNamed('bundler'), (text, path) => (path === 'Gemfile' ? gemfile : text)).dependencies.find(
      ({ name }) => name === 'unit',
    )!.isDev;
  expect(isDev('gem "unit", group: :test')).toBe(true);
  expect(isDev('gem "unit",\n  :groups => %i[development test], require: false')).toBe(true);
  expect(isDev('group :test, optional: true do\n  if true\n  end\n  gem "unit"\nend')).toBe(true);
  expect(isDev('group :test do\nend\ngem "unit"')).toBe(false);
  expect(isDev('group :test, :production do\n  gem "unit"\nend')).toBe(false);
});

test.each([
  ['package.json', '{"dependencies": {"a": "1"}}', 'has no lock file'],
  ['pyproject.toml', '[project]\ndependencies = ["a"]', 'has no lock file'],
  ['Cargo.toml', '[dependencies]\na = "1"', 'has no lock file'],
  ['composer.json', '{"require": {"a/b": "1"}}', 'has no lock file'],
  ['Gemfile', 'gem "a"', 'has no lock file'],
  ['App.csproj', '<PackageReference Include="A" />', 'has no lock file'],
  ['build.gradle.kts', 'dependencies { }', 'has no lock file'],
  ['pom.xml', '<dependency>', 'not read'],
  ['Pipfile.lock', '{}', 'not read'],
  ['package-lock.json', '{"lockfileVersion": 4}', 'format version 4 is not supported'],
  ['pnpm-lock.yaml', 'a: [', 'does not parse'],
  ['yarn.lock', '<<<<<<< HEAD', 'merge conflict'],
  ...['yarn.lock', 'go.mod', 'poetry.lock', 'uv.lock', 'Cargo.lock', 'Gemfile.lock', 'gradle.lockfile'].map((path) => [
    path,
    'not a lock file',
    'does not parse',
  ]),
  ['composer.lock', '{}', 'does not parse'],
  ['packages.lock.json', '[]', 'does not parse'],
])('%s holding %j is a problem', (path, text, reason) => {
  expect(read(`-- ${path} --\n${text}`)).toEqual({
    dependencies: [],
    files: [],
    problems: [{ path, reason: expect.stringContaining(reason) }],
  });
});

test('a manifest that declares nothing, and the files of others, are no problem', () => {
  const archive = '-- package.json --\n{}\n-- vendor/x/go.mod --\nbad\n-- test/fixtures/yarn.lock --\nbad';
  expect(read(archive)).toEqual({ dependencies: [], files: [], problems: [] });
});

test("a project's inventory follows its files, however they are saved", async () => {
  const { root, project, refresh } = await openProject('-- requirements.txt [utf16le] [crlf] --\nidna==3.7');
  expect(linesOf(await inventoryOf(project))).toEqual(['*idna 3.7']);
  writeFileSync(join(root, 'requirements.txt'), 'idna==3.8');
  await refresh();
  expect(linesOf(await inventoryOf(project))).toEqual(['*idna 3.8']);
});
