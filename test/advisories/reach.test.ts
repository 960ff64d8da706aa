import { expect, onTestFinished, test } from 'vitest';
import { importDump } from '../../src/analysis/advisories/import-dump.js';
import { advisoriesOf } from '../../src/analysis/advisories/index.js';
import type { Dependency } from '../../src/analysis/dependencies/model.js';
import { openIndexer } from '../support/graph.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { advisory, dumpOf } from './support.js';

async function vulnerabilitiesIn(archive: string, records: Parameters<typeof dumpOf>[0], dependencies?: Dependency[]) {
  const cache = temporaryFolder();
  await importDump(cache, dumpOf(records));
  const indexer = openIndexer(unpack(archive), cache);
  onTestFinished(() => indexer.close());
  const snapshot = await indexer.refresh();
  const inventory = dependencies && { dependencies, files: [], problems: [] };
  const { vulnerabilities } = await advisoriesOf(indexer.project, snapshot, inventory);
  const reaches = vulnerabilities.map(({ id, reach, evidence }) => [
    id,
    evidence ? `${reach} ${evidence.path}:${evidence.line}` : reach,
  ]);
  return { vulnerabilities, reaches: Object.fromEntries(reaches) };
}

test('npm: aliases merge, and an import means the declared version', async () => {
  const locked = (name: string, version: string, dependencies = {}) => {
    return { version, resolved: `https://registry.example/${name}/-/${name}-${version}.tgz`, dependencies };
  };
  const packages = {
    '': { dependencies: { web: '1', left: '1', qs: '9' } },
    'node_modules/web': locked('web', '1.0.0', { qs: '1' }),
    'node_modules/web/node_modules/qs': locked('qs', '1.0.0'),
    'node_modules/qs': locked('qs', '9.0.0'),
    'node_modules/left': locked('left', '1.0.0'),
  };
  const { vulnerabilities, reaches } = await vulnerabilitiesIn(
    `
-- package-lock.json --
${JSON.stringify({ lockfileVersion: 3, packages })}
-- main.ts --
import 'qs';
import 'web/server';
import 'left-pad';
`,
    [
      advisory('GHSA-1', 'npm', 'qs', { aliases: ['CVE-1'], database_specific: { severity: 'HIGH' } }),
      advisory('OTHER-1', 'npm', 'qs', { aliases: ['CVE-1'] }),
      advisory('WEB', 'npm', 'web'),
      advisory('LEFT', 'npm', 'left'),
    ],
  );
  expect(reaches).toEqual({
    'GHSA-1': 'through_dependency main.ts:2',
    WEB: 'imported main.ts:2',
    LEFT: 'not_imported',
  });
  expect(vulnerabilities).toMatchObject([
    { aliases: ['CVE-1', 'OTHER-1'], severity: 'high', fixedIn: '9.0.0', via: ['web', 'qs'], roots: ['web'] },
    { id: 'WEB', severity: 'unknown' },
    { id: 'LEFT' },
  ]);
});

test('Go: the vulnerable package and its symbols', async () => {
  const go = (id: string, name: string, path: string, ...symbols: string[]) =>
    advisory(id, 'Go', name, {}, { ecosystem_specific: { imports: [{ path, symbols }] } });
  const [net, html] = ['golang.org/x/net', 'golang.org/x/net/html'];
  const { reaches } = await vulnerabilitiesIn(
    `
-- go.mod --
module m
go 1.21
require (
	golang.org/x/net v0.1.0
	gopkg.in/yaml.v3 v3.0.0
	x.org/db v1.0.0
	x.org/db/v2 v2.0.0
	x.org/deep v1.0.0 // indirect
)
-- main.go --
package m
import (
	h "golang.org/x/net/html"
	"gopkg.in/yaml.v3"
	"net/http"
	"x.org/db/v2"
)
func F() {
	h.Parse(nil)
	h.NewTokenizer(nil).Next()
	yaml.Unmarshal()
	http.Get("")
	db.Token()
	_ = h.Render
}
`,
    [
      go('ALIASED', net, html, 'Parse'),
      go('METHOD', net, html, 'Tokenizer.Next'),
      go('VALUE', net, html, 'Render'),
      go('DECOYS', net, html, 'Get', 'Tokenizer.Token', 'Node.Next'),
      go('SIBLING', net, `${net}/http2`, 'Parse'),
      go('WHOLE', 'gopkg.in/yaml.v3', 'gopkg.in/yaml.v3'),
      go('STANDARD', 'stdlib', 'net/http', 'Get'),
      advisory('MAJOR', 'Go', 'x.org/db'),
      advisory('INDIRECT', 'Go', 'x.org/deep'),
    ],
  );
  expect(reaches).toEqual({
    ALIASED: 'called main.go:9',
    METHOD: 'called main.go:10',
    WHOLE: 'called main.go:11',
    STANDARD: 'called main.go:12',
    VALUE: 'called main.go:14',
    DECOYS: 'imported main.go:3',
    SIBLING: 'unknown',
    MAJOR: 'not_imported',
    INDIRECT: 'unknown',
  });
});

test('import names that differ from package names are found, and a miss by convention is unknown', async () => {
  const cases = [
    ['PyPI', 'pyyaml', 'imported app/a.py:1'],
    ['PyPI', 'protobuf', 'imported app/a.py:2'],
    ['PyPI', 'odd-name', 'imported app/a.py:3'],
    ['PyPI', 'pillow', 'not_imported'],
    ['PyPI', 'mystery', 'unknown'],
    ['Maven', 'org.apache.commons:commons-text', 'imported A.java:2'],
    ['Maven', 'org.apache.commons:commons-lang3', 'unknown'],
    ['crates.io', 'smallvec-x', 'imported src/lib.rs:1'],
    ['NuGet', 'Newtonsoft.Json', 'imported A.cs:1'],
    ['Packagist', 'symfony/http-kernel', 'imported a.php:2'],
    ['RubyGems', 'activerecord', 'imported a.rb:1'],
    ['npm', 'plugin', 'unknown'],
  ] as const;
  const usual = { version: '1.0.0', isDirect: true, isDev: false, isFromRegistry: true, dependsOn: [] };
  const { reaches } = await vulnerabilitiesIn(
    `
-- app/a.py --
import yaml
from google import protobuf
import elsewise.core
-- .venv/lib/python3.12/site-packages/odd_name-1.0.0.dist-info/RECORD --
elsewise/__init__.py,sha256=x,1
-- A.java --
package a;
import org.apache.commons.text.StringSubstitutor;
-- src/lib.rs --
use smallvec_x::Small;
-- A.cs --
using Newtonsoft.Json.Linq;
-- a.php --
<?php
use Symfony\\Component\\HttpKernel\\Kernel;
-- a.rb --
require 'active_record'
-- a.js --
require(process.argv[2]);
`,
    cases.map(([ecosystem, name], at) => advisory(`A${at}`, ecosystem, name)),
    cases.map(([ecosystem, name]) => ({ ecosystem, name, file: `locks/${ecosystem}`, ...usual })),
  );
  expect(cases.map(([ecosystem, name], at) => [ecosystem, name, reaches[`A${at}`]])).toEqual(cases);
});
