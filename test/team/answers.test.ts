import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { sweepSnapshots } from '../../src/team/snapshots/snapshots.js';
import { committed, git } from '../hooks/support.js';
import { connect, ERAS, refusal } from '../http/support.js';
import { makeLink } from '../support/platform.js';
import { unpack } from '../support/txtar.js';
import { SHOP } from '../surfaces/built.js';
import { bearer, clientOf, inChat, onEachStore, startTeam } from './support.js';

onEachStore((newStore) => {
  async function shop(variables = {}) {
    const [server, project] = [await startTeam({ ...(await newStore()), ...variables }), committed(SHOP)];
    const org = await server.organisation('acme');
    const owner = await server.user('owner', org, 'owner');
    const repo = await server.folder(org, 'shop', project.root, owner);
    const rows = (table) => server.store.read((db) => db.selectFrom(table).selectAll().execute());
    return { server, project, org, owner, repo, rows };
  }

  test('a repository answers for the revision that it last synced, with its history and no path of the server', async () => {
    const { server, project, owner, repo, rows } = await shop();
    expect(await owner.agent.call('search', { query: 'checkout' })).toMatchObject(refusal(409, 'not_synced'));
    makeLink(unpack('-- secret.ts --\nexport const outside = 1;'), join(project.root, 'link'));
    git(project.root, 'add', '-A');
    git(project.root, 'commit', '-qm', 'Link');
    expect(await server.sync(repo)).toMatchObject({ status: 'done' });
    const head = git(project.root, 'rev-parse', 'HEAD').toString().trim();
    expect((await owner.agent.call('find_references', { symbol: 'encodeItem' })).body).toMatchObject({
      revision: head,
      totals: { references: 1 },
    });
    expect((await owner.agent.call('read_file_by_lines', { file_path: 'link/secret.ts' })).status).toBe(404);
    expect(await owner.agent.call('grep', { pattern: 'x', path: project.root })).toMatchObject(
      refusal(403, 'access_denied'),
    );
    for (const tool of ['repo_status', 'repo_list', 'repo_overview', 'glob'])
      expect((await owner.agent.call(tool)).text).not.toMatch(/sextant-t|"error"/);

    project.replace('src/store.ts', 'item.trim()', 'item.toLowerCase()');
    for (const tool of ['get_pr_context', 'verify_plan'])
      expect((await owner.agent.call(tool)).body.states).toContain('unavailable');
    expect((await owner.agent.call('get_pr_context', { diff: String(git(project.root, 'diff')) })).text).toContain(
      'encodeItem',
    );
    const source = async () => (await owner.agent.call('read_symbol', { symbol: 'encodeItem' })).text;
    expect(await source()).toContain('trim');
    await server.sync(repo);
    expect(await source()).toContain('toLowerCase');
    expect((await owner.agent.call('get_pr_context', { base: head })).text).toContain('encodeItem');
    expect((await owner.agent.call('file_history', { file: 'src/store.ts' })).text).toContain('All');
    await server.sync(repo);
    expect(await rows('snapshots')).toHaveLength(2);
    await sweepSnapshots(server.store, -1000);
    expect(await rows('snapshots')).toHaveLength(1);
    expect((await rows('blobs')).length).toBe((await rows('snapshot_blobs')).length);
  });

  test('organisations with the same code share its snapshot, and no record; the cache keeps its bound', async () => {
    const { server, project, org, owner, repo, rows } = await shop({ SEXTANT_TEAM_CACHE_MB: '1' });
    const other = await server.organisation('rival');
    const rival = await server.user('rival', other, 'owner');
    await server.sync(repo);
    await server.sync(await server.folder(other, 'shop', project.root, rival));
    expect(await rows('snapshots')).toHaveLength(1);
    expect((await owner.agent.call('code_annotate', { symbol: 'checkout', purpose: 'Ours' })).status).toBe(200);
    const totals = await Promise.all(
      [owner, rival].map(async ({ agent }) => (await agent.call('code_records')).body.total),
    );
    expect(totals).toEqual([1, 0]);

    const plain = unpack(
      '-- a.py --\ndef only(): pass\n-- .gitignore --\nnode_modules\n-- node_modules/x/index.js --\nx()',
      { useGit: false },
    );
    writeFileSync(join(plain, 'large.txt'), 'words\n'.repeat(200_000));
    await server.sync(await server.folder(org, 'plain', plain, owner));
    expect((await owner.agent.call('glob', { repo: 'plain' })).text).toMatch(/^(?!.*node_modules).*a\.py/);
    await vi.waitUntil(() => readdirSync(server.team.graphs.cache.folder).length === 1);
    expect((await owner.agent.call('search_all_repos', { query: 'only' })).text).toContain('a.py');
    expect(await owner.agent.call('search', { query: 'x' })).toMatchObject(refusal(400, 'missing_argument'));
    expect(existsSync(join(plain, '.git'))).toBe(false);
  });

  test.each(ERAS)(
    'a withdrawn grant, a closed session and a revoked key each hold on an open connection: %s',
    async (era) => {
      const { server, org, repo } = await shop();
      await server.sync(repo);
      const guest = await server.user('guest', org, 'guest');
      await server.insert('team_members', { org_id: org.id, team_id: 'team-1', user_id: guest.id });
      await server.grant(repo, 'team-1', 'WRITE', 'team');
      const agent = clientOf(server.url, bearer(guest.key));
      const register = (session_id: string) => agent.post('/api/v1/execution/sessions', { session_id });
      const first = await register('chat:1');
      expect([first.status, (await register('chat:1')).body]).toEqual([201, first.body]);
      expect((await register('two words')).status).toBe(400);
      const { client, call } = await connect(`${server.url}/mcp?toolsets=all`, era, {
        ...bearer(guest.key),
        ...inChat('chat:1'),
      });
      expect(client.getInstructions()).toMatch(/^(?=.{0,512}\n)(?=[^]{0,2048}$).*without your edits/);
      const names = (await client.listTools()).tools.map(({ name }) => name);
      expect(names.filter((name) => /^(?:grep|diagnostics|ast_grep_replace)$/.test(name))).toEqual(['grep']);
      const ask = () => call('search', { query: 'checkout', repo: 'shop' });
      expect(await ask()).toMatch(/^revision \w{12}\n.*checkout/s);
      await server.grant(repo, guest.id, 'NONE');
      expect(await ask()).toContain('No repository is named "shop"');
      expect((await agent.delete('/api/v1/execution/sessions/chat:1')).status).toBe(200);
      expect(await ask()).toContain('has been closed');
      expect(await register('chat:1')).toMatchObject(refusal(409, 'session_taken'));
      await server.store.change((db) => db.updateTable('api_keys').set({ revoked_at: 'now' }).execute());
      await expect(ask()).rejects.toThrow(/revoked|401|nauthorized/);
    },
  );

  test('each request has one entry, without secrets, content or results, and none is answered without it', async () => {
    const { server, owner, repo, rows } = await shop();
    await server.sync(repo);
    await owner.agent.call('search', { query: 'checkout password=hunter22 123-45-6789' });
    await owner.agent.call('find_similar_code', { code: 'store.save(order)' });
    await owner.agent.call('search', { query: 'x', repo: 'nowhere' });
    await owner.agent.call('code_annotate', { symbol: 'checkout', purpose: 'p'.repeat(900) });
    await owner.agent.post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'hotspots' } });
    await owner.agent.post('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' });
    await owner.agent.with(inChat('forged')).call('search', { query: 'x' });
    const entries = (await rows('audit_entries')).sort((a, b) => (a.id < b.id ? -1 : 1));
    expect(entries.map(({ operation, outcome, repo: name }) => `${operation} ${outcome} ${name}`)).toEqual([
      'search ok shop',
      'find_similar_code ok null',
      'search denied null',
      'code_annotate ok shop',
      'hotspots failed null',
      'mcp ok null',
      'search denied null',
    ]);
    expect(entries[0]).toMatchObject({
      user_id: owner.id,
      key_id: owner.keyId,
      session_id: owner.chat,
      client: 'node',
    });
    expect(entries[0].bytes).toBeGreaterThan(50);
    expect(JSON.stringify(entries)).not.toMatch(/hunter22|6789|store\.save|checkout\.ts|p{300}|forged/);

    await server.store.write(null, (db) => db.schema.alterTable('audit_entries').renameTo('aside').execute());
    expect(await owner.agent.call('read_symbol', { symbol: 'checkout' })).toMatchObject(
      refusal(503, 'audit_unavailable'),
    );
    expect(await owner.agent.call('code_annotate', { symbol: 'checkout', purpose: 'p' })).toMatchObject(
      refusal(503, 'audit_unavailable'),
    );
    expect(await rows('code_records')).toHaveLength(1);
  });
});
