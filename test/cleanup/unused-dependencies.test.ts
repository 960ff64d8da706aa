import { expect, test } from 'vitest';
import { openProject } from '../support/ask.js';

async function listed(archive: string, kind = 'dependency') {
  const { data } = await openProject(archive);
  const { items = [] } = await data('unused_code', { kind, min_confidence: 'low' });
  return items.map(({ file, line, name, confidence }) => `${confidence} ${name} ${file}:${line}`);
}

const INSTALLED = {
  imported: { peerDependencies: { peer: '1' } },
  peer: {},
  runner: { bin: { go: 'go.js' } },
  'by-hand': { bin: 'cli.js' },
  quoted: {},
  configured: {},
  spare: {},
  '@types/imported': {},
  '@types/node': {},
  'eslint-plugin-odd': {},
  'grammar-go': {},
};
const PACKAGE = `
-- package.json --
${JSON.stringify({ scripts: { test: 'go fast' }, dependencies: Object.fromEntries(Object.keys(INSTALLED).map((name) => [name, '1'])) }, null, 1)}
-- index.js --
import 'imported/deep';
export default { loader: 'quoted', spare: 1, grammar: (name) => 'grammar-' + name };
-- .toolrc.yml --
use: configured
`;

test('npm: imports, commands, peers, types, strings and configuration are uses', async () => {
  const modules = Object.entries(INSTALLED).map(
    ([name, fields]) => `-- node_modules/${name}/package.json --\n${JSON.stringify(fields)}\n`,
  );
  expect(await listed(PACKAGE + modules.join(''))).toEqual([
    'high spare package.json:12',
    'medium by-hand package.json:9',
    'low eslint-plugin-odd package.json:15',
    'low grammar-go package.json:16',
  ]);
});

test('npm: nothing is sure before the packages are installed', async () => {
  expect(await listed(PACKAGE)).toContain('medium spare package.json:12');
});

test.each(['', '[crlf] [bom]'])('Python, Go and Cargo manifests %s', async (tags) => {
  const saved = (path: string) => `-- ${`${path} ${tags}`.trim()} --`;
  expect(
    await listed(`
${saved('pyproject.toml')}
[project]
dependencies = [
  "PyYAML>=6", "Pillow", "python-dateutil", "psycopg[binary]", "django-cors-headers",
  "arrow; python_version > '3'",
]
[dependency-groups]
dev = ["ruff", "black"]
[tool.ruff]
${saved('requirements.txt')}
-r other.txt
gunicorn==21 # the server
boto3~=1.0
-- Procfile --
web: gunicorn app
-- app.py --
import yaml, PIL.Image
from dateutil import tz
APPS = ["corsheaders"]
${saved('go.mod')}
module example.com/m
require (
	example.com/used v1.0.0
	example.com/use v1.0.0
	example.com/gen v1.0.0
	example.com/deep v1.0.0 // indirect
)
-- main.go --
package main
import _ "example.com/used/sub"
//go:generate go run example.com/gen/cmd
${saved('Cargo.toml')}
[dependencies]
serde-json = "1"
rand = "1"
extra = { version = "1", optional = true }
[features]
more = ["dep:extra"]
-- src/lib.rs --
pub fn parse() { serde_json::from_str(""); }
`),
  ).toEqual([
    'medium rand Cargo.toml:3',
    'medium example.com/use go.mod:4',
    'medium arrow pyproject.toml:4',
    'medium boto3 requirements.txt:3',
    'low black pyproject.toml:7',
  ]);
});

test('manifests that are broken or not read are named', async () => {
  const { text } = await openProject('-- Cargo.toml --\n[dependencies\n-- pom.xml --\n<project/>\n');
  const answer = await text('unused_code');
  expect(answer).toContain('the dependencies of Cargo.toml were not checked');
  expect(answer).toContain('the dependencies of pom.xml are not checked');
});

test('Helm: the outermost value that no template, condition or other value reads', async () => {
  const chart = (template: string) => `
-- chart/Chart.yaml --
apiVersion: v2
name: shop
-- chart/values.yaml --
image:
  tag: one
  stale: two
resources:
  limits: { cpu: 1 }
legacy:
  port: 80
domain: example.com
host: "www.{{ .Values.domain }}"
global:
  region: eu
-- chart/templates/app.yaml --
a: {{ .Values.image.tag }}
b: {{ toYaml .Values.resources }}
c: {{ tpl .Values.host . }}
${template}
`;
  expect(await listed(chart(''), 'helm_value')).toEqual([
    'high image.stale chart/values.yaml:3',
    'high legacy chart/values.yaml:6',
  ]);
  expect(await listed(chart('d: {{ toYaml .Values }}'), 'helm_value')).toContain('low legacy chart/values.yaml:6');
});
