import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { docsMentioning } from '../../src/toolsets/docs/mention-sections.js';
import { openDocuments } from './support.js';

const PAGE = `---
title: "The guide"
# not a heading
---

Before any heading.

Setext title
============

## The \`run()\` API, v2.0!

~~~sh
# not a heading
~~~

> ## Quoted

### Deep {#custom}

<!--
# hidden
-->

## Quoted
text

`;

test.each(['', ' [crlf]', ' [bom]', ' [utf16le]'])('sections have ranges and anchors, saved as%s', async (tag) => {
  const { outline } = await openDocuments(`-- a.md${tag} --\n${PAGE}`);
  expect(await outline('a.md')).toEqual([
    '1-4 front_matter (front-matter)',
    '6-6 preamble (top)',
    '8-26 section setext-title',
    '11-23 section the-run-api-v20',
    '19-23 section custom',
    '25-26 section quoted-1',
  ]);
});

test('MDX has headings inside components, and none in comments', async () => {
  const { outline } = await openDocuments('-- a.mdx --\n<Tabs>\n    ## Inside\n</Tabs>\n\n{/*\n# Hidden\n*/}\n');
  expect(await outline('a.mdx')).toEqual(['1-1 preamble (top)', '2-3 section inside']);
});

const CODE = `
-- src/store.ts --
export class UserStore { save() {} }
export class Draft { save() {} }
export function openStore() {}
export function run() {}
export function parseId() {}
-- src/other.ts --
export function parseId() {}
-- src/store.test.ts --
export function openStore() {}
`;

test('a mention is a fact only when it cannot be English and has one meaning', async () => {
  const { targets } = await openDocuments(`${CODE}-- a.md --
# A
You can run and save a Draft, with \`run\` or \`save\`.
Call openStore first,
then \`Draft#save()\` and \`Missing.save\`.
\`parseId\` is declared twice, and \`run()\` may be anyone's.
`);
  expect(await targets('a.md')).toEqual([
    '3 src/store.ts#openStore',
    '4 src/store.ts#Draft.save',
    '5 src/other.ts#parseId?',
    '5 src/store.ts#parseId?',
    '5 src/store.ts#run?',
  ]);
});

test("a code block mentions its own language's names, outside strings and its own variables", async () => {
  const { targets } = await openDocuments(`${CODE}-- a.md --
~~~ts
const parseId = 'openStore';
new UserStore(parseId);
~~~
~~~python
openStore()
~~~
`);
  expect(await targets('a.md')).toEqual(['3 src/store.ts#UserStore']);
});

test('links and paths lead to files and sections', async () => {
  const { targets } = await openDocuments(`${CODE}-- docs/a.md --
[code](../src/store.ts#L2) and [site](/guide/b.html#set-up)
[page](guide/b) and [away](https://example.invalid/src/other.ts)

| File |
| --- |
| \`src/other.ts:1\` |
-- docs/guide/b.md --
# Set up
`);
  expect(await targets('docs/a.md')).toEqual([
    '1 src/store.ts',
    '1 docs/guide/b.md#set-up',
    '2 docs/guide/b.md',
    '6 src/other.ts',
  ]);
});

test('mentions follow edits to the code and to the document', async () => {
  const { root, refresh, snapshot, project, targets } = await openDocuments(`${CODE}-- a.md --\n# A\n\`loadAll\`\n`);
  expect(await targets('a.md')).toEqual([]);
  writeFileSync(join(root, 'src/new.ts'), 'export function loadAll() {}\n');
  await refresh();
  expect(await targets('a.md')).toEqual(['2 src/new.ts#loadAll']);
  writeFileSync(join(root, 'a.md'), '# A\n\n## B\n`loadAll`\n');
  await refresh();
  const context = { project, snapshot: snapshot(), wait: (work) => work(() => {}) };
  const section = await docsMentioning(context, snapshot().symbolsNamed('loadAll')[0]);
  expect([section.count, section.rowAt(0).text]).toEqual([1, '3-4 B (line 4)']);
});
