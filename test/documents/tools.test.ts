import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { documentsOf } from '../../src/analysis/documents/documents.js';
import { StaleSourceError } from '../../src/graph/source-lines.js';
import { Indexer } from '../../src/indexer/indexer.js';
import { idsOf, openProject } from '../support/ask.js';
import { temporaryFolder, unpack } from '../support/txtar.js';

const PROJECT = `
-- .sextant.yaml --
exclude: [private]
-- src/store.ts --
export function openStore() {}
export const config = { yaml: 1 };
-- docs/guide.md --
# Guide

## Install
Call \`openStore\`.

## Upgrade
Install again, and rotate the logs.

## Rotating
Nothing.
-- docs/page.mdx --
# Page
-- private/notes.md --
# Notes
-- chart/Chart.yaml --
name: app
-- chart/values.yaml --
image:
  tag: v1
spare: 1
-- chart/templates/web.yaml --
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  image: {{ .Values.image.tag }}{{ .Values.gone }}
`;

test('get_doc_section lists a folder with what each section mentions', async () => {
  const { text } = await openProject(PROJECT);
  expect((await text('get_doc_section', { file: 'docs/' })).split('\n')).toEqual([
    'sections: 5 in 2 files',
    'docs/guide.md',
    '  1-10 Guide',
    '    3-4 Install  mentions: openStore',
    '    6-7 Upgrade',
    '    9-10 Rotating',
    'docs/page.mdx',
    '  1 Page',
  ]);
});

test('get_doc_section gives the text of the one section that is meant, and otherwise a list', async () => {
  const { data, text } = await openProject(PROJECT);
  for (const query of ['install', 'docs/guide.md#install', 'openStore']) {
    const answer = await data('get_doc_section', { query });
    expect(answer.lines.at(-1)).toEqual({ line: 4, text: 'Call `openStore`.' });
    expect(idsOf(answer.mentions)).toEqual(['src/store.ts#openStore']);
  }
  expect(idsOf((await data('get_doc_section', { query: 'install' })).others)).toEqual(['docs/guide.md#upgrade']);
  const { sections, lines } = await data('get_doc_section', { query: 'rotate' });
  expect([idsOf(sections), lines]).toEqual([['docs/guide.md#rotating', 'docs/guide.md#upgrade'], undefined]);
  expect(await text('get_doc_section', { query: 'notes' })).toBe('no section matches "notes" in 2 Markdown files');
});

test('get_config_entries shows values and their uses, and marks those that are not declared', async () => {
  const { text, data } = await openProject(PROJECT);
  const answer = await text('get_config_entries', { file: 'chart' });
  expect(answer).toContain('1-6 Deployment/web  values: image.tag, gone!\n');
  expect(answer).toContain('2 tag  used at templates/web.yaml:6\n  3 spare  no use found\nnote: ! marks');
  expect((await data('get_config_entries', { query: 'deployment' })).entry.id).toBe(
    'chart/templates/web.yaml#Deployment/web',
  );
  expect((await data('get_config_entries', { query: 'image.tag' })).uses).toMatchObject([{ line: 6 }]);
  expect(await text('get_config_entries', { file: 'web.yaml', depth: 3 })).toContain('\n    4 name\n');
});

test('file_outline and read_symbol take documents in the ways that they take code', async () => {
  const { text, data } = await openProject(PROJECT);
  expect(await text('file_outline', { file: 'values.yaml' })).toBe(
    'chart/values.yaml  yaml (helm-values), 3 lines\nentries: 3\n1-2 image\n  2 tag\n3 spare',
  );
  for (const args of [
    { symbol: 'docs/guide.md#install' },
    { symbol: 'guide.md:4' },
    { symbol: 'Install', file: 'docs/guide.md' },
    { file: 'docs/guide.md', line: 3 },
  ])
    expect(await text('read_symbol', args)).toBe('Install  docs/guide.md:3-4\n3\t## Install\n4\tCall `openStore`.');
  for (const file of ['docs/guide.md', 'chart/templates/web.yaml'])
    for (const { id, start_line } of (await data('file_outline', { file })).symbols)
      expect((await data('read_symbol', { symbol: id })).lines[0].line).toBe(start_line);
});

test.each([
  ['read_symbol', { symbol: 'docs/guide.md#instal' }, 'did you mean docs/guide.md#install?'],
  ['read_symbol', { symbol: 'docs/guide.md:99' }, 'has no line 99'],
  ['file_outline', { file: 'private/notes.md' }, '.sextant.yaml leaves it out'],
  ['get_doc_section', { file: 'docs/gide.md' }, 'did you mean docs/guide.md?'],
  ['get_doc_section', { file: 'chart' }, 'get_config_entries reads it'],
  ['get_doc_section', { file: '../x.md' }, 'outside the root'],
  ['get_config_entries', { file: 'src/store.ts' }, 'is source code'],
  ['find_references', { symbol: 'x', file: 'docs/guide.md' }, 'is a document, not code'],
])('%s refuses %j with the reason', async (tool, args, reason) => {
  const { refusal } = await openProject(PROJECT);
  expect(await refusal(tool, args)).toContain(reason);
});

test('text that has changed since it was indexed is never shown under the old lines', async () => {
  const { root, text, refresh } = await openProject(PROJECT);
  const read = () => text('read_symbol', { symbol: 'docs/guide.md#install' });
  await read();
  writeFileSync(join(root, 'docs/guide.md'), '# Install\nNew.\n');
  await expect(read()).rejects.toThrow(StaleSourceError);
  await refresh();
  expect(await read()).toContain('2\tNew.');
});

test('questions about code and repo_status read no document', async () => {
  const { project, text } = await openProject(PROJECT);
  const digests = vi.spyOn(project, 'digests');
  await text('file_outline', { file: 'src/store.ts' });
  expect(await text('read_symbol', { symbol: 'config.yaml' })).toContain('src/store.ts:2');
  const status = await text('repo_status');
  expect(status).toContain('documents: 2 markdown, 1 yaml-template, 3 yaml');
  expect(status).not.toContain('not read');
  expect(digests).not.toHaveBeenCalled();
});

test('the cache holds names, and no prose, value or token', async () => {
  const token = `ghp_${'aB3'.repeat(12)}`;
  const root = unpack(`
-- a.md --
# Heading ${token}
Some hushprose, \`keptName\`, \`${token}\` and [a link](b.md?key=hushQuery).
The password is \`hushSpan\`, and the token: hushWord
~~~
DB_PASSWORD=hushBare
connect("hushString") # hushComment
~~~
-- a.yaml --
keptKey: hushValue
list: [hushItem, { hushFlow }]
broken: hushBroken: x
${token}: owner
-- .github/workflows/a.yml --
jobs:
  a:
    steps:
      - run: login hushCommand
      - uses: docker://user:hushImage@host/x
-- templates/a.yaml --
kind: Secret
metadata:
  name: {{ default "hushLiteral" .Values.name }}
`);
  const cacheFolder = temporaryFolder();
  const indexer = new Indexer({ root, cacheFolder });
  await documentsOf(indexer.project, await indexer.refresh());
  await indexer.close();
  const files = readdirSync(cacheFolder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join('');
  expect(stored.match(/kept[A-Z][a-z]+/g)).toEqual(expect.arrayContaining(['keptName', 'keptKey']));
  expect(stored.match(/hush\w+|ghp_|ab3ab3/gi)).toBeNull();
});
