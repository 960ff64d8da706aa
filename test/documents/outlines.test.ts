import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idsOf, openProject } from '../support/ask.js';

async function outlineOf(path: string, content: string): Promise<string[]> {
  const { text } = await openProject(`-- ${path} --\n${content}\n-- saved/${path} [crlf] [bom] --\n${content}\n`);
  const [clean, saved] = [
    await text('file_outline', { file: path }),
    await text('file_outline', { file: `saved/${path}` }),
  ];
  expect(saved.replaceAll('saved/', '')).toBe(clean);
  return clean.split('\n').filter((line) => /^\s*\d|^partial/.test(line));
}

test('shell: functions and variables, and nothing from comments, strings or here-documents', async () => {
  const script = `export REGION=eu
# it's old() {
deploy() {
  cat <<-'END'
fake() {
}
	END
  echo "}" \${#list} $# "$(date "+%s")"
}
function roll-back { :; }
awk 'BEGIN {}
function inner() { }'
isolated() (
  cd /
)
broken() {`;
  expect(await outlineOf('run.sh', script)).toEqual([
    expect.stringContaining('line 16 is not closed'),
    '1 variable REGION',
    '3-9 function deploy',
    '10 function roll-back',
    '13-15 function isolated',
    '16 function broken',
  ]);
  expect(await outlineOf('release', '#!/usr/bin/env bash\ntag() { :; }')).toEqual(['2 function tag']);
});

test('SQL: what is created and altered, with bodies that hold semicolons', async () => {
  const postgres = `/* CREATE TABLE old (id int); */
CREATE TABLE IF NOT EXISTS public."users" (
  id int, price numeric(4, 2),
  PRIMARY KEY (id)
);
insert into users values ('CREATE TABLE quoted (x int);');
create unique index concurrently by_price on users (price);
CREATE OR REPLACE FUNCTION touch() RETURNS trigger AS $body$
BEGIN RETURN NEW; END;
$body$ LANGUAGE plpgsql;
CREATE TRIGGER touched AFTER UPDATE ON users BEGIN
  SELECT CASE WHEN 1 THEN 2 END;
END;
CREATE MATERIALIZED VIEW totals AS
  SELECT 1;
ALTER TABLE ONLY users ADD name text;`;
  expect(await outlineOf('schema.sql', postgres)).toEqual([
    '2-5 table public.users',
    '7 index by_price',
    '8-10 function touch',
    '11-13 trigger touched',
    '14-15 view totals',
    '16 alter table users',
  ]);
  const mysql =
    "DELIMITER $$\nCREATE DEFINER=`a`@`b` PROCEDURE `tidy`()\nBEGIN\n IF 1 THEN SELECT 'it\\'s'; END IF;\nEND$$\nDELIMITER ;\nCREATE TABLE t (a int);";
  expect(await outlineOf('my.sql', mysql)).toEqual(['2-5 procedure tidy', '7 table t']);
  const server = 'CREATE PROC [dbo].[Tidy] AS\nSELECT 1\nGO\nCREATE TABLE [T] (a int)\nGO';
  expect(await outlineOf('ms.sql', server)).toEqual(['1-2 procedure dbo.Tidy', '4 table T']);
});

test('HTML: headings, ids, templates and blocks', async () => {
  const page = `{% block body %}
<MAIN ID=shop>
  <h1>Tea &amp; <em>cake</em></h1>
  <!-- <p id="old"> -->
  <h2>Prices</h2>
  <input id="amount">
  <h2>Hours</h2>
</MAIN>
{% endblock %}
<script>document.write('<p id="made">')</script>
<template id="row"><tr></tr></template>`;
  expect(await outlineOf('index.html', page)).toEqual([
    '1-9 block body',
    '  2-8 main #shop',
    '    3-7 h1 Tea & cake',
    '      5-6 h2 Prices',
    '        6 input #amount',
    '      7 h2 Hours',
    '11 #row',
  ]);
});

test('CSS, SCSS and Less: rules, mixins, variables, custom properties and keyframes', async () => {
  const scss = `$gap: 4px; // .old {
:root { --brand: url(data:a;b//c) }
@mixin centered($x) { content: "}"; }
.card {
  &__title-#{$x} { color: red }
  @include wide { &:hover { top: 0 } }
}
@keyframes spin { from { top: 0 } }
@media (width > 1px) { a,
  b { top: 0 } }`;
  expect(await outlineOf('a.scss', scss)).toEqual([
    '1 variable $gap',
    '2 rule :root',
    '  2 property --brand',
    '3 mixin centered',
    '4-7 rule .card',
    '  5 rule .card__title-#{$x}',
    '  6 rule .card:hover',
    '8 keyframes spin',
    '9-10 at-rule @media (width > 1px)',
    '  9-10 rule a, b',
  ]);
  expect(await outlineOf('a.less', '@gap: 1px;\n.round(@r: 1px; @s) { top: 0 }')).toEqual([
    '1 variable @gap',
    '2 mixin .round',
  ]);
});

