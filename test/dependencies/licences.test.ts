import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { expressionOf } from '../../src/analysis/dependencies/licences/expressions.js';
import { licenceVerdictsOf } from '../../src/analysis/dependencies/licences/index.js';
import { licenceOfText } from '../../src/analysis/dependencies/licences/texts.js';
import { judge } from '../../src/analysis/dependencies/licences/verdicts.js';
import { openProject } from '../support/ask.js';
import { unpack } from '../support/txtar.js';

afterEach(() => vi.unstubAllEnvs());

const installedText = (path: string) => readFileSync(new URL(`../../node_modules/${path}`, import.meta.url), 'utf8');
const MIT = installedText('commander/LICENSE');
const GPL = 'GNU GENERAL PUBLIC LICENSE\n   Version 3, 29 June 2007';

test.each([
  ['(MIT OR Apache-2.0)', '(MIT OR Apache-2.0)'],
  ['MIT/Apache-2.0', 'MIT OR Apache-2.0'],
  ['Apache License, Version 2.0', 'Apache-2.0'],
  ['MIT License', 'MIT'],
  ['Mozilla Public License 2.0 (MPL 2.0)', 'MPL-2.0'],
  ['GNU General Public License v2 or later (GPLv2+)', 'GPL-2.0-or-later'],
  ['BSD License', 'LicenseRef-BSD'],
  ['UNLICENSED', 'LicenseRef-proprietary'],
  ['GPL', undefined],
  ['Limited use only', undefined],
  ['MIT with Commons Clause', undefined],
  ['SEE LICENSE IN EULA.txt', undefined],
])('%j is read as %s', (stated, expression) => expect(expressionOf(stated)).toBe(expression));

test('tells real licence texts apart, and gives up on one with a rider', () => {
  const paths = ['commander/LICENSE', 'yaml/LICENSE', 'diff/LICENSE', 'typescript/LICENSE'];
  expect(paths.map((path) => licenceOfText(installedText(path)))).toEqual(['MIT', 'ISC', 'BSD-3-Clause', 'Apache-2.0']);
  expect(licenceOfText(`${MIT}\n"Commons Clause" License Condition`)).toBeUndefined();
});

test.each([
  ['ISC', 'MIT', 'compatible'],
  ['GPL-3.0-only', 'MIT', 'conflict'],
  ['AGPL-3.0-only', 'LicenseRef-proprietary', 'conflict'],
  ['GPL-3.0-only', undefined, 'review'],
  ['GPL-3.0-only OR MIT', 'MIT', 'compatible'],
  ['GPL-3.0-only AND MIT', 'MIT', 'conflict'],
  ['GPL-2.0-only WITH Classpath-exception-2.0', 'MIT', 'review'],
  ['LGPL-2.1-only', 'MIT', 'review'],
  ['MPL-2.0', 'MIT', 'review'],
  ['MPL-2.0', 'GPL-3.0-only', 'compatible'],
  ['Apache-2.0', 'GPL-2.0-only', 'conflict'],
  ['Apache-2.0', 'GPL-2.0-or-later', 'review'],
  ['Apache-2.0', 'GPL-3.0-only', 'compatible'],
  ['GPL-2.0-only', 'GPL-3.0-only', 'conflict'],
  ['GPL-2.0+', 'GPL-3.0-only', 'compatible'],
  ['GPL-3.0-only', 'GPL-3.0-only OR MIT', 'conflict'],
  ['EPL-1.0', 'GPL-3.0-only', 'conflict'],
  ['BUSL-1.1', 'MIT', 'review'],
])('%s in a repository under %s: %s', (licence, own, verdict) =>
  expect(judge(licence, own, false).verdict).toBe(verdict),
);

test('what is not shipped cannot conflict, but may still restrict use', () => {
  expect(['GPL-3.0-only', 'CC-BY-NC-4.0'].map((id) => judge(id, 'MIT', true).verdict)).toEqual([
    'compatible',
    'review',
  ]);
});

