/** Walks every tool and route that the server has, as every kind of caller. */
import { expect, test } from 'vitest';
import { TOOLS, UNLISTED_TOOLS } from '../../../src/toolsets/index.js';
import { committed } from '../../hooks/support.js';
import { SHOP } from '../../surfaces/built.js';
import { onEachStore, startTeam } from '../support.js';
import { NEEDS, UNSERVED_TOOLS, WRITING_TOOLS } from './needs.js';
import { sampleFor } from './samples.js';
import { callersOf, rivalOf, type Caller } from './world.js';

const EVERY_TOOL = [...TOOLS, ...UNLISTED_TOOLS];
const SERVED = EVERY_TOOL.filter(({ name }) => !UNSERVED_TOOLS.includes(name));
const MCP = '/mcp?toolsets=all,pi-lens,code-dev-intel';
const REFUSED = /^(?:unauthorized|forbidden|session_(?:missing|refused|closed)|unknown_(?:repo|organisation))$/;
// Another tenant's words, and this server's folders.
const LEAK = /canary|sextant-team-|Unexpected failure|The server failed/i;
const NO_LIMITS = { SEXTANT_RATE_LIMIT: '0' };

const needsOfTool = (name: string) => ['chat', WRITING_TOOLS.includes(name) ? 'write' : 'read'];

function needsOf({ operationId, tool, path }) {
  if (NEEDS.has(operationId) || tool === undefined) return NEEDS.get(operationId);
  return UNSERVED_TOOLS.includes(tool) || path === '/api/v1/repos' ? ['chat'] : needsOfTool(tool);
}

/** With what a request needs, a path's other ids are the rival's, which must be of no use. */
function requestFor({ method, path, tool }, ids) {
  const definition = EVERY_TOOL.find(({ name }) => name === tool);
  const args = {
    ...(definition && sampleFor(definition)),
    ...(path.endsWith('/code-records') && method === 'POST' && { kind: 'annotation' }),
  };
  const inPath = { ...args, ...ids, org: 'acme', repo: 'shop' };
  const filled = path.replace(/\{(\w+)\}/g, (_, name) =>
    encodeURIComponent(inPath[name] ?? ids[name.replace(/_id$/, '')] ?? 'unknown'),
  );
  const rest = Object.entries(args).filter(([name]) => !path.includes(`{${name}}`));
  if (path.startsWith('/tools/') && tool) return [method, filled, { ...args, repo: 'shop' }];
  if (method === 'GET') return [method, `${filled}?${new URLSearchParams(path.endsWith('/conventions') ? [] : rest)}`];
  return [method, filled, method === 'DELETE' ? undefined : Object.fromEntries(rest)];
}

/** Many at once, since requests that wait together share one commit of the audit log. */
async function inBatches<Item>(items: Item[], work: (item: Item) => Promise<void>) {
  const queue = items.values();
  const run = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: 96 }, run));
}

