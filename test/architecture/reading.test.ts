import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRecord } from '../../src/analysis/architecture/reading/read-record.js';

const read = (text: string, path = 'docs/adr/0002-queues.md') => readRecord(text, path);
const nygard = (status: string) =>
  `# 2. Use queues\n\nDate: 2021-03-04\n\n## Status\n\n${status}\n\n## Decision\n\nWe queue.\n`;
const relations = (text: string, path?: string) =>
  read(text, path).relations.map(({ kind, target, label }) => `${kind} ${target ?? label}`);

test.each([
  ['Nygard', nygard('Accepted')],
  [
    'MADR 2',
    '# Use queues\n\n* Status: accepted\n* Deciders: the team\n* Date: 2021-03-04\n\n## Decision Outcome\n\nWe queue.',
  ],
  [
    'MADR 4',
    '---\n# status: "{proposed | rejected}"\nstatus: "accepted"\ndate: 2021-03-04\n---\n\n# Use queues\n\n## Decision Outcome\nWe queue.',
  ],
  [
    'front matter that is not YAML',
    '---\ntitle: ADR002: Use queues\nstatus: accepted\ndate: 2021-03-04\n---\n## Decision\nWe queue.',
  ],
  [
    'TOML front matter',
    '+++\ntitle = "Use queues"\nstatus = "accepted"\ndate = 2021-03-04\n+++\n## Decision\nWe queue.',
  ],
  [
    'a row a field',
    '# ADR-2: Use queues\n\n| | |\n|--|--|\n| **Status** | Approved |\n| Date | 4 March 2021 |\n| Superseded by: | N/A |\n\n## Decision\nWe queue.',
  ],
  [
    'a column a field',
    '# Use queues\n\n| Date | Status | Owner |\n|--|--|--|\n| 2021/03/04 | ✅ Accepted | us |\n\n## Decision\nWe queue.',
  ],
  [
    'bold lines',
    '# ADR 002 - Use queues\n\n**Status:** ACCEPTED  \n**Date**: March 4th, 2021\n\n## Decision\nWe queue.',
  ],
  ['a heading', '# Use queues\n\n## Status: Accepted (2021-03-04)\n\n## Decision\nWe queue.'],
  ['underlined headings', 'Use queues\n===\n\nStatus\n---\nAccepted on 2021-03-04\n\nDecision\n---\nWe queue.'],
  [
    'a.rst',
    '==========\nUse queues\n==========\n\n:Date: 2021-03-04\n\nStatus\n======\n\n**Accepted**\n\n.. Rejected\n   was the other choice\n\nDecision\n========\n\nWe queue.',
  ],
  ['a.adoc', '= 2. Use queues\n:date: 2021-03-04\n\n== Status\n\n// Rejected\nAccepted\n\n== Decision\n\nWe queue.'],
])('reads %s', (name, text) => {
  expect(read(text, name.includes('.') ? name : undefined)).toMatchObject({
    title: 'Use queues',
    status: 'accepted',
    date: '2021-03-04',
    decision: { summary: 'We queue.' },
    relations: [],
  });
});

test.each([
  ['Accepted, not implemented', 'accepted'],
  ['Accepted (partially implemented)', 'accepted'],
  ['Accepted\n\nSupercedes [1. Poll](0001-poll.md)', 'accepted'],
  ['Accepted\n\nRejected designs are kept in the wiki for those who want to read them.', 'accepted'],
  ['~~Proposed~~ Accepted', 'accepted'],
  ['Proposed -> Accepted', 'accepted'],
  ['- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected', 'accepted'],
  ['2021-01-01 proposed\n2021-02-01 accepted', 'accepted'],
  ['<!-- Proposed | Rejected -->\nAccepted', 'accepted'],
  ['> One of proposed, accepted or rejected.\n\nAccepted', 'accepted'],
  ['PROPOSED Not Implemented', 'proposed'],
  ['DRAFT Implemented', 'draft'],
  ['Pending', 'proposed'],
  ['On hold', 'deferred'],
  ['Superceded by [3. Streams](0003-streams.md)', 'superseded'],
  ['Accepted\n\nSuperseded by ADR-3', 'superseded'],
  ['Accepted, later deprecated', 'deprecated'],
  ['~~Accepted~~ Rejected', 'rejected'],
  ['Partly superseded', 'partly_superseded'],
  ['Not accepted', 'unknown'],
  ['Accepted?', 'unknown'],
  ['Accepted, pending review', 'unknown'],
  ['Partially accepted', 'unknown'],
  ['{Accepted | Rejected | Proposed}', 'unknown'],
  ['To be accepted', 'unknown'],
  ['TBD', 'unknown'],
  ['```\nAccepted\n```', 'unknown'],
])('the status %j is %s', (written, status) => {
  expect(read(nygard(written)).status).toBe(status);
});

