import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serverUrlOf } from '../../../src/surfaces/remote/connection.js';
import { committed } from '../../hooks/support.js';
import { ERAS } from '../../http/support.js';
import { temporaryFolder } from '../../support/txtar.js';
import { onEachStore } from '../support.js';
import { commitAll, connectOverStdio, run, teamWith, userEnv } from './support.js';

onEachStore((newStore, era) => {
  test(`the bridge registers its chat, aims calls at the checkout, and passes on refusals: ${era}`, async () => {
    const { server, project, org, owner, audit } = await teamWith(await newStore());
    await server.sync(await server.folder(org, 'other', committed('-- a.py --\ndef only(): pass').root, owner));
    const env = userEnv({ SEXTANT_API_TOKEN: owner.key, CLAUDE_CODE_SESSION_ID: 'chat-1' });
    const args = ['mcp', 'bridge', '--server', server.url, '--toolsets', 'repos'];
    const { client, call } = await connectOverStdio(project.root, args, env, era);
    const names = (await client.listTools()).tools.map(({ name }) => name);
    expect([names.includes('repo_list'), names.includes('grep')]).toEqual([true, false]);
    expect((await client.getPrompt({ name: 'reuse-first', arguments: { task: 'café' } })).messages).toHaveLength(1);

    project.replace('src/store.ts', 'encodeItem(item);', '');
    const [own, other, byFolder, all, unknown] = await Promise.all([
      call('find_references', { symbol: 'encodeItem' }),
      call('search', { query: 'only', repo: 'other' }),
      call('search', { query: 'checkout', repo: project.root }),
      call('repo_list'),
      call('søk'),
    ]);
    expect(own).toMatchObject({ text: expect.stringMatching(/^revision .*encodeItem\(item\)/s), source: undefined });
    expect([other.text, byFolder.text]).toEqual([
      expect.stringContaining('a.py'),
      expect.stringContaining('checkout.ts'),
    ]);
    expect(all.text).toMatch(/acme\/shop.*other/s);
    expect(unknown.text).toContain('Unknown tool "søk"');
    const entries = await audit();
    expect(new Set(entries.map((each) => each.client))).toEqual(new Set(['some-agent']));
    expect(entries.find(({ operation }) => operation === 'find_references')).toMatchObject({
      session_id: 'chat-1',
      repo: 'acme/shop',
    });

    await server.store.change((db) => db.updateTable('api_keys').set({ revoked_at: 'now' }).execute());
    await expect(call('repo_list')).rejects.toMatchObject({
      message: expect.stringContaining('revoked'),
      data: { code: 'unauthorized' },
    });
  });

  test(`the working tree answers only while it differs, and with no record: ${era}`, async () => {
    const { server, project, owner, repo, audit } = await teamWith(await newStore());
    const [scratch, own] = [temporaryFolder(), { SEXTANT_API_TOKEN: owner.key, SEXTANT_SESSION_ID: 'chat-1' }];
    const env = userEnv({ ...own, SEXTANT_BRIDGE_WORKTREE: 'true', TMPDIR: scratch, TEMP: scratch });
    const note = JSON.stringify({ symbol: 'checkout', purpose: 'Only mine' });
    await run(project.root, ['call', 'code_annotate', note], env);
    expect((await run(project.root, ['call', 'get_symbol_context', '{"symbol":"checkout"}'], env)).stdout).toContain(
      'symbol_id sym-',
    );
    const open = () => connectOverStdio(project.root, ['mcp', 'bridge', '--server', server.url], env, era);
    const { client, call } = await open();
    expect((await call('search', { query: 'checkout' })).source).toBeUndefined();

    project.replace('src/store.ts', 'export function', 'export function brandNew() {}\nexport function');
    const noted = {
      source: 'worktree',
      text: expect.stringMatching(/^note: from your working tree[^\n]*\n(?!note: from).*brandNew/s),
    };
    for (const args of [{}, { repo: 'acme/shop' }, { repo: '.' }])
      expect(await call('search', { query: 'brandNew', ...args })).toMatchObject(noted);
    expect(await call('get_pr_context')).toMatchObject(noted);
    expect(await call('get_symbol_context', { symbol: 'brandNewer' })).toMatchObject({ ...noted, isError: true });
    expect((await call('get_symbol_context', { symbol: 'checkout' })).text).not.toContain('sym-');
    expect(await call('read_symbol', { symbol: 'brandNew' })).toMatchObject({ isError: true, source: undefined });
    expect((await call('search', { query: 'x', repo: 'elsewhere' })).text).toContain('No repository is named');
    commitAll(project.root);
    expect(await call('search', { query: 'brandNew' })).toMatchObject(noted);
    expect((await audit()).filter(({ operation }) => operation === 'search')).toHaveLength(2);
    await client.close();
    await vi.waitUntil(() => !readdirSync(scratch).some((name) => name.startsWith('sextant-bridge')), 5000);

    await server.sync(repo);
    const synced = await (await open()).call('search', { query: 'brandNew' });
    expect(synced).toMatchObject({ source: undefined, text: expect.stringContaining('brandNew') });
  });

  test(`stdio on the team's store checks and audits every request: ${era}`, async () => {
    const { server, project, owner, audit } = await teamWith(await newStore());
    const chat = { SEXTANT_SESSION_ID: owner.chat, SEXTANT_PARENT_SESSION_ID: owner.chat };
    const env = userEnv({ ...server.env, ...chat, SEXTANT_API_TOKEN: owner.key });
    const open = (extra = {}) => connectOverStdio(temporaryFolder(), ['mcp', '--team'], { ...env, ...extra }, era);
    const { client, call } = await open();
    await client.listTools();
    expect((await call('search', { query: 'checkout' })).text).toMatch(/^revision .*checkout\.ts/s);
    expect((await audit()).slice(-2)).toMatchObject([
      { operation: 'mcp', client: 'some-agent', arguments: '{"method":"tools/list"}' },
      { operation: 'search', client: 'some-agent', session_id: owner.chat, outcome: 'ok' },
    ]);
    expect(await (await open({ SEXTANT_PARENT_SESSION_ID: '' })).call('repo_status')).toMatchObject({
      isError: true,
      text: expect.stringContaining('SEXTANT_PARENT_SESSION_ID'),
    });
    await owner.agent.delete(`/api/v1/execution/sessions/${owner.chat}`);
    expect((await call('repo_status')).text).toContain('has been closed');
    await server.store.change((db) => db.updateTable('api_keys').set({ revoked_at: 'now' }).execute());
    await expect(client.listPrompts()).rejects.toThrow('revoked');
    expect((await audit()).at(-1)).toMatchObject({ operation: 'mcp', outcome: 'denied' });

    const before = (await audit()).length;
    const local = await connectOverStdio(project.root, ['mcp'], env, era);
    expect((await local.call('search', { query: 'checkout' })).text).toMatch(/^(?!revision).*checkout\.ts/s);
    expect(await audit()).toHaveLength(before);
  });
});

