import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pruneAudit, pruneJobs } from '../../../src/team/operations/retention.js';
import { now } from '../../../src/team/store/team-store.js';
import { refusal } from '../../http/support.js';
import { startChat } from '../../support/chat.js';
import { refuse, startEndpoint } from '../../support/models.js';
import { runSql } from '../../support/postgres.js';
import { SHOP } from '../../surfaces/built.js';
import { onEachStore } from '../support.js';
import { REPO, soon, twoTenants } from './support.js';

const OF_THE_SERVER = /127\.0|internal|sextant (?:config|embed)|sextant-t|postgres:/;
const MANY = Array.from(
  { length: 40 },
  (_, at) => `-- src/part${at}.ts --\nexport function part${at}() { return ${at}; }\n`,
);
const FLAW = `-- src/server.js --
const { exec } = require('child_process');
const app = require('express')();
app.get('/run', (req, res) => exec('ls ' + req.query.name));
`;

onEachStore((newStore) => {
  test('a worker embeds what was synced, and questions see each batch as it is stored', async () => {
    const { server, acme, rival, configure, idle } = await twoTenants(await newStore(), `${SHOP}\n${MANY.join('')}`);
    const search = (agent = acme.agent) => agent.call('search_codebase', { query: 'encode an item' });
    const status = async (agent = acme.agent) => (await agent.call('repo_status')).body.embedding;
    const seen = [await search(), await acme.agent.call('repo_list')];
    expect(await status()).toEqual({ status: 'off' });

    const endpoint = await startEndpoint();
    configure({ embedding: { provider: 'openai', model: 'words', url: `${endpoint.url}/v1` } });
    let [batches, release] = [0, () => {}];
    const held = new Promise<void>((resolve) => (release = resolve));
    endpoint.intercept = async ({ body }) => {
      if (body.input.length > 1 && ++batches === 2) await held;
      return false;
    };
    await server.sync(acme.repo);
    await soon(async () => (await status()).embedded === 32);
    expect(await status()).toMatchObject({ status: 'indexing', model: 'words' });
    seen.push(await search());
    expect(seen.at(-1)!.text).toContain('chunks without a vector');
    expect(batches).toBe(2);
    release();
    await idle();
    const { chunks } = await status();
    expect(await status()).toEqual({ status: 'indexed', model: 'words', chunks, embedded: chunks });
    expect((await acme.agent.call('repo_list')).text).toContain('indexed');
    expect(await status(rival.agent)).toEqual({ status: 'pending', model: 'words' });
    expect(endpoint.takeDocuments()).toHaveLength(chunks);
    expect((await search()).text).not.toMatch(/words alone/);
    await server.sync(acme.repo);
    await idle();
    expect((await acme.agent.get(`${REPO}/jobs?kind=embed`)).body.jobs).toMatchObject([{ status: 'done' }]);

    // A question asks for the job that no sync has.
    endpoint.intercept = (_, response) => refuse(response, 401, 'no such key at internal.example');
    seen.push(await search(rival.agent));
    await idle();
    expect(await status(rival.agent)).toMatchObject({ status: 'error', embedded: 0 });
    seen.push(await rival.agent.get(`${REPO}/jobs`), await rival.agent.call('list_indexed_files'), await search());
    expect(seen.at(-1)!.text).toContain("The server's embedding model failed");
    for (const { text } of seen) expect(text).not.toMatch(OF_THE_SERVER);

    const { databaseUrl, dataFolder } = server.team.settings;
    const shelves = async () =>
      databaseUrl
        ? await runSql(databaseUrl, 'SELECT name FROM sextant_shelves')
        : readdirSync(join(dataFolder, 'team-vectors'));
    await server.team.shelves.sweep(server.store);
    const before = (await shelves()).length;
    await server.store.change((db) => db.deleteFrom('repositories').where('id', '=', acme.repo.id).execute());
    await server.team.shelves.sweep(server.store);
    expect(await shelves()).toHaveLength(before - 1);
  });

  test("a triage and a briefing become the organisation's reviews, and old jobs and entries go", async () => {
    const variables = { ...(await newStore()), SEXTANT_TEAM_TREND: 'on' };
    const { server, acme, rival, configure, rows } = await twoTenants(variables, `${SHOP}\n${FLAW}`);
    expect(await acme.agent.post(`${REPO}/briefing`)).toMatchObject(refusal(422, 'no_model'));
    let isDown = false;
    const chat = await startChat(({ body }, response) => {
      if (isDown) return refuse(response, 401, 'no such key at internal.example');
      return body.response_format ? '{"reason":"The name reaches a shell.","judgement":"real"}' : 'It is a small shop.';
    });
    configure({ llm: chat.setting });
    const run = async (kind: string, body = {}) => {
      const queued = await acme.agent.post(`${REPO}/${kind}`, body);
      expect(queued).toMatchObject({ status: 202, body: { kind, status: 'queued' } });
      await server.ended({ id: queued.body.job_id });
      return (await acme.agent.get(`${REPO}/jobs/${queued.body.job_id}`)).body;
    };
    const [triage, briefing] = [await run('triage', { min_severity: 'low' }), await run('briefing')];
    const review = async ({ result }) => (await acme.agent.call('get_review', { review_id: result.review_id })).text;
    expect(await review(triage)).toMatch(/reaches a shell/);
    expect(await review(briefing)).toMatch(/small shop/);
    expect(await rows('reviews')).toMatchObject(Array(2).fill({ author: acme.email, source: 'model' }));
    expect((await review(briefing)) + JSON.stringify(chat.asked.map(({ body }) => body))).not.toMatch(OF_THE_SERVER);
    expect((await rival.agent.call('list_reviews')).text).not.toMatch(/Briefing|triage/);
    for (const id of [triage.job_id, 'job_0', 'a%00b'])
      expect((await rival.agent.get(`${REPO}/jobs/${id}`)).status).toBeOneOf(id.includes('%') ? [400, 404] : [404]);
    isDown = true;
    const failed = await run('briefing');
    expect(failed).toMatchObject({ status: 'failed', error: expect.stringContaining('language model failed') });
    expect(failed.error).not.toMatch(OF_THE_SERVER);

    const longAgo = now(-40 * 86_400_000);
    await server.store.write(null, async (db) => {
      await db.updateTable('jobs').set({ finished_at: longAgo }).execute();
      await db.updateTable('audit_entries').set({ at: longAgo }).where('org_id', '=', acme.org.id).execute();
    });
    const kinds = async () => (await acme.agent.get(`${REPO}/jobs`)).body.jobs.map(({ kind }) => kind);
    await Promise.all([pruneJobs(server.store, 41), pruneAudit(server.store, 0), pruneAudit(server.store, 41)]);
    expect(new Set((await rows('audit_entries')).map(({ at }) => at))).toContain(longAgo);
    expect(await kinds()).toEqual(['briefing', 'briefing', 'triage', 'trend', 'sync']);
    await Promise.all([pruneJobs(server.store, 30), pruneAudit(server.store, 30)]);
    expect(await kinds()).toEqual(['briefing', 'triage', 'trend', 'sync']);
    const left = await rows('audit_entries');
    expect([left.some(({ at }) => at === longAgo), left.some(({ org_id }) => org_id === rival.org.id)]).toEqual([
      false,
      true,
    ]);

    // One runs, and the model never answers it.
    const stuck = await startChat(() => false);
    configure({ llm: stuck.setting });
    const ask = (client: string) => acme.agent.with({ 'user-agent': client }).post(`${REPO}/briefing`);
    await ask('first');
    await soon(() => stuck.asked.length > 0);
    const more = await Promise.all(Array.from('abcdefg', ask));
    expect(more.map(({ status }) => status).sort((a, b) => a - b)).toEqual([...Array(5).fill(202), 429, 429]);
  });
});