test('the status of an option or an example is not the status of the record', () => {
  const text =
    '# T\n\n## Context\n\nStatus: accepted\n\n```\nstatus: accepted\n```\n\n## Options\n\n### One\n\n#### Status\n\nAccepted\n\n## Status quo\n\nDone';
  expect(read(text)).toMatchObject({ status: 'unknown', statusField: undefined });
});

test('fields that disagree do not give a rule', () => {
  expect(read(`---\nstatus: accepted\n---\n${nygard('Proposed')}`).status).toBe('proposed');
});

test('a date that could be two days is none', () => {
  expect(read('# T\n\nDate: 03/04/2021').date).toBeUndefined();
});

test.each([
  [
    nygard('Accepted\n\nAmends [1. Poll](0001-poll.md)\n\nAmended by [3. Replaces all](0003-x.md)'),
    ['amends 0001-poll.md', 'amended_by 0003-x.md'],
  ],
  [nygard('Accepted. Supersedes ADR-0001 and ADR 3.'), ['supersedes ADR-0001', 'supersedes ADR 3']],
  [nygard('Superseded by [the next][n]\n\n[n]: 0003-x.md'), ['superseded_by 0003-x.md']],
  [nygard('Proposed. It will be superseded by ADR-9.'), []],
  ['---\nsupersedes: [0001, ADR-3]\nsuperseded-by:\n---\n# T', ['supersedes 0001', 'supersedes ADR-3']],
  ['# T\n\n## Supersedes\n\n- [One](0001-poll.md)', ['supersedes 0001-poll.md']],
  ['# T\n\n## Context\n\nThis ADR in part supersedes [1](0001-poll.md).', ['amends 0001-poll.md']],
  ['# T\n\n## Context\n\nThis ADR replaces the retry section of ADR-1.', ['amends ADR-1']],
  ['# T\n\n## Context\n\nADR-1 was superseded by ADR-3.\nThe cache replaces [polling](0001-poll.md).', []],
  ['# T\n\n## Context\n\nWe keep in mind the queue, which\nreplaces what ADR-1 built.', []],
])('relations in %j', (text, expected) => {
  expect(relations(text)).toEqual(expected);
});

test('links in reStructuredText and AsciiDoc', () => {
  expect(relations('T\n===\n\nStatus\n------\n\nSuperseded by :doc:`0003-x`', 'a.rst')).toEqual([
    'superseded_by 0003-x',
  ]);
  expect(relations('= T\n\n== Status\n\nSuperseded by link:0003-x.adoc[3]', 'a.adoc')).toEqual([
    'superseded_by 0003-x.adoc',
  ]);
});

test('any text can be read, and none without an accepting word is accepted', () => {
  const piece = fc.constantFrom(
    '# ',
    '## Status',
    'status:',
    '---',
    '+++',
    '|',
    '\n',
    '\n\n',
    '```',
    '<!--',
    '-->',
    '[',
    '](',
    ')',
    '*',
    'superseded by',
    'ADR-1',
    ' ',
    'Date: 2021-99-99',
    '&a [*a]',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), fc.constantFrom('a.md', 'a.rst', 'a.adoc'), (pieces, path) => {
      expect(read(pieces.join(''), path).status).not.toBe('accepted');
    }),
    { seed: 6, numRuns: 500 },
  );
});
