import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catalogOf } from '../../src/analysis/architecture/catalog.js';
import { writeProposal } from '../../src/analysis/architecture/curation.js';
import { openProject } from '../support/ask.js';
import { makeLink } from '../support/platform.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { scratchEnv, sextant } from '../surfaces/built.js';
import { adr, SHOP } from './shop.js';

const CODE = '-- src/queue.ts --\nexport function enqueue() {}\n';
const TODAY = new Date().toISOString().slice(0, 10).replaceAll('-', '');

async function proposed(archive: string, args = {}) {
  const project = await openProject(CODE + archive);
  const { id } = await project.data('architecture_propose', {
    title: 'Use queues: “all” of them',
    body: 'We queue.',
    ...args,
  });
  const write = async () =>
    writeProposal(project.project, await catalogOf(project.project, project.snapshot()), id, {});
  return { ...project, id, write };
}

test.each([
  [
    'doc/adr/0009-poll.md',
    '# 9. Poll\n\n## Status\n\nAccepted',
    'doc/adr/0010-use-queues-all-of-them.md',
    /^# 10\. Use.*\n\nDate: .*## Status\n\nProposed\n/s,
  ],
  [
    'docs/decisions/0009-poll.md',
    '---\nstatus: accepted\n---\n# Poll',
    'docs/decisions/0010-use-queues-all-of-them.md',
    /^---\nstatus: proposed\n.*---\n\n# Use/s,
  ],
  [
    'docs/adr/20200101-poll.md',
    '# Poll\n\n- Status: accepted',
    `docs/adr/${TODAY}-use-queues-all-of-them.md`,
    /\n- Status: proposed\n/,
  ],
  [
    'docs/architecture/adr-009-poll.md',
    '# ADR 009: Poll\n\n|||\n|-|-|\n| Status | Accepted |',
    'docs/architecture/adr-010-use-queues-all-of-them.md',
    /^# ADR 010: Use.*\| Status \| Proposed \|/s,
  ],
  [
    'docs/decisions/0009-poll.rst',
    'Poll\n====\n\nStatus\n------\n\nAccepted',
    'docs/decisions/0010-use-queues-all-of-them.rst',
    /\nStatus\n------\n\nProposed\n/,
  ],
  [
    'adr/0009-poll.adoc',
    '= 9. Poll\n\n== Status\n\nAccepted',
    'adr/0010-use-queues-all-of-them.adoc',
    /\n== Status\n\nProposed\n/,
  ],
])('beside %s, a proposal is written alike and reads back whole', async (path, text, expected, shape) => {
  const project = await proposed(`-- ${path} --\n${text}\n`, {
    body: '# A title again\n\n## Status\n\nAccepted\n\n## Decision\n\nWe queue.',
    components: ['jobs'],
    supersedes: [path],
    implements: ['enqueue'],
  });
  await project.data('architecture_link', { record: project.id, file: 'src' });
  expect((await project.write()).path).toBe(expected);
  const written = readFileSync(join(project.root, expected), 'utf8');
  expect(written).toMatch(shape);
  expect(written).not.toMatch(/Accepted|again/);
  await project.refresh();
  expect(await project.data('architecture_get', { id: expected })).toMatchObject({
    record: { title: 'Use queues: “all” of them', status: 'proposed', binds: false, components: ['jobs'] },
    summary: 'We queue.',
    predecessors: [{ file: path, binds: true }],
    code: [
      { source: 'listed', target: 'src/queue.ts#enqueue' },
      { source: 'linked', target: 'src' },
    ],
  });
  await expect(project.write()).rejects.toThrow(`was written to ${expected} already`);
});

test('the first record of a repository starts a folder', async () => {
  expect((await (await proposed('')).write()).path).toBe('docs/adr/0001-use-queues-all-of-them.md');
  expect((await (await proposed('-- .adr-dir --\nnotes\n')).write()).path).toBe('notes/0001-use-queues-all-of-them.md');
});

test('a file that exists is left as it is, and the proposal stays open', async () => {
  const project = await proposed(adr('20200101-poll', 'Poll', 'Accepted'));
  const taken = join(project.root, `docs/adr/${TODAY}-use-queues-all-of-them.md`);
  writeFileSync(taken, 'mine');
  await expect(project.write()).rejects.toThrow('exists, and is left as it is');
  expect(readFileSync(taken, 'utf8')).toBe('mine');
  expect((await project.data('architecture_proposals')).proposals).toHaveLength(1);
});

test('nothing is written through a link that leaves the repository', async () => {
  const project = await proposed('');
  const outside = temporaryFolder();
  makeLink(outside, join(project.root, 'docs'));
  await expect(project.write()).rejects.toThrow('leads outside the root');
  expect(readdirSync(outside)).toEqual([]);
});

test('the command lists, writes, withdraws and unlinks, and the switch removes only the writing tools', () => {
  const [root, env] = [unpack(SHOP), scratchEnv()];
  const run = (...args: string[]) => sextant(root, args, { env });
  const call = (tool: string, args: object) => JSON.parse(run('call', tool, JSON.stringify(args), '--json').stdout);
  const [first, second] = ['One', 'Two'].map((title) => call('architecture_propose', { title, body: 'Yes.' }).id);
  expect(run('architecture', 'write', first, '--dry-run').stdout).toContain('# 6. One');
  expect(existsSync(join(root, 'docs/adr/0006-one.md'))).toBe(false);
  expect(run('architecture', 'write', first).stdout).toContain('Wrote docs/adr/0006-one.md');
  expect(run('architecture', 'withdraw', second).status).toBe(0);
  const { proposals } = JSON.parse(run('architecture', 'proposals', '--all', '--json').stdout);
  expect(proposals.map(({ state }) => state)).toEqual(['withdrawn', 'written']);
  const { id } = call('architecture_link', { record: 'ADR-6', file: 'src/orders' });
  expect(run('architecture', 'unlink', id).status).toBe(0);
  expect(run('architecture', 'unlink', id).stderr).toContain('No link has the id');
  const off = { env: { ...env, SEXTANT_ALLOW_CATALOG: 'false' } };
  expect(sextant(root, ['call', 'architecture_link', '{"record":"ADR-6","file":"src"}'], off).status).not.toBe(0);
  expect(sextant(root, ['call', 'architecture_get', '{"id":"ADR-6"}'], off).status).toBe(0);
}, 60_000);

test('words before the first heading are not taken for the decision when the body has one', async () => {
  const project = await proposed('', { body: 'Polling is slow.\n\n## Decision\n\nWe queue.' });
  const { path } = await project.write();
  expect(readFileSync(join(project.root, path), 'utf8').match(/## Decision/g)).toHaveLength(1);
  await project.refresh();
  expect((await project.data('architecture_get', { id: path })).summary).toBe('We queue.');
});
