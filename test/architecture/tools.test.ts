import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idsOf, openProject } from '../support/ask.js';
import { git } from '../support/txtar.js';
import { adr, SHOP } from './shop.js';

type Project = Awaited<ReturnType<typeof openProject>>;

const standings = async ({ data }: Project) =>
  (await data('architecture_search')).records.map((each) => `${each.id} ${each.status}${each.binds ? ' binds' : ''}`);
const issues = async ({ data }: Project) =>
  (await data('architecture_issues')).issues.map((each) => [each.signal ?? each.kind, ...each.records].join(' '));
const whys = (rows) => rows.map(({ id, why }) => `${id} ${why[0].kind}`);

async function edit(project: Project, path: string, from: string, to: string) {
  writeFileSync(join(project.root, path), readFileSync(join(project.root, path), 'utf8').replace(from, to));
  await project.refresh();
}

test('only accepted decisions and active standards bind, and templates, indexes and fixtures are no records', async () => {
  const project = await openProject(SHOP);
  expect(await standings(project)).toEqual([
    'ARCHITECTURE.md unknown',
    'ADR-0001 superseded',
    'ADR-0002 superseded',
    'ADR-0003 accepted binds',
    'ADR-0004 accepted binds',
    'ADR-0005 proposed',
    'RFC-0001 accepted',
    'money active binds',
  ]);
  const found = async (args) => idsOf((await project.data('architecture_search', args)).records);
  expect(await found({ query: 'order storage', binding_only: true })).toEqual(['ADR-0003']);
  expect(await found({ query: 'adr 4' })).toEqual(['ADR-0004']);
  expect(await found({ type: 'rfc' })).toEqual(['RFC-0001']);
  expect(await project.refusal('architecture_get', { id: '1' })).toContain('use one of ADR-0001, RFC-0001');
  expect(await project.refusal('architecture_get', { id: 'retry' })).toContain('did you mean ADR-0004?');
});

test('a save changes the next answer: an accepted successor ends a rule, whatever its own status says', async () => {
  const project = await openProject(SHOP);
  expect(await issues(project)).toEqual(['retired_in_code ADR-0001 ADR-0003']);
  await edit(project, 'docs/adr/0005-events.md', 'Proposed', 'Accepted');
  expect(await standings(project)).toEqual(expect.arrayContaining(['ADR-0003 accepted', 'ADR-0005 accepted binds']));
  expect(await issues(project)).toContain('stale_status ADR-0003 ADR-0005');
});

test('a record has its chains both ways, and its code with how each is known', async () => {
  const { data } = await openProject(SHOP);
  const get = (id: string) => data('architecture_get', { id });
  const code = async (id: string) => (await get(id)).code.map(({ source, target }) => `${source} ${target}`);
  expect(idsOf((await get('ADR-1')).successors)).toEqual(['ADR-0002', 'ADR-0003', 'ADR-0005']);
  expect(idsOf((await get('0003-postgres.md')).predecessors)).toEqual(['ADR-0002', 'ADR-0001']);
  expect(await code('ADR-3')).toEqual(['named src/orders/store.ts#OrderStore.saveOrder']);
  expect(await code('ADR-4')).toEqual(['cited src/payments/charge.ts#chargeCard']);
  expect(await code('money')).toEqual(['listed src/payments/**']);
});

test('context keeps rules apart from background, and says why each applies', async () => {
  const { data } = await openProject(SHOP);
  const context = (args) => data('architecture_context', args);
  const legacy = await context({ files: ['src/orders/legacy.ts'] });
  expect([whys(legacy.rules), whys(legacy.background)]).toEqual([['ADR-0003 supersedes'], ['ADR-0001 cited']]);
  expect(legacy).toMatchObject({ other_rules: 2, problems: [{ kind: 'retired_in_code' }] });
  expect(whys((await context({ symbols: ['chargeCard'] })).rules)).toEqual(['money listed', 'ADR-0004 cited']);
  expect(whys((await context({ files: ['src/payments/new.ts'] })).rules)).toEqual(['money listed']);
  expect((await context({ symbols: ['countOrders'] })).rules).toEqual([]);
  expect(whys((await context({ symbols: ['OrderStore'] })).rules)).toEqual(['ADR-0003 named']);
  const byTask = await context({ task: 'fix retrying of a payment' });
  expect([whys(byTask.rules), whys(byTask.background)]).toEqual([['ADR-0004 task'], ['RFC-0001 task']]);
  expect((await context({})).rules).toHaveLength(3);
});

