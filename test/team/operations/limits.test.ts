import { expect, test } from 'vitest';
import { httpSettingsOf } from '../../../src/surfaces/http/settings.js';
import { costOf } from '../../../src/team/operations/cost.js';
import { described } from '../../../src/team/operations/log.js';
import { teamSettingsOf } from '../../../src/team/settings.js';
import { refusal, send } from '../../http/support.js';
import { bearer, onEachStore, startTeam } from '../support.js';

const ping = (id: number) => ({ jsonrpc: '2.0', id, method: 'ping' });

onEachStore((newStore) => {
  test('a key is limited by its calls, and a stranger by address before the audit log', async () => {
    const limits = { SEXTANT_RATE_LIMIT: '5', SEXTANT_ANONYMOUS_RATE_LIMIT: '2', SEXTANT_TRUSTED_PROXIES: '127.0.0.1' };
    const server = await startTeam({
      ...(await newStore()),
      ...limits,
      SEXTANT_PUBLIC_URL: 'https://code.example.test/',
    });
    const org = await server.organisation('acme');
    const [busy, calm] = [await server.user('busy', org, 'member'), await server.user('calm', org, 'member')];
    const denied = async () => {
      const rows = await server.store.read((db) => db.selectFrom('audit_entries').selectAll().orderBy('id').execute());
      return rows.flatMap(({ outcome, error_code }) => (outcome === 'denied' ? error_code : []));
    };

    expect((await busy.agent.post('/mcp', [1, 2, 3, 4].map(ping))).status).toBe(200);
    expect((await busy.agent.call('repo_list')).status).toBe(200);
    const refused = await busy.agent.call('repo_list');
    expect(refused).toMatchObject(refusal(429, 'rate_limited'));
    expect(Number(refused.headers.get('retry-after'))).toSatisfy((seconds) => seconds >= 1 && seconds <= 60);
    expect((await calm.person.post('/mcp', [1, 2, 3, 4, 5, 6].map(ping))).status).toBe(429);
    expect(await denied()).toEqual(['rate_limited', 'rate_limited']);

    const statuses = [];
    for (const token of ['a', 'b', 'c', 'd'])
      statuses.push((await server.anyone.with(bearer(token)).call('repo_list')).status);
    statuses.push((await server.anyone.with({ 'x-forwarded-for': '192.0.2.7' }).call('repo_list')).status);
    statuses.push((await calm.agent.call('repo_list')).status, (await server.anyone.get('/ready')).status);
    expect(statuses).toEqual([401, 401, 429, 429, 401, 200, 200]);
    expect((await denied()).slice(2)).toEqual(Array(3).fill('unauthorized'));

    const proxied = (origin: string) => send(server.url, '/health', { host: 'code.example.test', origin });
    expect((await proxied('https://code.example.test')).status).toBe(200);
    expect((await proxied('https://other.example.test')).status).toBe(403);
    expect((await calm.agent.get('/metrics')).status).toBe(404);
  });
});

test.each([
  ['SEXTANT_LOG_LEVEL', 'loud'],
  ['SEXTANT_METRICS_PORT', '70000'],
  ['SEXTANT_RATE_LIMIT', '-1'],
  ['SEXTANT_LLM_RATES', 'input=cheap'],
  ['SEXTANT_LLM_RATES', 'prompt=1'],
  ['SEXTANT_PUBLIC_URL', 'code.example.test'],
  ['SEXTANT_PUBLIC_URL', 'https://example.test/sextant'],
])('%s=%s is refused by name', (name, value) => {
  const env = { [name]: value };
  expect(() => [teamSettingsOf(env), httpSettingsOf({ team: true }, env)]).toThrow(name);
});

test('metrics for other machines need a token', async () => {
  await expect(startTeam({ SEXTANT_METRICS_PORT: '0', SEXTANT_METRICS_HOST: '0.0.0.0' })).rejects.toThrow(
    'SEXTANT_METRICS_TOKEN',
  );
});

test('a cost is known only when all that was used has a count and a rate', () => {
  const usage = { input: 1_000_000, output: 500_000, cacheRead: 400_000, cacheWrite: null };
  const rates = { input: 10, output: 20, cache_read: 1 };
  expect(costOf(usage, rates)).toBe(16.4);
  expect(costOf({ ...usage, cacheRead: null }, { input: 10, output: 20 })).toBe(20);
  expect([
    costOf(usage, { input: 10, output: 20 }),
    costOf(usage, { ...rates, cache_write: 1 }),
    costOf({ ...usage, output: null }, rates),
    costOf({ ...usage, cacheRead: null }, rates),
  ]).toEqual(Array(4).fill(undefined));
});

test('a logged error has its stack and causes, and neither a password nor the values of a query', () => {
  const cause = Object.assign(new Error('postgres://app:hunter2secret@db/app is down'), {
    detail: 'Key (email)=(a@b)',
  });
  const logged = described(new Error('It failed.', { cause }));
  expect(logged).toMatchObject({ stack: expect.stringContaining('limits.test'), cause: { type: 'Error' } });
  expect(JSON.stringify(logged)).not.toMatch(/hunter2|email/);
});