onEachStore((newStore) => {
  async function world() {
    const [server, shop] = [await startTeam({ ...(await newStore()), ...NO_LIMITS }), committed(SHOP)];
    const org = await server.organisation('acme');
    const founder = await server.user('founder', org, 'owner');
    const repo = await server.folder(org, 'shop', shop.root, founder);
    await server.sync(repo);
    const theirs = committed(`${SHOP}-- src/canary.ts --\nexport function checkoutCanary() {}\n`);
    return { server, org, repo, founder, addRival: () => rivalOf(server, shop.root, theirs.root) };
  }

  test('every tool and route admits exactly those who have what it needs, audits each, and shows nothing of another tenant', async () => {
    const { server, org, repo, addRival } = await world();
    const rival = await addRival();
    const callers = await callersOf(server, org, repo, rival);
    const { routes } = server.site;
    expect(routes.filter((route) => !needsOf(route)).map(({ operationId }) => operationId)).toEqual([]);
    expect(new Set(routes.flatMap(({ path, tool }) => (path === `/tools/${tool}` ? tool : [])))).toEqual(
      new Set(EVERY_TOOL.map(({ name }) => name)),
    );
    const entries = () =>
      server.store.read((db) =>
        db.selectFrom('audit_entries').select(['id', 'operation', 'outcome', 'user_id']).execute(),
      );
    const earlier = (await entries()).length;
    const faults = new Set<string>();
    let requests = 0;
    const judge = (caller: Caller, what: string, needs: string[], code: string, text: string) => {
      const mayPass = needs.every((need) => caller.has.has(need));
      if (REFUSED.test(code) === mayPass)
        faults.add(`${what} ${mayPass ? 'refused' : 'admitted'} ${caller.name}: ${text.slice(0, 150)}`);
      // Whoever is in the rival organisation, or runs the server, may know its name.
      const mayKnow =
        !needs.includes('membership') &&
        !needs.includes('chat') &&
        (caller.has.has('platform') || /another organisation|has left/.test(caller.name));
      if (LEAK.test(text) && !mayKnow) faults.add(`${what} leaked: ${text.slice(0, 300)}`);
    };

    // These would change the caller for every later request.
    const last = ['leave_organisation', 'sign_out'];
    for (const part of [
      routes.filter((each) => !last.includes(each.operationId)),
      ...last.map((id) => routes.filter((each) => each.operationId === id)),
    ])
      await inBatches(
        part.flatMap((route) => callers.map((caller) => ({ route, caller }))),
        async ({ route, caller }) => {
          const { body, text } = await caller.client.send(...requestFor(route, rival.ids));
          const [code, needs] = [String(body.error?.code ?? ''), needsOf(route)];
          requests += Number(needs.length > 0 || route.method !== 'GET');
          // A route that anyone may try has refusals of its own, such as a wrong password.
          judge(caller, `${route.method} ${route.path}`, needs, needs.length > 0 ? code : '', text);
          const isServed = !UNSERVED_TOOLS.includes(route.tool);
          if (
            route.tool &&
            caller.has.has('chat') &&
            (isServed ? /^(?:missing_argument|unknown_argument|unknown_tool)$/.test(code) : code !== 'unknown_tool')
          )
            faults.add(`${route.path} gave ${text.slice(0, 200)}`);
        },
      );
    expect((await entries()).length - earlier).toBe(requests);

    // Over MCP a refusal is a result in words, so its code is taken from the log.
    const codes = new Map<string, string>();
    server.team.audit.observers.add(({ client, error_code }) => codes.set(client, error_code ?? ''));
    await inBatches(
      SERVED.flatMap((tool) =>
        callers
          .filter(({ has }) => !has.has('person'))
          .map((caller, at) => ({ tool, caller, client: `${tool.name} ${at}` })),
      ),
      async ({ tool, caller, client }) => {
        const params = { name: tool.name, arguments: { ...sampleFor(tool), repo: 'shop' } };
        const { text } = await caller.client
          .with({ 'user-agent': client })
          .post(MCP, { jsonrpc: '2.0', id: 1, method: 'tools/call', params });
        if (!codes.has(client)) faults.add(`${tool.name} over MCP was not audited`);
        judge(caller, `${tool.name} over MCP`, needsOfTool(tool.name), codes.get(client) ?? '', text);
      },
    );
    expect([...faults].slice(0, 25)).toEqual([]);
    expect((await rival.owner.agent.call('list_reviews', { repo: 'shop' })).text).toContain('canary');
  }, 300_000);

  test("no answer, count, suggestion or error differs by another tenant's being there, or by a repository that is hidden", async () => {
    const { server, org, founder, addRival } = await world();
    const { agent, id } = await server.user('reader', org, 'member');
    const answers = async (repos = [undefined, 'shop-canary', 'shop-canar']) => {
      const all: Record<string, string> = {};
      for (const tool of SERVED.filter(({ name }) => !WRITING_TOOLS.includes(name)))
        await inBatches(repos, async (repo) => {
          all[`${tool.name} ${repo}`] = (await agent.call(tool.name, { ...sampleFor(tool), repo })).text;
        });
      return all;
    };
    // Some answers gain what an earlier one has started, such as history and permanent ids.
    await answers([undefined]);
    const alone = await answers();
    await addRival();
    const hidden = await server.folder(org, 'shop-canary', committed(SHOP).root, founder);
    await server.grant(hidden, id, 'NONE');
    await server.sync(hidden);
    expect(await answers()).toEqual(alone);
  }, 300_000);
});
