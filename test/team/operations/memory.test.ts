import { expect, test } from 'vitest';
import { cleanEndedChats } from '../../../src/app/team/jobs/chat-memory.js';
import { now } from '../../../src/team/store/team-store.js';
import { refusal } from '../../http/support.js';
import { startChat } from '../../support/chat.js';
import { refuse, startEndpoint } from '../../support/models.js';
import { inChat, onEachStore } from '../support.js';
import { REPO, soon, twoTenants } from './support.js';

const MEMORY = `${REPO}/session-memory`;
const fact = (subject: string, object: string, predicate = 'USES') => ({ triples: [{ subject, predicate, object }] });
const TURNS = { turns: [{ role: 'user', content: 'The ledger uses Kafka for its events.' }] };

onEachStore((newStore) => {
  test("a chat's memory is its own, durable memory is its organisation's, and both are found by words and meaning", async () => {
    const { server, acme, rival, configure, rows, idle } = await twoTenants(await newStore());
    const endpoint = await startEndpoint();
    configure({ embedding: { provider: 'openai', model: 'words', url: `${endpoint.url}/v1` } });
    await acme.agent.post('/api/v1/execution/sessions', { session_id: 'second' });
    const second = acme.agent.with(inChat('second'));

    const [id] = (await acme.agent.post(MEMORY, fact('Billing Ünit', 'Stripe 100%_'))).body.fact_ids;
    await acme.agent.post(MEMORY, fact('checkout', 'encodeItem', 'CALLS'));
    await second.post(MEMORY, fact('Billing Ünit', 'Adyen'));
    await rival.agent.post(MEMORY, fact('Billing Ünit', 'Mollie'));
    await idle();
    expect((await rows('memory_entities')).filter(({ vector }) => vector === null)).toEqual([]);
    const providers = ({ text }) => ['Stripe', 'Adyen', 'Mollie'].filter((name) => text.includes(name));
    for (const [agent, own] of [
      [acme.agent, 'Stripe'],
      [second, 'Adyen'],
      [rival.agent, 'Mollie'],
    ] as const) {
      expect(providers(await agent.get(MEMORY))).toEqual([own]);
      expect(providers(await agent.get(`${MEMORY}?q=billing`))).toEqual([own]);
      expect(providers(await agent.post(`${MEMORY}/recall`, { query: 'what does billing use' }))).toEqual([own]);
      const recalled = await agent.call('recall_context', { query: 'billing ünit' });
      expect([providers(recalled), recalled.body.ranking]).toEqual([[own], expect.not.stringMatching(/^lexical$/)]);
    }
    const page = (await acme.agent.get(`${MEMORY}?limit=1`)).body;
    const rest = (await acme.agent.get(`${MEMORY}?limit=1&after=${encodeURIComponent(page.next)}`)).body;
    expect([...page.facts, ...rest.facts].map(({ subject }) => subject)).toEqual(['checkout', 'Billing Ünit']);

    for (const agent of [second, rival.agent])
      expect((await agent.post(`${MEMORY}/promote`, { fact_ids: [id] })).status).toBe(404);
    expect((await acme.agent.post(`${MEMORY}/promote`, { fact_ids: [id] })).status).toBe(200);
    expect(
      (
        await second.call('upsert_graph_triples', {
          triples: [{ ...fact('Stripe 100%_', 'Webhooks').triples[0], subject_type: 'vendor' }],
        })
      ).status,
    ).toBe(200);
    await soon(async () => (await second.post(`${REPO}/memory/index`)).body.complete);
    const durable = async (agent) => [
      providers(await agent.get(`${REPO}/memory`)),
      providers(await agent.call('search_graph_nodes', { query: 'stripe' })),
      providers(await agent.call('search_graph_nodes', { type: 'vendor' })),
      providers(await agent.call('query_subgraph', { entities: ['billing ünit'], depth: 2 })),
      providers(await agent.call('recall_context', { query: 'billing', memory_scope: 'repository' })),
    ];
    expect(await durable(second)).toEqual(Array(5).fill(['Stripe']));
    expect((await durable(rival.agent)).flat()).toEqual([]);
    expect((await second.call('query_subgraph', { entities: ['billing uni'] })).text).toContain('Billing Ünit');

    // PostgreSQL refuses this character in any text.
    const odd = 'a\u0000b';
    const statuses = [
      await second.post(MEMORY, fact(odd, 'x')),
      await second.post(`${MEMORY}/recall`, { query: odd }),
      await second.post(`${MEMORY}/promote`, { fact_ids: [odd] }),
      await second.get(`${MEMORY}?after=a%00b`),
      await second.call('query_subgraph', { entities: [odd] }),
      await second.call('search_graph_nodes', { type: odd }),
      await second.post(`${REPO}/memory/forget`, { entity: odd }),
    ].map(({ status }) => status);
    expect(statuses.map((status) => status < 500)).toEqual(Array(7).fill(true));
    expect((await second.post(`${REPO}/memory/forget`, { entity: 'Webhooks' })).body.forgotten).toBe(1);
    expect((await second.delete(MEMORY)).body.closed).toBe(true);
    expect(await second.post(MEMORY, fact('a', 'b'))).toMatchObject(refusal(409, 'memory_closed'));
    expect((await acme.agent.get(`${REPO}/jobs`)).text).not.toMatch(/memory_index|second/);

    // A chat ends by being closed, by expiring, or with its sign-in.
    const other = await server.folder(acme.org, 'other', acme.repo.location, acme);
    await server.sync(other);
    await acme.agent.post('/api/v1/repos/other/session-memory', fact('c', 'd'));
    await acme.person.post(MEMORY, fact('e', 'f'));
    const chats = async () => new Set((await rows('memory_facts')).map(({ chat }) => chat.replace(/:.*/, '')));
    await acme.agent.delete(`/api/v1/execution/sessions/${acme.chat}`);
    await cleanEndedChats(server.store);
    expect(await chats()).toEqual(new Set(['', 'dashboard', rival.chat]));
    await server.store.change(async (db) => {
      await db
        .updateTable('runtime_sessions')
        .set({ expires_at: now(-1) })
        .where('id', '=', rival.chat)
        .execute();
      await db.deleteFrom('logins').execute();
    });
    await cleanEndedChats(server.store, now());
    expect(await chats()).toEqual(new Set(['']));
    const cleaned = (await rows('runtime_sessions')).filter(({ cleaned_at }) => cleaned_at !== null);
    expect(new Set(cleaned.map((row) => row.id))).toEqual(new Set([acme.chat, rival.chat]));
    await idle();
  });

  test("a worker reads offloaded turns, and no failure tells of the operator's endpoint", async () => {
    const { server, acme, rival, configure, rows, idle } = await twoTenants(await newStore());
    let reply = async (_response): Promise<string | boolean> => JSON.stringify(fact('ledger', 'Kafka'));
    const chat = await startChat((_, response) => reply(response));
    const offload = (agent = acme.agent) => agent.post(`${MEMORY}/offload`, TURNS);
    const refused = [await offload()];
    configure({ llm: { ...chat.setting, local: false } });
    refused.push(await offload());
    configure({ llm: 'broken' });
    refused.push(await offload());
    expect(refused.map(({ body }) => body.error.code)).toEqual(['no_model', 'model_not_local', 'model_failed']);

    configure({ llm: chat.setting });
    expect((await offload()).status).toBe(202);
    await idle();
    expect((await acme.agent.call('recall_context', { query: 'ledger' })).text).toContain('Kafka');
    expect((await rival.agent.call('recall_context', { query: 'ledger' })).text).not.toContain('Kafka');

    // Neither row is saved without the other.
    const rename = (from, to) => server.store.write(null, (db) => db.schema.alterTable(from).renameTo(to).execute());
    await rename('jobs', 'hidden');
    expect((await offload()).status).toBeGreaterThanOrEqual(500);
    await rename('hidden', 'jobs');
    expect(await rows('memory_jobs')).toHaveLength(1);

    const answering = reply;
    reply = async (response) => refuse(response, 401, 'no such key at internal.example');
    await offload();
    await idle();
    const jobs = await acme.agent.get(`${MEMORY}/jobs`);
    expect(jobs.body.jobs.map(({ status }) => status)).toEqual(['failed', 'done']);
    for (const { text } of [...refused, jobs])
      expect(text).not.toMatch(/127\.0|internal|sextant config|settings\.json/);

    // The session closes while the model reads.
    reply = async (response) => {
      await rival.agent.delete(`/api/v1/execution/sessions/${rival.chat}`);
      return answering(response);
    };
    await offload(rival.agent);
    await idle();
    expect(chat.asked).toHaveLength(3);
    expect((await rows('memory_facts')).map((row) => row.chat)).toEqual([acme.chat]);
  });
});
