import { expect, test } from 'vitest';
import { saveDrafts } from '../../src/analysis/memory/facts.js';
import { provenanceOf, type Triple } from '../../src/analysis/memory/model.js';
import { durableMemory } from '../../src/analysis/memory/spaces.js';
import type { Records } from '../../src/records/store.js';
import { forgetFacts, indexDurable, saveChatFacts } from '../../src/toolsets/memory/operations.js';
import { envWithModel, refuse, startEndpoint } from '../support/models.js';
import { CART, openMemory, statements, triple } from './support.js';
import { sextant } from '../surfaces/built.js';
import { unpack } from '../support/txtar.js';

const namesOf = ({ entries }: { entries: { name: string }[] }) => entries.map(({ name }) => name);
const many = (count: number, make: (n: number) => Triple) => Array.from({ length: count }, (_, n) => make(n));

function fill(records: Records, triples: Triple[]) {
  const provenance = provenanceOf({ actor: 'a', client: 'c', session: 's' });
  const drafts = triples.map((each) => ({ ...each, provenance, anchors: [] }));
  return records.write((db) => saveDrafts(db, durableMemory(records), drafts));
}

test('small talk is skipped, unless it is a name', async () => {
  const { save, recall } = await openMemory();
  await save(triple('backend', 'WRITTEN_IN', 'Go'), triple('thanks page', 'USES', 'React'));
  for (const query of ['Thanks, looks good!', 'ok', ''])
    expect(await recall(query)).toMatchObject({ skipped: true, facts: [] });
  expect(namesOf(await recall('go'))).toEqual(['Go']);
});

test('finds by alias, type, predicate and number, and follows two hops', async () => {
  const { save, recall, call } = await openMemory();
  await save(
    triple('checkout', 'USES_DATABASE', 'PostgreSQL', { object_aliases: ['pg'] }),
    triple('PostgreSQL', 'RUN_BY', 'Priya', { object_type: 'Person' }),
    triple('Priya', 'SITS_IN', 'Lisbon'),
    triple('ticket 12', 'BLOCKS', 'ticket 13'),
  );
  for (const [query, name] of Object.entries({
    'is pg slow?': 'PostgreSQL',
    'which databases': 'PostgreSQL',
    'a person': 'Priya',
    'about 13': 'ticket 13',
  }))
    expect(namesOf(await recall(query))[0]).toBe(name);
  expect(statements((await recall('checkout')).facts)).toEqual(['checkout USES_DATABASE PostgreSQL']);
  expect(await recall('checkout', { depth: 2 })).toMatchObject({
    truncated: false,
    facts: [{ hop: 1 }, { hop: 2, object: 'Priya' }],
  });
  expect((await call('search_graph_nodes', { type: 'person' })).entities).toMatchObject([{ name: 'Priya' }]);
  await expect(call('query_subgraph', { entities: ['ticket'] })).rejects.toThrow(/similar: "ticket 1/);
});

test('among thousands of namesakes, an exact name comes first and two common words find their entity', async () => {
  const { records, recall } = await openMemory();
  await fill(records, [
    triple('slow user cache for the old mobile client', 'HAS_OWNER', 'Ana'),
    triple('C++', 'BUILT_BY', 'clang'),
    triple('C#', 'BUILT_BY', 'dotnet'),
    ...many(1200, (n) => triple(`user u${n}`, 'HAS', `cache c${n}`)),
  ]);
  expect(namesOf(await recall('cache user'))).toContain('slow user cache for the old mobile client');
  expect((await recall('why is the user u777 missing from every cache')).entries[0]).toMatchObject({
    name: 'user u777',
    exact: true,
  });
  expect([namesOf(await recall('C#'))[0], namesOf(await recall('c++'))[0]]).toEqual(['C#', 'C++']);
});

test('keeps its bounds around a hub, and still gives the old fact that the question is about', async () => {
  const { records, save, recall, text } = await openMemory();
  await save(triple('gateway', 'TIMES_OUT_AFTER', 'thirty seconds'));
  await fill(
    records,
    many(300, (n) => triple('gateway', 'ROUTES_TO', `host h${n}`)),
  );
  const answer = await recall('host', { depth: 2 });
  expect([answer.entries.length, answer.facts.length, answer.truncated]).toEqual([8, 80, true]);
  expect((await recall('gateway thirty')).facts[0].object).toBe('thirty seconds');

  await fill(
    records,
    many(30, (n) => triple('essay', 'HAS_NOTE', `${n} ${'長'.repeat(990)}`)),
  );
  const long = await recall('essay', { max_tokens: 20_000 });
  expect(Buffer.byteLength(JSON.stringify(long))).toBeLessThanOrEqual(32 * 1024);
  expect([long.truncated, long.facts.length > 5]).toEqual([true, true]);
  for (const [tool, args] of [
    ['query_subgraph', { entities: ['gateway'] }],
    ['search_graph_nodes', { query: 'host' }],
  ] as const) {
    const cut = await text(tool, { ...args, max_tokens: 256, limit: 100 });
    expect([Buffer.byteLength(cut) <= 1024, cut.includes('truncated: ')]).toEqual([true, true]);
  }
});

test('a failed model leaves words, and indexing makes up for it', async () => {
  const [{ save, recall, call, configure, records }, endpoint] = [await openMemory(), await startEndpoint()];
  configure({ embedding: { provider: 'ollama', model: 'words', url: endpoint.url } });
  await save(triple('retry budget', 'SET_TO', 'three'));
  expect(await recall('budget')).toMatchObject({
    ranking: 'fused',
    entries: [{ name: 'retry budget', via: 'both' }],
    states: [],
  });

  endpoint.intercept = (_, response) => refuse(response, 404, 'no such model');
  expect((await save(triple('queue depth', 'SET_TO', 'ten'))).notes).toEqual([
    expect.stringContaining('no such model'),
  ]);
  expect(await recall('queue')).toMatchObject({ ranking: 'lexical', entries: [{ via: 'name' }], states: ['partial'] });

  endpoint.intercept = () => false;
  expect((await recall('queue')).notes).toEqual([expect.stringContaining('no vector yet')]);
  expect(await call(indexDurable, {})).toMatchObject({ embedded: 2, complete: true });
  await call(forgetFacts, { entity: 'retry budget' });
  expect(namesOf(await recall('retry budget'))).toEqual([]);
  const shelves = await records.read((db) => db.selectFrom('memory_shelves').selectAll().execute());
  expect(shelves.map(({ sketches }) => sketches.length)).toEqual([2 * 56]);
  await call(saveChatFacts, { triples: [triple('night job', 'RUNS_AT', 'dawn')] });
  expect((await call('recall_context', { query: 'job queue' })).entries).toMatchObject([
    { name: 'night job', via: 'both' },
  ]);
});

test('a real model finds what shares no word with the question', { timeout: 180_000 }, (context) => {
  const [env, root] = [envWithModel(context), unpack(CART, { useGit: true })];
  const call = (tool: string, args: object) =>
    JSON.parse(sextant(root, ['call', tool, JSON.stringify(args), '--json'], { env }).stdout);
  const triples = [
    triple('login credentials', 'KEPT_IN', 'Vault'),
    triple('invoice rendering', 'OWNED_BY', 'Priya'),
    triple('dark theme', 'DUE_IN', 'March'),
  ];
  call('upsert_graph_triples', { triples });
  const { entries } = call('recall_context', { query: 'where are user passwords stored', memory_scope: 'repository' });
  expect(entries[0]).toMatchObject({ name: 'login credentials', via: 'vector' });
  expect(namesOf({ entries })).not.toContain('dark theme');
});