test('reads the locked version of what is installed, for each ecosystem', async () => {
  const home = unpack(
    `
-- go/example.invalid/!big@v1.0.0/COPYING --
${GPL}
-- cargo/registry/src/index/itoa-1.0.0/Cargo.toml --
package = { version = "1.0.0", license = "MIT/Apache-2.0" }
-- nuget/acme.web/2.1.0/acme.web.nuspec --
<license type="expression">MS-PL</license>
-- gradle/caches/modules-2/files-2.1/org.acme/web/2.1.0/abc/web-2.1.0.pom --
<licenses><license> <name>The Apache Software License, Version 2.0</name></license></licenses>
`,
    { useGit: false },
  );
  const folders = { GOMODCACHE: 'go', CARGO_HOME: 'cargo', NUGET_PACKAGES: 'nuget', GRADLE_USER_HOME: 'gradle' };
  for (const [name, folder] of Object.entries(folders)) vi.stubEnv(name, join(home, folder));
  const { project } = await openProject(`
-- LICENSE --
${MIT}
-- pnpm-lock.yaml --
lockfileVersion: '9.0'
snapshots: { '@x/deep@1.0.0': {}, stale@2.0.0: {} }
-- node_modules/.pnpm/@x+deep@1.0.0/node_modules/@x/deep/package.json --
{"name": "@x/deep", "version": "1.0.0", "licenses": [{"type": "ISC"}]}
-- node_modules/stale/package.json --
{"name": "stale", "version": "1.0.0", "license": "MIT"}
-- requirements.txt --
my-lib==1.0
-- .venv/pyvenv.cfg --
-- .venv/lib/python3.11/site-packages/My_Lib-1.0.dist-info/METADATA --
License: Dual License
Classifier: License :: OSI Approved :: BSD License
-- go.mod --
module app
require example.invalid/Big v1.0.0
require example.invalid/kept v1.0.0
-- vendor/modules.txt --
# example.invalid/kept v1.0.0
-- vendor/example.invalid/kept/LICENSE --
${MIT}
-- Cargo.lock --
package = [{ name = "itoa", version = "1.0.0", source = "registry+x" }]
-- Gemfile.lock --
GEM
  specs:
    web (2.1.0)
DEPENDENCIES
-- vendor/bundle/ruby/3.1.0/specifications/web-2.1.0.gemspec --
  s.licenses = ["Ruby".freeze, "BSD-2-Clause".freeze]
-- packages.lock.json --
{"version": 1, "dependencies": {"net8.0": {"Acme.Web": {"type": "Direct", "resolved": "2.1.0"}}}}
-- gradle.lockfile --
org.acme:web:2.1.0=runtimeClasspath
`);
  const { own, verdicts } = await licenceVerdictsOf(project);
  expect(own).toEqual({ expression: 'MIT', source: 'LICENSE' });
  expect(
    verdicts.map(({ dependency, licence, verdict }) => `${dependency.name} ${licence?.expression} ${verdict}`),
  ).toEqual([
    'itoa MIT OR Apache-2.0 compatible',
    'web Ruby OR BSD-2-Clause compatible',
    'example.invalid/Big GPL-3.0 conflict',
    'example.invalid/kept MIT compatible',
    'org.acme:web Apache-2.0 compatible',
    'Acme.Web MS-PL compatible',
    '@x/deep ISC compatible',
    'stale undefined unknown',
    'my-lib LicenseRef-BSD compatible',
  ]);
});

function lockOf(packages: Record<string, object>) {
  const entries = Object.entries(packages).map(([name, entry]) => [
    `node_modules/${name}`,
    { version: '1.0.0', ...entry },
  ]);
  const root = { dependencies: { web: '1' } };
  return JSON.stringify({ lockfileVersion: 3, packages: { '': root, ...Object.fromEntries(entries) } });
}

test('the report gives each verdict its reason, and names what it does not cover', async () => {
  const lock = lockOf({
    web: { license: 'MIT', dependencies: { strict: '1' } },
    strict: { license: 'GPL-3.0-only' },
    linter: { license: 'GPL-3.0-only', dev: true },
    silent: {},
  });
  const { text, data, refusal } = await openProject(
    `-- package.json --\n{"license": "MIT"}\n-- package-lock.json --\n${lock}\n-- api/Gemfile --\ngem "a"`,
  );
  expect(await text('license_report')).toMatchInlineSnapshot(`
    "4 dependencies in 1 lock file: 1 conflict, 0 review, 1 unknown, 2 compatible
    own licence: MIT (package.json)
    licences: GPL-3.0-only 2, MIT 1
    conflict (1):
    package-lock.json
      strict@1.0.0  GPL-3.0-only: distributing the whole puts it under GPL-3.0-only, and the repository is MIT; via web@1.0.0
    unknown (1):
    package-lock.json
      silent@1.0.0  no licence in the lock file or in an installed copy
    not covered (1):
      api/Gemfile has no lock file, so its dependencies are not listed; run bundle lock
    partial: Some dependencies are not listed.
    note: Installing the dependencies lets more licences be read.
    note: This is not legal advice."
  `);
  expect((await data('license_report', { verdict: 'compatible' })).dependencies).toMatchObject([
    { name: 'web', license: 'MIT', source: 'package-lock.json', reason: 'permissive' },
    { name: 'linter', dev: true, reason: 'for development only, so not shipped' },
  ]);
  expect(await refusal('license_report', { verdict: 'fine' })).toContain('one of conflict');
});

test('a project below the root is judged against its own licence', async () => {
  const lock = lockOf({ web: { license: 'GPL-3.0-only' } });
  const { data } = await openProject(
    `-- LICENSE --\n${MIT}\n-- tool/COPYING --\n${GPL}\n-- tool/package-lock.json --\n${lock}`,
  );
  const { dependencies } = await data('license_report', { verdict: 'compatible' });
  expect(dependencies).toMatchObject([{ name: 'web', against: 'GPL-3.0' }]);
});

test('without a lock file the report is unavailable, not clean', async () => {
  const { answer } = await openProject('-- a.ts --');
  expect(JSON.stringify((await answer('license_report', {}, 'json')).data)).toContain('unavailable');
});

test('a long report keeps a small budget', async () => {
  const packages = Array.from({ length: 200 }, (_, n) => [`${'long-'.repeat(20)}${n}`, { license: 'GPL-3.0-only' }]);
  const { text } = await openProject(
    `-- LICENSE --\n${MIT}\n-- package-lock.json --\n${lockOf(Object.fromEntries(packages))}`,
  );
  const report = await text('license_report', { max_tokens: 500 });
  expect(report).toContain('200 conflict');
  expect(report).toContain('not legal advice');
  expect(Buffer.byteLength(report)).toBeLessThanOrEqual(500 * 4);
});
