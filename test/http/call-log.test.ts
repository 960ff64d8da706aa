import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startUi } from '../../src/surfaces/http/dashboard/run.js';
import { keptMode, modeOf } from '../support/platform.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { CLI, scratchEnv } from '../surfaces/built.js';
import { clientOf, connect, refusal, serve } from './support.js';

const SHOP = '-- cart.ts --\nexport function checkout() {\n  return "only in the answer";\n}\n';
const DAY_MS = 86_400_000;
let folder: string;

beforeEach(() => {
  vi.stubEnv('SEXTANT_DATA_DIR', temporaryFolder());
  folder = join(process.env.SEXTANT_DATA_DIR!, 'calls');
});

const inChat = (id: string) => ({ 'x-sextant-session': id });
const dayOf = (daysAgo: number) => new Date(Date.now() - daysAgo * DAY_MS).toISOString().slice(0, 10);
const logText = () =>
  readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('');

async function sessionsAt({ get }: ReturnType<typeof clientOf>, headers = {}) {
  const { sessions } = (await get('/api/v1/agent-sessions', headers)).body;
  return sessions.map(({ session_id }: { session_id: string }) => session_id).sort();
}

test('calls over HTTP and MCP are logged without secrets or answers, and those of the dashboard are not', async () => {
  const root = unpack(SHOP);
  const server = await serve({ root });
  const { call } = await connect(`${server.url}/mcp`, '2026-07-28', inChat('chat-1'));
  const answer = await call('read_symbol', { symbol: 'checkout' });
  expect(answer).toContain('only in the answer');
  const token = ['ghp', 'Zq8Lm3Xv7Rt1Kp9Wd4Hn6Bc2Fy5Gs0JuAeTo'].join('_');
  await call('read_symbol', { symbol: `nothing ${token}` });
  await call('architecture_search');
  await server.post('/tools/search', { query: 'checkout' }, { 'user-agent': 'curl/8' });
  await server.post('/tools/search', { query: 'checkout' }, { 'x-sextant-client': 'dashboard' });

  expect(await sessionsAt(server)).toEqual(['chat-1', `http:${dayOf(0)}:curl-8`]);
  expect((await server.get('/api/v1/agent-sessions/chat-1')).body).toMatchObject({
    session: { calls: 3, failures: 2, clients: [{ name: 'test' }], repositories: [{ name: root, calls: 3 }] },
    calls: [
      { operation: 'read_symbol', outcome: 'ok', bytes: Buffer.byteLength(answer), arguments: { symbol: 'checkout' } },
      { operation: 'read_symbol', outcome: 'failed', error_code: 'unknown_symbol' },
      { operation: 'architecture_search', outcome: 'failed', error_code: 'unknown_tool' },
    ],
  });
  const first = (await server.get('/api/v1/agent-sessions/chat-1?limit=2')).body;
  const rest = (await server.get(`/api/v1/agent-sessions/chat-1?cursor=${first.next_cursor}`)).body;
  expect(rest).toMatchObject({ calls: [{ operation: 'architecture_search' }], next_cursor: null });
  expect((await server.get('/api/v1/statistics?tool=read_symbol')).body).toMatchObject({
    is_complete: true,
    totals: { calls: 2, failures: 1, tokens: Math.ceil(Buffer.byteLength(answer) / 4) },
    by_day: [{ day: dayOf(0), calls: 2 }],
  });
  expect((await server.get('/api/v1/statistics?days=31')).body.is_complete).toBe(false);
  expect(await server.get('/api/v1/agent-sessions/other')).toMatchObject(refusal(404, 'unknown_session'));
  expect(await server.get('/api/v1/statistics?days=soon')).toMatchObject(refusal(400, 'invalid_argument'));
  expect(logText()).not.toMatch(new RegExp(`only in the answer|${token}`));
  const modes = [folder, join(folder, readdirSync(folder)[0])].map(modeOf);
  expect(modes).toEqual([0o700, 0o600].map(keptMode));
});

test('each connection over stdio is a session, and processes that write at once lose nothing', async () => {
  const root = unpack(SHOP);
  const env = scratchEnv({ SEXTANT_DATA_DIR: process.env.SEXTANT_DATA_DIR!, CLAUDE_CODE_SESSION_ID: '' });
  const chat = async (args: string[]) => {
    const client = new Client({ name: args[0], version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, ...args], cwd: root, env }));
    await Promise.all(
      Array.from({ length: 120 }, () => client.callTool({ name: 'search', arguments: { query: 'a' } })),
    );
    await client.close();
  };
  await Promise.all([chat(['mcp']), chat(['--stdio'])]);
  const { sessions } = (await (await serve({ root })).get('/api/v1/agent-sessions')).body;
  expect(sessions).toMatchObject([{ calls: 120 }, { calls: 120 }]);
  expect(sessions.map(({ clients }: { clients: { name: string }[] }) => clients[0].name).sort()).toEqual([
    '--stdio',
    'mcp',
  ]);
});