test.each(ERAS)('progress, cancellation and broken replies reach the client, call by call: %s', async (era) => {
  const { server, owner } = await teamWith({});
  let [isAway, hasEnded] = [false, false];
  // It stands in front of the real server, and makes up the answers to three tools.
  const serve = async (request, response) => {
    const body = await text(request);
    const { params } = JSON.parse(body);
    if (isAway) return void response.writeHead(502).end('<html>Bad gateway</html>');
    if (params?.name !== 'slow' && params?.name !== 'cut') {
      const { host: _host, connection: _connection, ...headers } = request.headers;
      const real = await fetch(server.url + request.url, { method: 'POST', headers, body });
      const type = real.headers.get('content-type') ?? 'text/plain';
      return void response.writeHead(real.status, { 'content-type': type }).end(await real.text());
    }
    const { _meta: meta } = params;
    const progress = {
      jsonrpc: '2.0',
      method: 'notifications/progress',
      params: { progressToken: meta?.progressToken, progress: 1 },
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (params.name === 'cut') return void response.end(': nothing\n\ndata: {"jsonrpc"');
    response.on('close', () => (hasEnded = true)).write(`event: message\r\ndata: ${JSON.stringify(progress)}\r\n\r\n`);
  };
  const proxy = createServer((request, response) => void serve(request, response)).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const env = userEnv({ SEXTANT_API_TOKEN: owner.key, SEXTANT_SESSION_ID: 'chat-1', SEXTANT_SERVER_URL: url });
  const { call } = await connectOverStdio(temporaryFolder(), ['mcp', 'bridge'], env, era);

  const [controller, onprogress] = [new AbortController(), vi.fn<() => void>()];
  const slow = call('slow', {}, { signal: controller.signal, onprogress });
  await vi.waitUntil(() => onprogress.mock.calls.length > 0, 10_000);
  expect((await call('search', { query: 'checkout' })).text).toContain('checkout.ts');
  expect(hasEnded).toBe(false);
  controller.abort(new Error('enough'));
  await expect(slow).rejects.toThrow('enough');
  await vi.waitUntil(() => hasEnded, 10_000);
  await expect(call('cut')).rejects.toThrow('no whole MCP reply');
  isAway = true;
  await expect(call('repo_status')).rejects.toThrow('status 502');
  isAway = false;
  expect((await call('repo_status')).isError).toBeUndefined();
});

test('no server starts without what it needs', async () => {
  const [key, chat] = [{ SEXTANT_API_TOKEN: 'sxk_1' }, { SEXTANT_SESSION_ID: 'chat-1' }];
  // Each is refused before its first message, and stdin brings none.
  const bridge = ['mcp', 'bridge', '--server', 'http://127.0.0.1:1'];
  const cases = [
    [bridge, key, 'CLAUDE_CODE_SESSION_ID'],
    [bridge, { ...key, SEXTANT_SESSION_ID: 'two words' }, 'A session id is'],
    [bridge, chat, 'There is no key'],
    [[...bridge, '--typed'], { ...key, ...chat }, '--typed has no meaning'],
    [['serve', 'ensure', '--team', '--port', '0'], {}, 'does not manage a team server'],
    [['mcp', '--team'], { ...chat, SEXTANT_API_TOKEN: 'sxl_1' }, 'needs a personal key'],
    [['mcp', '--team'], { ...key, ...chat }, "no team's store"],
  ] as const;
  for (const [args, env, words] of cases)
    expect(await run(temporaryFolder(), [...args], userEnv(env))).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(words),
    });
});

test('plain HTTP is for this machine only', () => {
  for (const host of [
    'team.example.com',
    '10.0.0.1',
    '127.0.0.1.example.com',
    'localhost.example.com',
    '[2001:db8::1]',
  ])
    expect(() => serverUrlOf(`http://${host}/mcp`)).toThrow('use https');
  expect(['http://localhost:1/mcp/', 'http://[::1]:1', 'https://team.example.com/x/'].map(serverUrlOf)).toEqual([
    'http://localhost:1',
    'http://[::1]:1',
    'https://team.example.com/x',
  ]);
});
