import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { GROUPS } from '../../src/analysis/checklist/model.js';
import { describeTool } from '../../src/app/tools/tool-description.js';
import { openProject, placesOf, toolNamed } from '../support/ask.js';
import { git } from '../support/txtar.js';

async function open(archive: string, options = {}) {
  const project = await openProject(archive, options);
  const list = (symbol: string, change?: string) => project.data('change_checklist', { symbol, change });
  const places = async (symbol: string, change?: string) => {
    const data = await list(symbol, change);
    return Object.fromEntries(GROUPS.filter((group) => data[group]).map((group) => [group, placesOf(data[group])]));
  };
  const edit = async (path: string, from: string, to: string) => {
    const file = join(project.root, path);
    writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
    await project.refresh();
  };
  return { ...project, list, places, edit };
}

const GO = `
-- go.mod --
module example.com/m
-- store/store.go --
package store
type Store interface { Fetch(id int) string }
type Disk struct{}
func (d *Disk) Fetch(id int) string { return "" }
type Memory struct{}
func (m *Memory) Fetch(id int) string { return "" }
type Dog struct{}
func (Dog) Fetch() {}
-- store/store_test.go --
package store
type mockStore struct{}
func (mockStore) Fetch(id int) string { return "" }
func TestDisk() { (&Disk{}).Fetch(1) }
-- api/api.go --
package api
import "example.com/m/store"
func Direct(d *store.Disk) { d.Fetch(1) }
func Through(s store.Store) { s.Fetch(2) }
func Value(d *store.Disk) any { return d.Fetch }
func Decoy(d store.Dog) { d.Fetch(); println("could not Fetch it") }
func Reflect(v Reflected) { v.MethodByName("Fetch") }
-- api/page.tmpl --
<p>Fetch</p>
{{ .Store.Fetch 1 }}
-- README.md --
# Reading
Call \`Disk.Fetch\`.
`;

test('lists the interface, its implementations and every use of a method', async () => {
  const { places, list } = await open(GO);
  expect(await places('Disk.Fetch')).toEqual({
    interface: ['store/store.go:2'],
    implementations: ['store/store.go:6', 'store/store_test.go:3'],
    callers: ['api/api.go:3', 'api/api.go:4'],
    tests: ['store/store_test.go:4'],
    references: ['api/api.go:5'],
    templates: ['api/page.tmpl:2'],
    strings: ['api/api.go:7'],
    docs: ['README.md:2'],
  });
  const data = await list('Disk.Fetch', 'signature');
  expect(data.implementations[1].labels).toEqual(['mock']);
  expect(data.callers[1]).toMatchObject({
    via: 'store/store.go#Store.Fetch',
    evidence: 'syntactic',
    text: 'func Through(s store.Store) { s.Fetch(2) }',
  });
  expect(Object.keys(data.actions)).toEqual(Object.keys(data.totals));
  expect(await places('Disk.Fetch', 'remove')).not.toHaveProperty('implementations');
});

test('lists what names a Go package, and nothing for one of its files', async () => {
  const { places, refusal } = await open(GO);
  const expected = {
    declarations: ['store/store.go:1', 'store/store_test.go:1'],
    references: [3, 4, 5, 6].map((line) => `api/api.go:${line}`),
    importers: ['api/api.go:2'],
  };
  for (const name of ['store/', 'example.com/m/store']) expect(await places(name)).toEqual(expected);
  expect(await places('store/store.go')).toEqual({});
  expect((await places('store/', 'remove')).callers).toContain('api/api.go:3');
  expect(await refusal('change_checklist', { symbol: 'store/', change: 'signature' })).toContain('has no signature');
});

const PYTHON = `
-- app/__init__.py --
from .mail import send_mail
__all__ = ["send_mail"]
-- app/mail.py --
def send_mail(to, body): pass
-- app/views.py [crlf] --
from app import mail
from app.mail import send_mail as deliver
def view(unknown):
    mail.send_mail(
        "a)@example.com",  # who (really
        body=f"{mail.send_mail}",
    )
    deliver(1, 2)
    getattr(mail, "send_mail")
    unknown.send_mail()
    return "resend_mail"  # send_mail is slow
-- tests/test_mail.py --
from unittest import mock
@mock.patch("app.mail.send_mail")
def test_view(sent): pass
-- pyproject.toml --
[project.scripts]
send = "app.mail:send_mail"
-- jobs.yaml --
job: { run: app.mail.send_mail, password: hunter2 }
-- docs/mail.rst --
Use send_mail.
`;

