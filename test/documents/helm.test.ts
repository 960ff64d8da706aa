import { expect, test } from 'vitest';
import { openDocuments } from './support.js';

const CHARTS = `
-- app/Chart.yaml --
name: app
dependencies:
  - name: postgres
    alias: db
-- app/values.yaml --
image:
  tag: v1
  pull-policy: Always
resources: {}
unused: 1
db:
  port: 1
global:
  zone: a
-- app/templates/_helpers.tpl --
{{/* {{ define "commented" }} */}}
{{- define "app.name" -}}
{{ if .Values.image }}{{ printf "}}" }}{{ end }}
{{- end }}
-- app/templates/web.yaml --
{{- if .Values.missing }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "app.name" . }}-web
  labels: {{- include "app.labels" . | nindent 4 }}
    extra: {{ if .X }}"a"{{ else }}"b"{{ end }}
spec:
  containers:
    - name: web
      {{- with .Values.image }}
      image: "x:{{ .tag }}"
      policy: {{ index . "pull-policy" }}
      {{- else }}
      image: {{ .tag }}
      {{- end }}
      {{- $r := .Values.resources }}
      cpu: {{ ($r.limits).cpu }}
{{- end }}
-- app/charts/pg/Chart.yaml --
name: postgres
-- app/charts/pg/values.yaml --
port: 5432
-- app/charts/pg/templates/service.yaml --
port: {{ .Values.port }}
zone: {{ $.Values.global.zone }}
name: {{ template "app.name" . }}
-- decoy/Chart.yaml --
name: decoy
-- decoy/values.yaml --
missing: 1
-- decoy/templates/_helpers.tpl --
{{ define "app.name" }}{{ .Values.image.tag }}{{ end }}
{{ define "app.labels" }}{{ end }}
`;

test('templated YAML gives its entries', async () => {
  const { outline, documents } = await openDocuments(CHARTS);
  expect(await outline('app/templates/web.yaml')).toEqual([
    '2-18 resource Deployment/{{app.name}}-web',
    '10-18 container Deployment/{{app.name}}-web.spec.containers.web',
  ]);
  expect(await outline('app/templates/_helpers.tpl')).toEqual(['2-4 define app.name']);
  expect((await documents()).files.filter(({ problem }) => problem)).toEqual([]);
});

test('includes and values lead into their own chart, through with, index and variables', async () => {
  const { targets } = await openDocuments(CHARTS);
  expect((await targets('app/templates/web.yaml')).sort()).toEqual([
    '11 app/values.yaml#image',
    '12 app/values.yaml#image.tag',
    '13 app/values.yaml#image.pull-policy',
    '17 app/values.yaml#resources',
    '18 app/values.yaml#resources',
    '5 app/templates/_helpers.tpl#app.name',
  ]);
});

test("a subchart reads its parent's overrides, globals and templates", async () => {
  const { targets } = await openDocuments(CHARTS);
  expect(await targets('app/charts/pg/templates/service.yaml')).toEqual([
    '1 app/charts/pg/values.yaml#port',
    '1 app/values.yaml#db.port',
    '2 app/values.yaml#global.zone',
    '3 app/templates/_helpers.tpl#app.name',
  ]);
});

test('values and defines know their uses', async () => {
  const { uses } = await openDocuments(CHARTS);
  expect(await uses('app/values.yaml#image.tag')).toEqual([
    'app/templates/_helpers.tpl:3 whole',
    'app/templates/web.yaml:11 whole',
    'app/templates/web.yaml:12',
  ]);
  expect(await uses('app/values.yaml#db')).toEqual(['app/charts/pg/templates/service.yaml:1 part']);
  expect(await uses('app/values.yaml#unused')).toEqual([]);
  expect(await uses('app/templates/_helpers.tpl#app.name')).toEqual([
    'app/charts/pg/templates/service.yaml:3',
    'app/templates/web.yaml:5',
  ]);
  expect(await uses('decoy/templates/_helpers.tpl#app.name')).toEqual([]);
});

test("Go templates have defines and blocks, and a page's define may fill a block", async () => {
  const { outline, targets, uses } = await openDocuments(`
-- web/base.gohtml --
{{ template "nav.tmpl" }}
{{ block "content" . }}
{{ range .Items }}{{ end }}
{{ end }}
-- web/nav.tmpl --
<nav></nav>
-- web/page.gohtml --
{{ define "content" }}hello{{ end }}
`);
  expect(await outline('web/base.gohtml')).toEqual(['1-4 template (body)', '2-4 block content']);
  expect(await targets('web/base.gohtml')).toEqual(['1 web/nav.tmpl', '2 web/base.gohtml#content']);
  expect(await uses('web/page.gohtml#content')).toEqual(['web/base.gohtml:2?']);
});

test('a lost end or an unclosed action costs no later define', async () => {
  const { outline, documents } = await openDocuments(
    '-- a.tpl --\n{{ define "a" }}\n{{ if .X\n{{ define "b" }}\n{{ end }}\n',
  );
  expect(await outline('a.tpl')).toEqual(['1-2 define a', '3-4 define b']);
  expect((await documents()).file('a.tpl')!.problem).toBe('an unbalanced template action at line 2');
});