test.for([
  ['Dockerfile', 'FROM node:20 AS build\nRUN make\n\nFROM nginx', ['1-2 stage build', '4 stage nginx']],
  ['Makefile', 'CC := cc\n.PHONY: all\nall: app\n\tcc a:b\n\nclean:', ['3-4 target all', '6 target clean']],
  ['a.toml', '[tool.ruff]\nx = [\n  [1],\n]\n[[bin]]', ['1-4 tool.ruff', '5 bin']],
  [
    'a.proto',
    'service Shop {\n  rpc Buy(A) returns (B);\n}\nmessage A {}',
    ['1-3 service Shop', '  2 rpc Buy', '4 message A'],
  ],
  ['a.scala', 'final case class Cart(\n  a: Int\n) {\n  def sum = 1\n}', ['1-5 class Cart', '  4 def sum']],
  ['a.tf', 'module "network" {\n  a = 1\n}', ['1-3 module network']],
  ['a.rst', 'Install\n=======\nText', ['1-3 Install']],
] as const)('%s has an outline', async ([path, content, expected]) => {
  expect(await outlineOf(path, content)).toEqual(expected);
});

const PROJECT = `
-- .sextant.yaml --
exclude: [private]
-- src/invoices.ts --
export function invoices() { return 'image'; }
-- db/schema.sql --
CREATE TABLE accounts (id int);
CREATE TABLE invoices (
  overdue_since date
);
-- private/schema.sql --
CREATE TABLE invoices (id int);
-- deploy/Dockerfile --
FROM alpine AS runtime
RUN apk add imagemagick
-- nginx.conf --
proxy_read_timeout 5s; # walrus
-- .env --
walrus=1
-- yarn.lock --
walrus
-- rows.csv --
walrus
-- deploy/signing --
walrus
-----BEGIN PRIVATE KEY-----
AAAAAAAAAAAAAAAA
`;

test('search finds entries and files by name, after the symbols of that name, and follows edits', async () => {
  const { data, text, root, refresh } = await openProject(PROJECT);
  const found = async (question: object) => idsOf((await data('search', question)).items);
  expect(await found({ query: 'invoices', kind: 'function' })).toEqual(['src/invoices.ts#invoices']);
  expect((await found({ query: 'invoices' })).slice(0, 1)).toEqual(['src/invoices.ts#invoices']);
  for (const filter of [{ language: 'sql' }, { path: 'db' }])
    expect(await found({ query: 'invoices', ...filter })).toEqual(['db/schema.sql#invoices']);
  expect(await found({ query: 'overdue' })).toEqual(['db/schema.sql#invoices.overdue_since']);
  expect(await found({ query: 'dockerfile' })).toEqual(['deploy/Dockerfile']);
  expect(await found({ query: 'nginx' })).toEqual(['nginx.conf']);
  expect(await text('read_symbol', { symbol: 'db/schema.sql#invoices' })).toMatch(/2\tCREATE[^]*4\t\);$/);
  writeFileSync(join(root, 'db/schema.sql'), 'CREATE VIEW debts AS SELECT 1;');
  await refresh();
  expect(await found({ query: 'debts' })).toEqual(['db/schema.sql#debts']);
});

test('minimal_context gives entries, and other text files where they fit the task', async () => {
  const { data, text } = await openProject(PROJECT);
  const items = async (task: string) => idsOf((await data('minimal_context', { task })).items);
  expect(await items('when are invoices overdue')).toContain('db/schema.sql#invoices');
  expect((await items('drop imagemagick from the runtime image'))[0]).toBe('deploy/Dockerfile#runtime');
  expect(await items('raise the proxy read timeout')).toEqual(['nginx.conf']);
  expect(await text('file_outline', { file: 'nginx.conf' })).toContain('nginx.conf  text, 1 line');
});

test('lock files, data and secrets are not ranked, found or read', async () => {
  const { data, refusal } = await openProject(PROJECT);
  expect(idsOf((await data('minimal_context', { task: 'walrus' })).items)).toEqual(['nginx.conf']);
  for (const file of ['.env', 'yarn.lock', 'rows.csv', 'deploy/signing', 'private/schema.sql']) {
    expect(idsOf((await data('search', { query: file })).items)).toEqual([]);
    expect(await refusal('read_symbol', { file, line: 1 })).not.toContain('walrus');
  }
});
