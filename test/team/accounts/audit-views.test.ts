import { expect, test } from 'vitest';
import { firstIdAt, newest } from '../../../src/team/audit/calls.js';
import { auditedCalls, newestEntries } from '../../../src/team/audit/entries.js';
import { onEachStore } from '../support.js';
import { codeOf, useServer } from './support.js';

const DAY_MS = 86_400_000;

onEachStore((newStore) => {
  const world = useServer(newStore);

  async function withCalls() {
    const [own, rival] = [await world(), await world()];
    const member = await own.user('member', 'member');
    const noon = (Math.floor(Date.now() / DAY_MS) - 0.5) * DAY_MS;
    const calls = [
      [30, member, 'long-ago', 'search', 'ok'],
      [1, member, 'first', 'search', 'ok'],
      [1, own.owner, 'second', 'grep', 'denied'],
      [0, member, 'first', 'search', 'failed'],
      [0, member, 'first', 'read_symbol', 'ok'],
      [0, own.owner, 'dashboard:login-1', 'search', 'ok'],
      [0, rival.owner, 'theirs', 'search', 'ok'],
    ];
    const rows = calls.map(([daysBefore, user, session_id, operation, outcome], n) => {
      const ms = noon - daysBefore * DAY_MS + n;
      const org_id = (user === rival.owner ? rival : own).org.id;
      const same = { client: 'editor', kind: 'tool', repo: 'shop', duration_ms: 5, bytes: 400 };
      return {
        ...same,
        org_id,
        id: `${firstIdAt(ms)}0`,
        at: new Date(ms).toISOString(),
        user_id: user.id,
        session_id,
        operation,
        outcome,
        arguments: `{"n":${n}}`,
      };
    });
    await own.server.insert('audit_entries', rows);
    return { ...own, member, rival, rows };
  }

  test('the log is paged and filtered, within the organisation', async () => {
    const { path, owner, member, rival, rows } = await withCalls();
    const found = async (query: string) => {
      const numbers = [];
      for (let cursor = ''; cursor !== null;) {
        const { body } = await owner.person.get(`${path}/audit?kind=tool&limit=2&cursor=${cursor}&${query}`);
        numbers.push(...body.entries.map((entry) => entry.arguments.n));
        cursor = body.next_cursor;
      }
      return numbers;
    };
    expect(await found('')).toEqual([5, 4, 3, 2, 1, 0]);
    expect(await found(`user=${member.email}&operation=search`)).toEqual([3, 1, 0]);
    expect(await found('session=first&outcome=ok')).toEqual([4, 1]);
    expect(await found(`since=${rows[1].at}&until=${rows[3].at}`)).toEqual([2, 1]);
    for (const user of [rival.owner.email, 'nobody@example.test']) expect(await found(`user=${user}`)).toEqual([]);
    expect(codeOf(await owner.person.get(`${path}/audit?since=yesterday`))).toBe('400 invalid_argument');
  });

  test('a rare filter reads a bounded stretch for each page, and misses nothing', async () => {
    const { server, org, rows } = await withCalls();
    const pages = [];
    await server.store.read(async (db) => {
      const calls = auditedCalls(db, { org_id: org.id });
      for (let cursor; cursor !== null;) {
        const page = await newestEntries(calls, { outcome: 'denied' }, { cursor, limit: 10 }, 2);
        pages.push(page.items.map(({ id }) => id));
        cursor = page.next_cursor;
      }
      expect([(await newest(calls, 5)).cutAt?.id, (await newest(calls, 6)).cutAt]).toEqual([rows[1].id, undefined]);
    });
    expect(pages).toEqual([[], [rows[2].id], []]);
  });

  test("members see their own sessions, and managers everyone's", async () => {
    const { path, owner, member, rows } = await withCalls();
    const list = async (user, query = '') => (await user.person.get(`${path}/agent-sessions?${query}`)).body;
    const ids = async (user, query = '') => (await list(user, query)).sessions.map(({ session_id }) => session_id);
    expect((await list(member)).sessions).toEqual([
      {
        session_id: 'first',
        user_id: member.id,
        email: member.email,
        first_at: rows[1].at,
        last_at: rows[4].at,
        calls: 3,
        failures: 1,
        bytes: 1200,
        tokens: 300,
        duration_ms: 15,
        clients: [{ name: 'editor', calls: 3 }],
        tools: [
          { name: 'search', calls: 2 },
          { name: 'read_symbol', calls: 1 },
        ],
        repositories: [{ name: 'shop', calls: 3 }],
      },
    ]);
    expect(await ids(member, `user=${owner.id}`)).toEqual([]);
    expect(await ids(owner, 'days=60&include_dashboard=true')).toEqual([
      'dashboard:login-1',
      'first',
      'second',
      'long-ago',
    ]);
    expect(await ids(owner, `cursor=${(await list(owner, 'limit=1')).next_cursor}`)).toEqual(['second']);

    const one = (user, id: string) => user.person.get(`${path}/agent-sessions/${id}`);
    const { body } = await one(owner, 'first?limit=2');
    expect(body).toMatchObject({ session: { calls: 3 }, calls: [{ arguments: { n: 1 } }, { arguments: { n: 3 } }] });
    expect((await one(member, `first?cursor=${body.next_cursor}`)).body).toMatchObject({
      calls: [{ arguments: { n: 4 } }],
      next_cursor: null,
    });
    const { text } = await one(member, 'none-such');
    for (const refused of [await one(member, 'second'), await one(owner, 'theirs')])
      expect(refused).toMatchObject({ status: 404, text });
  });

  test('statistics add up by tool and by day, and count a real call', async () => {
    const { path, owner, member, rows } = await withCalls();
    expect((await owner.person.get(`${path}/statistics`)).body).toMatchObject({
      is_complete: true,
      totals: { calls: 4, failures: 2, tokens: 400 },
      by_tool: [
        { tool: 'search', calls: 2, failures: 1 },
        { tool: 'grep', calls: 1 },
        { tool: 'read_symbol', calls: 1 },
      ],
      by_day: [1, 3].map((n) => ({ day: rows[n].at.slice(0, 10), calls: 2 })),
    });
    await member.agent.call('repo_list');
    expect((await member.agent.get(`${path}/statistics`)).body.totals.calls).toBe(4);
    expect((await member.agent.get(`${path}/statistics?tool=repo_list`)).body.totals).toMatchObject({
      calls: 1,
      failures: 0,
    });
    expect((await member.agent.get(`${path}/agent-sessions/${member.chat}`)).body.calls).toMatchObject([
      { operation: 'repo_list', key_id: member.keyId },
    ]);
  });
});