test("only the user's own dashboard sees calls about other repositories", async () => {
  const [root, other] = [unpack(SHOP), unpack(SHOP)];
  const both = await serve({ root, allowedWorkspaceRoot: [other] });
  await both.post('/tools/search', { query: 'checkout' }, inChat('own'));
  await both.post('/tools/search', { query: 'checkout', repo: other }, inChat('named'));
  await both.post('/tools/search', { wrong: 'checkout', repo: other }, inChat('refused'));
  await both.post('/tools/grep', { pattern: 'checkout', path: other }, inChat('path'));
  await both.post('/tools/search_all_repos', { query: 'checkout' }, inChat('several'));
  const all = ['named', 'own', 'path', 'refused', 'several'];
  expect(await sessionsAt(both)).toEqual(all);

  const limited = await serve({ root, repos: ['.'] });
  expect(await sessionsAt(limited)).toEqual(['own']);
  expect((await limited.get('/api/v1/statistics')).body).toMatchObject({ is_limited: true, totals: { calls: 1 } });
  expect((await limited.get('/api/v1/agent-sessions/named')).status).toBe(404);

  const shared = await serve({ root, allowedHost: ['sextant.test'] });
  const [digest, ...others] = await sessionsAt(shared);
  expect([digest, others]).toEqual([expect.stringMatching(/^[\da-f]{24}$/), []]);
  expect((await shared.get(`/api/v1/agent-sessions/${digest}`)).body.calls).toMatchObject([{ session_id: digest }]);

  const ui = await startUi({ root, port: 0 });
  onTestFinished(() => ui.close());
  expect(await sessionsAt(clientOf(ui.url), { 'x-api-key': 'a guess' })).toEqual(['own']);
  expect(await sessionsAt(clientOf(ui.url), { 'x-api-key': ui.link.split('#key=')[1] })).toEqual(all);
});

test('the log is bounded in days and bytes, and outlives a torn line and its own deletion', async () => {
  mkdirSync(folder);
  const full = ' '.repeat(512 * 1024);
  writeFileSync(join(folder, `${dayOf(30)}.000001.jsonl`), '');
  const server = await serve({ root: unpack(SHOP) });
  const calledIn = async (chat: string) => {
    await server.post('/tools/repo_list', {}, inChat(chat));
    return sessionsAt(server);
  };
  await calledIn('a');
  const today = join(folder, `${dayOf(0)}.000001.jsonl`);
  expect(readdirSync(folder)).toEqual([`${dayOf(0)}.000001.jsonl`]);
  appendFileSync(today, '\n{"id":"tor');
  expect(await calledIn('b')).toEqual(['a', 'b']);

  for (let at = 10; at < 50; at++) writeFileSync(join(folder, `${dayOf(1)}.0000${at}.jsonl`), full);
  appendFileSync(today, full);
  await calledIn('c');
  expect(await calledIn('d')).toEqual(['a', 'b', 'c', 'd']);
  expect(readdirSync(folder).at(-1)).toBe(`${dayOf(0)}.000002.jsonl`);
  expect(logText().length).toBeLessThan(16 * 1024 * 1024);
  expect((await server.get('/api/v1/statistics')).body).toMatchObject({
    is_complete: false,
    since: `${dayOf(1)}T00:00:00.000Z`,
  });

  rmSync(folder, { recursive: true });
  expect(await calledIn('e')).toEqual(['e']);
});

test('the setting and the variable switch it off, and a log that cannot be written fails no call', async () => {
  const server = await serve({ root: unpack(SHOP) });
  const isRecording = async () => {
    expect((await server.post('/tools/repo_list', {})).status).toBe(200);
    return (await server.get('/api/v1/statistics')).body.is_recording;
  };
  vi.stubEnv('SEXTANT_CALL_LOG', 'false');
  expect(await isRecording()).toBe(false);
  vi.stubEnv('SEXTANT_CALL_LOG', '');
  const settings = join(process.env.SEXTANT_CONFIG_DIR!, 'settings.json');
  writeFileSync(settings, '{ "call_log": false }');
  expect(await isRecording()).toBe(false);
  expect(existsSync(folder)).toBe(false);

  rmSync(settings);
  writeFileSync(folder, 'in the way');
  const complaints = vi.spyOn(console, 'error').mockImplementation(() => {});
  await isRecording();
  await isRecording();
  expect(complaints.mock.calls.filter(([text]) => String(text).includes('calls are not logged'))).toHaveLength(1);
});