test('finds the name in strings and configuration, and leaves out what a change does not touch', async () => {
  const { places, list } = await open(PYTHON);
  const renamed = await places('send_mail');
  expect({ ...renamed, strings: renamed.strings.sort() }).toEqual({
    callers: ['app/views.py:4'],
    references: ['app/views.py:6'],
    importers: ['app/__init__.py:1', 'app/views.py:2'],
    strings: ['app/__init__.py:2', 'app/views.py:9', 'jobs.yaml:1', 'pyproject.toml:2', 'tests/test_mail.py:2'],
    docs: ['docs/mail.rst:1'],
    comments: ['app/views.py:11'],
    possible: ['app/views.py:10'],
  });
  expect((await list('send_mail')).importers[0].labels).toEqual(['re-export']);
  expect(JSON.stringify(await list('send_mail'))).not.toContain('hunter2');

  const signature = await list('send_mail', 'signature');
  expect(signature.callers.map(({ text }: { text: string }) => text)).toEqual([
    'mail.send_mail("a)@example.com", body=f"{mail.send_mail}")',
    'deliver(1, 2)',
  ]);
  expect(Object.keys(signature.totals)).toEqual(['callers', 'references', 'strings', 'docs', 'possible']);
  expect(placesOf(signature.strings)).not.toContain('app/__init__.py:2');
  expect(signature.states).toEqual(['unconfirmed']);
});

test('lists what names a Python module', async () => {
  const { places } = await open(PYTHON);
  const found = await places('app.mail');
  expect(found.importers).toEqual(['app/__init__.py:1', 'app/views.py:1', 'app/views.py:2']);
  expect(found.references).toContain('app/views.py:4');
  expect(found.strings.sort()).toEqual(['jobs.yaml:1', 'pyproject.toml:2', 'tests/test_mail.py:2']);
});

const TYPESCRIPT = `
-- shape.ts --
export class Shape {
  constructor(size: number) {}
  areaOf() {}
}
-- index.ts --
export { Shape } from './shape';
-- kinds.ts --
import { Shape } from './index';
import './look.css';
export class Square extends Shape { constructor() { super(1); } areaOf() {} }
export class Plain extends Shape {}
export function make(shape: Shape) {
  shape.areaOf(/[)'"]/, 'areaOf');
  return [new Plain(2), new Shape(
    3,
  )];
}
-- look.css --
`;

test("takes a class's signature for its constructor's", async () => {
  const { list, places } = await open(TYPESCRIPT);
  for (const name of ['Shape', 'Shape.constructor']) {
    const { callers, importers, references } = await list(name, 'signature');
    expect(placesOf(callers).sort()).toEqual(['kinds.ts:3', 'kinds.ts:7', 'kinds.ts:7']);
    expect(callers.map(({ text }: { text: string }) => text)).toContain('return [new Plain(2), new Shape(3)');
    expect([importers, references]).toEqual([undefined, undefined]);
  }
  expect(await places('Shape')).toEqual({
    callers: ['kinds.ts:7'],
    references: ['kinds.ts:3', 'kinds.ts:4', 'kinds.ts:5'],
    importers: ['index.ts:1', 'kinds.ts:1'],
  });
  expect(await places('shape.ts')).toEqual({ importers: ['index.ts:1'] });
  expect(await places('look.css', 'remove')).toEqual({ importers: ['kinds.ts:2'] });
});

test('goes on halfway through a rename, by either name', async () => {
  const { root, edit, list, refresh } = await open(TYPESCRIPT, { useGit: true });
  git(root, 'commit', '-qm', 'Start');
  await edit('shape.ts', 'areaOf', 'surfaceOf');
  for (const name of ['Shape.areaOf', 'Shape.surfaceOf']) {
    const { broken, implementations, strings, states } = await list(name);
    expect([broken, implementations, strings].map(placesOf)).toEqual([['kinds.ts:6'], ['kinds.ts:3'], ['kinds.ts:6']]);
    expect(states).toContain('broken');
  }
  git(root, 'commit', '-qam', 'Rename');
  renameSync(join(root, 'shape.ts'), join(root, 'figure.ts'));
  await refresh();
  for (const name of ['shape.ts', 'figure.ts']) expect(placesOf((await list(name)).broken)).toContain('index.ts:1');
});

const CHART = `
-- chart/Chart.yaml --
apiVersion: v2
name: web
-- chart/values.yaml --
image:
  tag: one
-- chart/values-prod.yaml --
image:
  tag: two
-- chart/templates/_helpers.tpl --
{{- define "web.name" -}}web{{- end -}}
-- chart/templates/deployment.yaml --
kind: Deployment
metadata:
  name: {{ include "web.name" . }}
  tag: {{ .Values.image.tag }}
-- chart/README.md --
Set \`image.tag\`.
`;

test('lists the uses of a Helm define and of a value, even once it is renamed', async () => {
  const { places, edit } = await open(CHART);
  expect(await places('web.name')).toEqual({ templates: ['chart/templates/deployment.yaml:3'] });
  for (const name of ['.Values.image.tag', 'chart/values.yaml#image.tag']) {
    expect(await places(name)).toEqual({
      declarations: ['chart/values-prod.yaml:2'],
      templates: ['chart/templates/deployment.yaml:4'],
      docs: ['chart/README.md:1'],
    });
  }
  await edit('chart/templates/_helpers.tpl', 'web.name', 'web.fullname');
  expect(await places('web.name')).toEqual({ templates: ['chart/templates/deployment.yaml:3'] });
});