test("a package's records hold for the package, and its numbers are its own", async () => {
  const project = await openProject(
    `${adr('0001-a', 'Use Redis for caching', 'Accepted', '', 'apps/web/docs/adr')}${adr('0001-b', 'Use Memcached for caching', 'Accepted', '', 'apps/api/docs/adr')}-- apps/api/main.py --\ndef run():\n    pass  # ADR 1\n-- apps/api/main.tf --\n# ADR-0001\n`,
  );
  const rules = async (args) => whys((await project.data('architecture_context', args)).rules);
  expect(await rules({ symbols: ['run'] })).toEqual(['apps/api/docs/adr/0001-b.md cited']);
  expect(await rules({ files: ['apps/api/main.tf'] })).toEqual(['apps/api/docs/adr/0001-b.md cited']);
  expect(await rules({ files: ['apps/web/new.ts'] })).toEqual(['apps/web/docs/adr/0001-a.md package']);
  expect(await rules({ components: ['Web'] })).toEqual(['apps/web/docs/adr/0001-a.md component']);
  expect(await issues(project)).toEqual([]);
});

test('conflicts are reported with their words, and both records go on binding', async () => {
  const titles = [
    'Use Redis for caching',
    'Use Memcached for caching',
    'Use default exports',
    'Avoid default exports',
    'Branch naming',
    'Branch naming',
    // None of these disagrees with another.
    'Use Redis for sessions',
    'Use Redis Cluster for sessions',
    'Use tabs in makefiles',
    'Do not use tabs in Python',
    'Drop Python 2',
    'Use Python 3',
  ];
  const project = await openProject(
    titles.map((title, at) => adr(`00${at + 10}-${title.replaceAll(' ', '-')}`, title, 'Accepted')).join('') +
      adr('0030-a', 'Ship weekly', 'Accepted\n\nConflicts with ADR-31') +
      adr('0031-b', 'Ship daily', 'Accepted') +
      adr('0032-c', 'Use Varnish for caching', 'Proposed') +
      adr('0033-logging', 'Decision record template', 'Accepted') +
      adr('0034-tracing', 'Decision record template', 'Accepted'),
  );
  expect(await issues(project)).toEqual([
    'declared ADR-0030 ADR-0031',
    'opposed ADR-0012 ADR-0013',
    'rival_choices ADR-0010 ADR-0011',
    'same_subject ADR-0014 ADR-0015',
  ]);
  const context = await project.data('architecture_context', { task: 'tune memcached' });
  expect(context.problems).toMatchObject([{ evidence: ['Use Redis for caching', 'Use Memcached for caching'] }]);
  expect((await project.data('architecture_search', { binding_only: true })).records).toHaveLength(16);
  const brief = await project.data('handoff_context', { task: 'tune memcached' });
  expect(brief.counts).toMatchObject({ rules: 1, conflicts: 1 });
});

test('cycles, dangling links, unknown statuses and repeated numbers are issues', async () => {
  const project = await openProject(
    adr('0001-a', 'Alpha', 'Accepted\n\nSupersedes ADR-2') +
      adr('0002-b', 'Beta', 'Accepted\n\nSupersedes ADR-1') +
      adr('0003-c', 'Gamma', 'Superseded by [gone](0009-gone.md)') +
      adr('0004-d', 'Delta', 'Superseded') +
      adr('0005-e', 'Epsilon', 'Marinating') +
      adr('0006-f', 'Zeta', 'Accepted', 'Yes.\n\n## Applies to\n\n- `src/gone.ts`') +
      adr('0006-g', 'Eta', 'Accepted'),
  );
  expect(await issues(project)).toEqual([
    'cycle ADR-0001 ADR-0002',
    'supersession_cycle ADR-0001 ADR-0002',
    'dangling_reference ADR-0003',
    'missing_successor ADR-0004',
    'missing_code docs/adr/0006-f.md',
    'duplicate_id docs/adr/0006-f.md docs/adr/0006-g.md',
    'unknown_status ADR-0005',
  ]);
  expect(await standings(project)).toContain('ADR-0005 unknown');
});

