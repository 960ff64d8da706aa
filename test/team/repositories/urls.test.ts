import { createHmac, randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tablesOf } from '../../../src/team/repositories/repositories.js';
import { addDueJobs } from '../../../src/team/repositories/schedule.js';
import { scopeOf } from '../../../src/team/store/team-store.js';
import { git } from '../../hooks/support.js';
import { refusal } from '../../http/support.js';
import { SHOP } from '../../surfaces/built.js';
import { onEachStore } from '../support.js';
import { commit, gitHost, headOf, teamWith } from './support.js';

const TOKEN = 'right-token-of-acme';
const HOOK_SECRET = 'a webhook secret of ours';

onEachStore((newStore) => {
  async function hosted(variables = {}) {
    const host = await gitHost();
    const server = await teamWith({ ...(await newStore()), ...host.allowed, ...variables });
    return { host, server, acme: await server.tenant('acme') };
  }

  test("a private repository is reached only with an organisation's own credential, which shows nowhere", async () => {
    const { host, server, acme } = await hosted();
    const { url, api, name, root } = host.repository('team/shop', SHOP, TOKEN);
    const added = acme.add({ url, credential: TOKEN, webhook_secret: HOOK_SECRET });
    expect(await added).toMatchObject({ status: 201, body: { name, has_credential: true, sync_every_minutes: 60 } });
    expect(await acme.run(added)).toMatchObject({ status: 'done' });
    expect((await acme.agent.call('read_symbol', { symbol: 'checkout' })).body.revision).toBe(headOf(root));
    expect(await acme.add({ url })).toMatchObject(refusal(409, 'name_taken'));

    const rival = await server.tenant('rival');
    expect((await rival.run(rival.add({ url }))).error).toContain('it needs a credential');
    const wrong = await rival.run(rival.person.put(`${api}/settings`, { credential: 'wrong-token-of-rival' }));
    expect(wrong.error).toContain('its credential does not open it');
    expect(await rival.agent.call('search', { query: 'checkout' })).toMatchObject(refusal(409, 'not_synced'));
    // A sealed value that is copied to another row does not open there.
    const sealed = (await server.rows('sync_settings')).find(({ org_id }) => org_id === acme.org.id).credential;
    await server.store.write(null, (db) => db.updateTable('sync_settings').set({ credential: sealed }).execute());
    expect((await rival.sync(api)).error).toContain('cannot be opened');
    await rival.run(rival.person.put(`${api}/settings`, { credential: TOKEN }));
    expect((await rival.agent.call('search', { query: 'checkout' })).status).toBe(200);
    expect(await server.rows('snapshots')).toHaveLength(1);

    host.hooks.answer = (request, response) => {
      const line = `ERR ${request.headers.authorization} ${TOKEN}`;
      response.writeHead(200, { 'Content-Type': 'application/x-git-upload-pack-advertisement' });
      return response.end((line.length + 4).toString(16).padStart(4, '0') + line);
    };
    expect((await acme.sync(api)).error).toContain('Basic [redacted] [redacted]');
    const refused = [
      await acme.add({ url: url.replace('//', `//me:${TOKEN}@`) }),
      await acme.add({ url: url.replace('//', `//${TOKEN}@`) }),
      await acme.add({ url, credential: { token: TOKEN } }),
      await acme.add({ url, credential: `${TOKEN}\r\nX-Other: 1` }),
      await acme.person.put(`${api}/settings`, { url: 'http://elsewhere.invalid/a/b' }),
    ];
    expect(refused.map(({ status }) => status)).toEqual([400, 400, 400, 400, 400]);
    const tables = ['repositories', 'sync_settings', 'jobs', 'audit_entries'];
    const listed = await acme.person.get(`${acme.base}/repositories`);
    const everything = JSON.stringify([await added, listed, refused, await Promise.all(tables.map(server.rows))]);
    expect(everything).not.toMatch(/token-of|secret of ours/);
    expect(listed.body.repositories).toMatchObject([{ state: 'failed', revision: headOf(root) }]);
  });

  test('a repository follows its branch, by hand, by webhook and on a schedule, until it is removed', async () => {
    const { host, server, acme } = await hosted();
    const { url, api, name, root, replace } = host.repository('team/shop', SHOP);
    const added = acme.add({ url, webhook_secret: HOOK_SECRET });
    await acme.run(added);
    const { id, webhook_path } = (await added).body;
    const settings = async () => (await acme.person.get(`${api}/settings`)).body;

    const deliver = async (payload, sign, path = webhook_path) => {
      const body = typeof payload === 'string' ? payload : JSON.stringify(payload, null, 1);
      const headers = sign(createHmac('sha256', HOOK_SECRET).update(body).digest('hex'));
      const response = await fetch(server.url + path, { method: 'POST', body, headers });
      return { status: response.status, body: await response.json() };
    };
    const github = (hex) => ({ 'X-Hub-Signature-256': `sha256=${hex}` });
    const push = { ref: 'refs/heads/main', after: 'a1', repository: { default_branch: 'main' } };
    const unsigned = [
      await deliver(push, () => ({})),
      await deliver(push, (hex) => github(hex.slice(1))),
      await deliver(push, () => ({ 'X-Gitlab-Token': `${HOOK_SECRET}!` })),
      await deliver(push, github, '/api/v1/webhooks/repo-000000000000'),
    ];
    expect(unsigned[0].status).toBe(401);
    expect(new Set(unsigned.map((each) => JSON.stringify(each))).size).toBe(1);
    for (const other of [
      { zen: 'ping' },
      { ...push, ref: 'refs/heads/x' },
      { ...push, ref: 'refs/tags/main' },
      { ...push, after: '000' },
    ])
      expect((await deliver(other, github)).body).toEqual({ run_id: null, ignored: expect.any(String) });
    replace('src/store.ts', 'trim', 'toLowerCase');
    const pushed = commit(root);
    await acme.run(deliver(push, github));
    expect((await settings()).revision).toBe(pushed);
    await acme.run(
      deliver(`payload=${encodeURIComponent(JSON.stringify(push))}`, (hex) => ({ 'X-Gitea-Signature': hex })),
    );
    await acme.run(
      deliver({ ref: push.ref, after: 'a1', project: push.repository }, () => ({ 'X-Gitlab-Token': HOOK_SECRET })),
    );
    const audited = (await server.rows('audit_entries')).filter(({ operation }) => operation === 'webhook');
    expect(new Set(audited.map((each) => `${each.outcome} ${each.org_id} ${each.repo}`))).toEqual(
      new Set(['denied  null', `ok ${acme.org.id} ${name}`]),
    );

    git(root, 'branch', 'release/1', 'HEAD~');
    expect(await acme.person.put(`${api}/settings`, { branch: '--upload-pack=x' })).toMatchObject(
      refusal(400, 'invalid_argument'),
    );
    expect((await acme.run(acme.person.put(`${api}/settings`, { branch: '1' }))).error).toBe(
      'It has no branch named 1.',
    );
    await acme.run(acme.person.put(`${api}/settings`, { branch: 'release/1' }));
    expect((await acme.agent.call('read_symbol', { symbol: 'encodeItem' })).text).toContain('trim');
    expect((await deliver(push, github)).body.run_id).toBeNull();
    await acme.run(acme.person.put(`${api}/settings`, { clear: ['branch', 'webhook_secret'] }));
    expect(await settings()).toMatchObject({ branch: null, revision: pushed, state: 'synced', last_failure: null });
    expect((await deliver(push, github)).status).toBe(401);

    const syncs = async () => (await server.rows('jobs')).filter(({ kind }) => kind === 'sync');
    const before = (await syncs()).length;
    expect(await addDueJobs(server.store)).toEqual([]);
    await server.store.write(null, (db) => db.updateTable('sync_settings').set({ next_at: '2000' }).execute());
    const due = (await Promise.all([addDueJobs(server.store), addDueJobs(server.store)])).flat();
    for (const job of due) await server.team.announce(job);
    await vi.waitUntil(async () => (await settings()).state === 'synced', { timeout: 20_000 });
    expect([(await syncs()).length, (await settings()).next_sync_at > new Date().toISOString()]).toEqual([
      before + 1,
      true,
    ]);
    expect((await acme.person.put(`${api}/settings`, { sync_every_minutes: 0 })).body).toMatchObject({
      next_sync_at: null,
      run_id: null,
    });

    const [member, rival] = [await server.user('member', acme.org, 'member'), await server.tenant('rival')];
    expect((await member.person.get(`${acme.base}/repositories`)).body).toEqual({
      repositories: [],
      total: 0,
      next_offset: null,
    });
    await rival.run(rival.add({ url }));
    for (const { agent } of [acme, rival]) await agent.call('code_annotate', { symbol: 'checkout', purpose: 'Ours' });
    const scope = scopeOf({ org_id: acme.org.id, id });
    await server.insert('test_runs', { scope, id: 'run', worktree: '', folder: '', ran_at: '', sequence: 1 });
    await server.insert('test_outcomes', { scope, run_id: 'run', test: 'a', outcome: 'passed', selection: 0 });
    const naming = async () => {
      const tables = (await server.store.read(tablesOf)).map((each) => each.name);
      const texts = await Promise.all(tables.map(async (table) => JSON.stringify(await server.rows(table))));
      return tables.filter((table, at) => table !== 'audit_entries' && texts[at].includes(id));
    };
    expect(await naming()).toEqual(expect.arrayContaining(['test_outcomes', 'grants', 'jobs', 'sync_settings']));
    expect(await acme.person.delete(`${api}?confirm=shop`)).toMatchObject(refusal(400, 'invalid_argument'));
    expect(await acme.agent.delete(`${api}?confirm=${name}`)).toMatchObject(refusal(403, 'forbidden'));
    expect((await acme.person.delete(`${api}?confirm=${name}`)).body).toEqual({ removed: name });
    expect(await naming()).toEqual([]);
    expect((await rival.agent.call('code_records')).body.total).toBe(1);
  });

  test('a sync follows no redirect, keeps its limits, and can be stopped', async () => {
    const limits = { SEXTANT_TEAM_REPO_MB: '1', SEXTANT_TEAM_REPO_FILES: '5', SEXTANT_TEAM_LEASE_SECONDS: '2' };
    const { host, server, acme } = await hosted(limits);
    const { url, api, root } = host.repository('team/shop', SHOP);
    host.hooks.answer = (request, response) =>
      request.url.startsWith('/old/') &&
      response.writeHead(301, { Location: `${url}/info/refs?service=git-upload-pack` }).end();
    expect((await acme.run(acme.add({ url: `${host.origin}/old/shop` }))).error).toContain('no redirect is followed');
    expect(host.requests).toHaveLength(1);

    writeFileSync(join(root, 'large.txt'), 'a'.repeat(1_100_000));
    commit(root);
    expect((await acme.run(acme.add({ url }))).error).toContain('Its files are over 1 MB');
    git(root, 'rm', '-q', 'large.txt');
    for (const each of 'abc') writeFileSync(join(root, each), '');
    commit(root);
    expect((await acme.sync(api)).error).toContain('more than 5 files');
    writeFileSync(join(root, 'noise'), randomBytes(1_100_000));
    commit(root);
    expect((await acme.sync(api)).error).toContain('Its history is over 1 MB');

    const connections = { open: 0 };
    host.hooks.answer = (request) => (connections.open++, request.socket.on('close', () => connections.open--));
    const stalled = acme.person.post(`${api}/sync`);
    await vi.waitUntil(() => connections.open === 1, { timeout: 20_000 });
    expect((await acme.person.delete(`${api}/sync`)).body.stopped).toBe(1);
    expect(await acme.run(stalled)).toMatchObject({ status: 'cancelled' });
    // Git's helper is ended too.
    await vi.waitUntil(() => connections.open === 0, { timeout: 20_000 });
    Object.assign(server.team.settings.sources, { maxSyncMs: 300 });
    expect((await acme.sync(api)).error).toContain('It took more than 0.3 seconds');
    Object.assign(server.team.settings.sources, { privateHosts: [] });
    expect((await acme.sync(api)).error).toContain('operator has not allowed');
    expect(await server.rows('snapshots')).toEqual([]);
  });
});
