import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatOf } from '../../src/analysis/documents/formats.js';
import { openDocuments } from './support.js';

const RESOURCES = `# A comment
apiVersion: batch/v1
kind: CronJob
metadata:
  name: sweep
spec:
  jobTemplate:
    initContainers:
      - name: wait
    containers:
      - name: main
        image: x

# About the next one
---
---
apiVersion: v1
kind: List
items:
  - kind: Service
    metadata: { name: web }
---
plain: 1
`;

test.each(['', ' [crlf]', ' [bom]', ' [utf16le]'])('each document of a file is an entry, saved as%s', async (tag) => {
  const { outline } = await openDocuments(`-- a.yaml${tag} --\n${RESOURCES}`);
  expect(await outline('a.yaml')).toEqual([
    '2-12 resource CronJob/sweep',
    '9-9 init_container CronJob/sweep.spec.jobTemplate.initContainers.wait',
    '11-12 container CronJob/sweep.spec.jobTemplate.containers.main',
    '17-21 resource List',
    '20-21 resource List.items.Service/web',
    '23-23 document document-3',
    '23-23 key document-3.plain',
  ]);
});

test('a GitHub workflow has triggers, jobs and steps, which lead to other jobs and to scripts', async () => {
  const { outline, targets } = await openDocuments(`
-- .github/workflows/ci.yml --
name: CI
on:
  push:
jobs:
  build:
    steps:
      - uses: actions/checkout@v4
      - run: |
          echo \${{ github.sha }}
          node scripts/build.js
  test:
    needs: [build]
-- scripts/build.js --
1;
`);
  expect(await outline('.github/workflows/ci.yml')).toEqual([
    '1-1 workflow name',
    '2-3 key on',
    '3-3 trigger on.push',
    '4-12 key jobs',
    '5-10 job jobs.build',
    '7-7 step jobs.build.steps.actions/checkout',
    '8-10 step jobs.build.steps.run-2',
    '11-12 job jobs.test',
  ]);
  expect(await targets('.github/workflows/ci.yml')).toEqual([
    '10 scripts/build.js',
    '12 .github/workflows/ci.yml#jobs.build',
  ]);
});

test('GitLab jobs and Compose services lead to what they extend and need', async () => {
  const { outline, targets } = await openDocuments(`
-- .gitlab-ci.yml --
variables: { A: b }
.base: &base
  image: x
lint:
  <<: *base
  script: !reference [.base, script]
test:
  extends: .base
  needs:
    - job: lint
-- compose.yaml --
services:
  db:
    image: x
  web:
    depends_on:
      db: { condition: service_healthy }
volumes:
  data:
`);
  expect(await outline('.gitlab-ci.yml')).toEqual([
    '1-1 key variables',
    '2-3 job_template .base',
    '4-6 job lint',
    '6-6 step lint.script',
    '7-10 job test',
  ]);
  expect(await targets('.gitlab-ci.yml')).toEqual([
    '5 .gitlab-ci.yml#.base',
    '8 .gitlab-ci.yml#.base',
    '10 .gitlab-ci.yml#lint',
  ]);
  expect(await outline('compose.yaml')).toEqual([
    '1-6 key services',
    '2-3 service services.db',
    '4-6 service services.web',
    '7-8 key volumes',
    '8-8 volume volumes.data',
  ]);
  expect(await targets('compose.yaml')).toEqual(['6 compose.yaml#services.db']);
});

test('aliases are never expanded, even when they multiply or hold themselves', async () => {
  const levels = Array.from({ length: 40 }, (_, at) => `l${at + 1}: &l${at + 1} [*l${at}, *l${at}, *l${at}]`);
  const { documents } = await openDocuments(`-- a.yml --\nl0: &l0 { self: *l0 }\n${levels.join('\n')}\n`);
  const { entries, problem } = (await documents()).file('a.yml')!;
  expect([entries.length, problem]).toEqual([42, undefined]);
});

test.each([
  ['an unclosed quote', 'b: "open'],
  ['an unclosed bracket', 'b: [1, 2'],
  ['a colon in a value', 'b: x: y'],
  ['a tab', '\tb: 1'],
  ['a conflict marker', '<<<<<<< HEAD'],
])('%s costs only its line', async (_, broken) => {
  const { outline, documents } = await openDocuments(`-- a.yml --\na:\n  x: 1\n${broken}\nc:\n  d: "2"\n`);
  expect((await outline('a.yml')).filter((row) => !row.startsWith('3-'))).toEqual([
    '1-2 key a',
    '2-2 key a.x',
    '4-5 key c',
    '5-5 key c.d',
  ]);
  expect((await documents()).file('a.yml')!.problem).toBe('syntax errors at line 3');
});

test('brackets that close under their key are no error', async () => {
  const { documents } = await openDocuments('-- a.yml --\na:\n  b: [[\n    1,\n  ]]\nc: 1\n');
  expect((await documents()).file('a.yml')!.problem).toBeUndefined();
});

test.each(['a.md', 'a.mdx', 'a.yaml', 'templates/a.yaml', 'a.tpl'])(
  'any text gives %s entries within it',
  async (path) => {
    const read = await formatOf(path)!.load();
    const pieces =
      '\n|\n|\n  |- |a: |b:|# |---|"|[|}|`|&x |*x|{{|}}|{{ end }}|{{ else }}|{{ with .Values.a }}|{{ define "d" }}';
    const texts = fc.array(fc.constantFrom(...pieces.split('|')), { size: 'medium' }).map((parts) => parts.join(''));
    const property = fc.property(texts, (text) => {
      const { entries, lineCount } = read(text, path);
      for (const [at, { startLine, endLine, parent }] of entries.entries())
        expect([1 <= startLine, startLine <= endLine, endLine <= lineCount, parent < at]).not.toContain(false);
    });
    fc.assert(property, { seed: 5, numRuns: 200 });
  },
);