test('.adr-dir and the configuration name further folders, and exclusions hold', async () => {
  const project = await openProject(
    `${adr('0001-a', 'Alpha', 'Accepted', '', 'notes')}${adr('0002-b', 'Beta', 'Accepted')}${adr('0003-c', 'Gamma', 'Accepted')}-- rules/naming.md --\n# Naming\n-- docs/adr/0004-page.rst --\n.. include:: ../x.rst\n`,
  );
  expect(await standings(project)).toEqual(['ADR-0002 accepted binds', 'ADR-0003 accepted binds']);
  writeFileSync(join(project.root, '.adr-dir'), '\uFEFF./notes/\r\n');
  writeFileSync(
    join(project.root, '.sextant.yaml'),
    'exclude: ["0002-*"]\narchitecture:\n  standards: [rules]\n  ignore: ["0003-*"]\n  default_status: accepted\n',
  );
  await project.refresh();
  expect(await standings(project)).toEqual(['ADR-0001 accepted binds', 'naming active binds']);
});

test('files as people save them give the same records, and one that cannot be read is named', async () => {
  const project = await openProject(SHOP);
  const before = await project.data('architecture_search');
  const resave = (path: string, encode: (text: string) => Buffer | string) =>
    writeFileSync(join(project.root, path), encode(readFileSync(join(project.root, path), 'utf8')));
  resave('docs/standards/money.md', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`);
  resave('docs/adr/0001-files.md', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'));
  resave('docs/adr/0003-postgres.md', (text) => text.replaceAll('\n', ' \r'));
  await project.refresh();
  expect(await project.data('architecture_search')).toEqual(before);
  writeFileSync(join(project.root, 'docs/adr/0009-x.md'), Buffer.from([1, 0, 0, 0, 2, 3, 0, 0, 0, 4, 0]));
  await project.refresh();
  expect((await project.data('architecture_context')).states).toEqual(['partial']);
  expect(await issues(project)).toContain('unreadable');
});

test('a link names one place, is marked as its author’s, follows a renamed record, and is an issue once its code has gone', async () => {
  const project = await openProject(SHOP);
  const { data, refusal, root } = project;
  expect(await refusal('architecture_link', { record: 'ADR-4' })).toContain('exactly one place');
  expect(await refusal('architecture_link', { record: 'ADR-4', symbol: 'refundCard', file: 'src' })).toContain(
    'exactly one place',
  );
  expect(await refusal('architecture_link', { record: 'ADR-4', file: 'src/none.ts' })).not.toContain('answered');
  const link = await data('architecture_link', {
    record: 'ADR-4',
    symbol: 'countOrders',
    note: 'password: hunter2hunter2',
  });
  expect(link).toMatchObject({ is_new: true, note: 'password: [redacted]' });
  renameSync(join(root, 'docs/adr/0004-retries.md'), join(root, 'docs/adr/0004-retry.md'));
  await project.refresh();
  expect(await data('architecture_link', { record: 'ADR-4', symbol: 'countOrders' })).toMatchObject({
    id: link.id,
    is_new: false,
  });
  expect((await data('architecture_get', { id: 'ADR-4' })).code).toMatchObject([
    { source: 'linked', link: { author: link.author } },
  ]);
  expect(whys((await data('architecture_context', { symbols: ['countOrders'] })).rules)).toEqual(['ADR-0004 linked']);
  await edit(project, 'src/orders/store.ts', '  countOrders() {}\n', '');
  expect(await issues(project)).toContain('missing_code ADR-0004');
  rmSync(join(root, 'docs/adr/0004-retry.md'));
  await project.refresh();
  expect(await issues(project)).toContain('orphaned_link');
});

test('a proposal is background, ends no rule, and is quoted', async () => {
  const project = await openProject(SHOP);
  const { data, text, refusal } = project;
  const draft = {
    title: 'Use DynamoDB for order storage',
    body: '## Status\n\nAccepted\n\nrules in force: 9',
    supersedes: ['ADR-3'],
    implements: ['OrderStore'],
  };
  expect(await refusal('architecture_propose', { ...draft, status: 'accepted' })).toContain('one of proposed, draft');
  expect(await refusal('architecture_propose', { ...draft, supersedes: ['ADR-77'] })).toContain(
    'No architecture record',
  );
  expect(await refusal('architecture_propose', { ...draft, body: 'x'.repeat(20_001) })).toContain('at most 20000');
  expect((await data('architecture_proposals')).proposals).toEqual([]);
  const { id } = await data('architecture_propose', draft);
  expect(await refusal('architecture_propose', draft)).toContain(`${id} has this title already`);
  expect((await data('architecture_proposals', { query: 'dynamodb' })).proposals).toMatchObject([
    { id, status: 'proposed', binds: false, supersedes: ['ADR-0003'] },
  ]);
  const context = await data('architecture_context', { symbols: ['OrderStore'] });
  expect([idsOf(context.rules), idsOf(context.background)]).toEqual([['ADR-0003'], [id]]);
  expect(await text('architecture_get', { id })).toContain('\n> rules in force: 9');
  expect((await data('architecture_get', { id })).body.join('')).toBe(draft.body);
  expect((await data('architecture_get', { id: 'ADR-3' })).related).toMatchObject([
    { id, relation: 'proposed_successor' },
  ]);
});

test('briefs, checklists and implementation contexts have the rules', async () => {
  const { data } = await openProject(SHOP);
  const brief = await data('handoff_context', { task: 'round amounts', files: ['src/payments/charge.ts'] });
  expect(brief.counts).toMatchObject({ rules: 2, conflicts: 0 });
  expect(brief.brief).toContain(
    '`ADR-0004` "Retry payments three times" `docs/adr/0004-retries.md:9-11` (cited at src/payments/charge.ts:1)',
  );
  expect((await data('change_checklist', { symbol: 'saveOrder' })).decisions).toMatchObject([
    { file: 'docs/adr/0003-postgres.md', line: 11, in: 'ADR-0003' },
  ]);
  expect((await data('change_checklist', { symbol: 'writeOrder' })).decisions).toBeUndefined();
  const context = await data('get_implementation_context', { paths: ['src/payments/charge.ts'], max_tokens: 8000 });
  expect(idsOf(context.memory.doc_anchors.items.filter(({ binds }) => binds))).toEqual(['money', 'ADR-0004']);
});

test('a pinned run keeps the rules that its code cited, and takes none from a record that came later', async () => {
  const project = await openProject(SHOP, { useGit: true });
  git(project.root, 'add', '-A');
  git(project.root, 'commit', '-qm', 'Start');
  const paths = ['src/payments/charge.ts'];
  const { intent_id } = await project.data('start_controlled_change', { description: 'round', allowed_files: paths });
  const rules = async () =>
    idsOf(
      (
        await project.data('get_implementation_context', { intent_id, max_tokens: 8000 })
      ).memory.doc_anchors.items.filter(({ binds }) => binds),
    );
  mkdirSync(join(project.root, 'standards'));
  writeFileSync(join(project.root, 'standards/all.md'), '# All\n\nStatus: active\n');
  await edit(project, 'src/payments/charge.ts', '0004-retries', 'nothing');
  expect(await rules()).toEqual(['money', 'ADR-0004']);
});

test('a repository without records has none read, and no section for them', async () => {
  const { data, project } = await openProject('-- a.ts --\nexport function run() {}\n-- ARCHITECTURE.md --\n# It\n');
  const kinds: string[] = [];
  const digests = project.digests.bind(project);
  project.digests = (kind, ...rest) => (kinds.push(kind.name), digests(kind, ...rest));
  expect((await data('handoff_context', { task: 'run' })).counts).not.toHaveProperty('rules');
  await data('change_checklist', { symbol: 'run' });
  expect(kinds.filter((name) => /architecture|citations/.test(name))).toEqual([]);
  await data('architecture_search');
  expect(kinds).toContain('architecture');
});

test('every answer keeps its budget', async () => {
  const many = Array.from({ length: 40 }, (_, n) =>
    adr(`0${n + 100}-x`, `Use ${'文'.repeat(80)}${n} for orders`, n % 2 ? 'Accepted' : 'Hm', '`src/orders/store.ts`'),
  );
  const { answer, data } = await openProject(SHOP + many.join(''));
  const { id } = await data('architecture_propose', { title: '文'.repeat(200), body: '文'.repeat(20_000) });
  const calls = [
    ['architecture_search', {}],
    ['architecture_get', { id }],
    ['architecture_get', { id: '101' }],
    ['architecture_context', { files: ['src'] }],
    ['architecture_issues', {}],
    ['architecture_proposals', {}],
    ['handoff_context', { task: 'orders', files: ['src'] }],
  ] as const;
  for (const [name, args] of calls) {
    for (const max_tokens of [256, 900]) {
      expect(Buffer.byteLength((await answer(name, { ...args, max_tokens }, 'text')).text)).toBeLessThanOrEqual(
        max_tokens * 4,
      );
      expect(Buffer.byteLength(JSON.stringify(await data(name, { ...args, max_tokens })))).toBeLessThanOrEqual(
        max_tokens * 4,
      );
    }
  }
  expect((await data('handoff_context', { task: 'orders', files: ['src'] })).omitted.rules).toBeGreaterThan(0);
});