test('tells namesakes apart by their file', async () => {
  const { data, refusal } = await open(
    '-- a.ts --\nexport function go() {}\ngo();\n-- b.ts --\nexport function go() {}',
  );
  expect(await refusal('change_checklist', { symbol: 'go' })).toContain('ambiguous');
  expect(placesOf((await data('change_checklist', { symbol: 'go', file: 'a.ts' })).callers)).toEqual(['a.ts:2']);
});

test('names what it cannot see, and refuses what it does not know', async () => {
  const { text, refusal } = await open('-- a.ts --\nexport function lonely() {}\n-- b.astro --\n<p/>');
  const answer = await text('change_checklist', { symbol: 'lonely', change: 'remove' });
  for (const part of ['no other place found', 'reflection', '1 .astro file']) expect(answer).toContain(part);
  expect(await refusal('change_checklist', { symbol: 'lonly' })).toContain('lonely');
  expect(await refusal('change_checklist', { symbol: 'lonely', change: 'move' })).toContain(
    'one of rename, signature, remove',
  );
});

test('keeps its budgets, and counts what a limit cuts', async () => {
  const calls = Array.from({ length: 80 }, (_, n) => `runAll(\n"${'文'.repeat(n * 3)}", 'runAll');`).join('\n');
  const { answer, data } = await open(`-- a.ts --\nexport function runAll() {}\n${calls}`);
  const args = { symbol: 'runAll', change: 'signature' };
  for (const max_tokens of [256, 900]) {
    expect(
      Buffer.byteLength((await answer('change_checklist', { ...args, max_tokens }, 'text')).text),
    ).toBeLessThanOrEqual(4 * max_tokens);
    expect(
      Buffer.byteLength(JSON.stringify(await data('change_checklist', { ...args, max_tokens }))),
    ).toBeLessThanOrEqual(4 * max_tokens);
  }
  const cut = await data('change_checklist', { ...args, limit: 2 });
  expect([cut.callers.length, cut.totals]).toEqual([2, { callers: 80, strings: 80 }]);
  const { name, description, inputSchema } = describeTool(toolNamed('change_checklist'));
  expect(inputSchema).toHaveProperty('properties.change');
  expect(Buffer.byteLength(JSON.stringify({ name, description, inputSchema }))).toBeLessThanOrEqual(620);
});

test('a handler in a template is a caller, and only a string inside it is a string', async () => {
  const { text } = await open(`-- A.vue --
<script setup>function saveDraft() {}</script>
<template>
  <a @click="saveDraft" />
  <a @click="track('saveDraft')" />
</template>`);
  expect(await text('change_checklist', { symbol: 'saveDraft', change: 'rename' })).toMatch(
    /callers.*: 1\nA.vue\n  3 .*\nstrings.*: 1\nA.vue\n  4 /,
  );
});

test("a template's own variable is no use of a method with its name", async () => {
  const { places } = await open(`-- app.py --
class Challenge:
    def solve(self): pass
-- page.html --
{% for rank, solve in solves %}
  {% for hint in hints %}{{ hint }}{% endfor %}
  {{ solve.date }}
  {{ challenge.solve() }}
{% endfor %}
{{ solve }}
{% set solve = 1 %}
{{ solve }}`);
  expect(await places('Challenge.solve', 'signature')).toEqual({ templates: ['page.html:4', 'page.html:6'] });
});

test('changelogs and release notes are history, and a manual with such a name is not', async () => {
  const past = `CHANGELOG.md web/CHANGES.rst History.md docs/releases/4.2.txt docs/release-notes.mdx
    .changeset/red-cats.md changelog.d/12.fix.rst releasenotes/notes/mail.yaml`.split(/\s+/);
  const live = ['docs/changelog-format.md', 'docs/history.md', 'docs/releases/process.md'];
  const { places, list } = await open(`
-- mail.py --
def send_mail(to): pass
-- README.md --
Call \`send_mail\`.
## Changelog
### First
Added \`send_mail\`.
## Use
Call \`send_mail\`.
-- docs/changes.md --
## 1.2.0
Added \`send_mail\`.
${[...past, ...live].map((path) => `-- ${path} --\nsee: the \`send_mail\` function\n`).join('')}`);
  for (const change of ['signature', 'rename']) {
    const { docs, ...rest } = await places('send_mail', change);
    expect([docs.sort(), rest]).toEqual([['README.md:1', 'README.md:6', ...live.map((path) => `${path}:1`)], {}]);
  }
  expect((await list('send_mail')).notes.join()).toMatch(/release notes are history.*CHANGELOG\.md.* 8 more/);
});
