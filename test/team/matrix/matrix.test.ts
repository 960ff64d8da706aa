/** Walks every tool and route that the server has, as every kind of caller. */
import { expect, test } from 'vitest';
import { onEachStore } from '../support.js';
import { NEEDS, UNSERVED_TOOLS, WRITING_TOOLS } from './needs.js';
import { EVERY_TOOL, sampleFor, SERVED } from './samples.js';
import { inBatches, sendTo } from './traffic.js';
import { callersOf, worldOn, type Caller } from './world.js';

const MCP = '/mcp?toolsets=all,pi-lens,code-dev-intel';
const REFUSED = /^(?:unauthorized|forbidden|session_(?:missing|refused|closed)|unknown_(?:repo|organisation))$/;
// Another tenant's words, and this server's folders.
const LEAK = /canary|sextant-team-|Unexpected failure|The server failed/i;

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

onEachStore((newStore) => {
  test('every tool and route admits exactly those who have what it needs, audits each, and shows nothing of another tenant', async () => {
    const { server, org, repo, addRival } = await worldOn(await newStore());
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
          const { errorCode, text } = await sendTo(server.url, caller.client.headers, ...requestFor(route, rival.ids));
          const [code, needs] = [errorCode, needsOf(route)];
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
        const { text } = await sendTo(server.url, { ...caller.client.headers, 'user-agent': client }, 'POST', MCP, {
          jsonrpc: '2.0',
          id: 1,
          method: 'tools/call',
          params,
        });
        if (!codes.has(client)) faults.add(`${tool.name} over MCP was not audited`);
        judge(caller, `${tool.name} over MCP`, needsOfTool(tool.name), codes.get(client) ?? '', text);
      },
    );
    expect([...faults].slice(0, 25)).toEqual([]);
    expect((await rival.owner.agent.call('list_reviews', { repo: 'shop' })).text).toContain('canary');
  }, 300_000);
});
