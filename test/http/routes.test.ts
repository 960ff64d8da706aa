import { expect, test, vi } from 'vitest';
import { ALL_TOOLSETS } from '../../src/app/tools/catalog.js';
import { Session } from '../../src/app/session.js';
import { unpack } from '../support/txtar.js';
import { largeRepository, sextant, SHOP } from '../surfaces/built.js';
import { JSON_TYPE, refusal, send, serve } from './support.js';

type Operation = { operationId: string; parameters: { name: string; in: string }[] };

const TOOL_NAMES = ALL_TOOLSETS.flatMap(({ tools }) => tools.map(({ name }) => name));

test('a tool answers with the object that --json prints, and fails with a code and a status', async () => {
  const root = unpack(`${SHOP}-- a.ts --\nexport function twin() {}\n-- b.ts --\nexport function twin() {}`);
  const { url, get, post } = await serve({ root });
  const printed = JSON.parse(sextant(root, ['refs', 'encodeItem', '--json']).stdout);
  expect((await post('/tools/find_references', { symbol: 'encodeItem' })).body).toEqual(printed);
  expect(await send(url, '/tools/repo_status', JSON_TYPE, '')).toMatchObject({ status: 200 });
  expect(await send(url, '/tools/repo_status', JSON_TYPE, '\uFEFF{}\r\n')).toMatchObject({ status: 200 });

  expect(await post('/tools/search', {})).toMatchObject(refusal(400, 'missing_argument'));
  expect(await post('/tools/search', [])).toMatchObject(refusal(400, 'invalid_argument'));
  expect(await send(url, '/tools/search', JSON_TYPE, '{query')).toMatchObject(refusal(400, 'invalid_json'));
  expect(await post('/tools/read_symbol', { symbol: 'nowhere' })).toMatchObject(refusal(404, 'unknown_symbol'));
  expect(await post('/tools/read_symbol', { symbol: 'twin' })).toMatchObject(refusal(409, 'ambiguous_symbol'));
  expect(await post('/tools/serach', {})).toMatchObject({
    status: 404,
    body: { error: { code: 'unknown_tool', message: expect.stringContaining('search') } },
  });
  expect(await get('/tools/search')).toMatchObject({ ...refusal(405, 'wrong_method'), headers: { allow: 'POST' } });
  expect(await get('/nothing')).toMatchObject(refusal(404, 'unknown_route'));
});

test('the read routes answer as their tools do', async () => {
  const root = unpack(SHOP);
  const { get, post } = await serve({ root });
  const symbol = 'src/store.ts#encodeItem';
  for (const [path, tool, args] of [
    ['', 'repo_list', {}],
    ['/-/symbols?query=encode&limit=1', 'search', { query: 'encode', limit: 1 }],
    [`/-/symbols/${encodeURIComponent(symbol)}`, 'get_symbol_context', { symbol }],
    [`/${encodeURIComponent(root)}/symbols/encodeItem/source`, 'read_symbol', { symbol }],
    ['/-/symbols/encodeItem/references', 'find_references', { symbol }],
    ['/-/symbols/Store/implementations', 'get_implementations', { symbol: 'Store' }],
    [
      '/-/outline?file=src/store.ts&kinds=class&kinds=function',
      'file_outline',
      { file: 'src/store.ts', kinds: ['class', 'function'] },
    ],
    ['/-/graph/calls?symbol=encodeItem&depth=2', 'get_call_graph', { symbol, depth: 2 }],
    ['/-/graph/path?from=checkout&to=encodeItem', 'find_path', { from: 'checkout', to: symbol }],
    ['/-/graph/dependencies?file=src/checkout.ts', 'dependency_graph', { file: 'src/checkout.ts' }],
    ['/-/graph/impact?changed_files=src/store.ts', 'impacted_files', { changed_files: ['src/store.ts'] }],
  ] as const) {
    const { status, body } = await get(`/api/v1/repos${path}`);
    expect({ path, status, body }).toEqual({ path, status: 200, body: (await post(`/tools/${tool}`, args)).body });
  }
  expect(await get('/api/v1/repos/-/symbols?query=a&repo=b')).toMatchObject(refusal(400, 'invalid_argument'));
  expect(await get('/api/v1/repos/elsewhere')).toMatchObject(refusal(404, 'unknown_repo'));
});

test('conventions are measured, and agent rules name the toolsets asked for', async () => {
  const file = (n: number) =>
    `-- a${n}.test.ts --\nimport { expect, test } from 'vitest';\ntest('a', () => expect(1).toBe(1));`;
  const { get } = await serve({ root: unpack([1, 2, 3, 4, 5, 6].map(file).join('\n')) });
  expect((await get('/api/v1/repos/-/conventions')).body.conventions).toContainEqual(expect.stringContaining('vitest'));
  expect((await get('/api/v1/agent-rules')).body.rules).not.toContain('impacted_files');
  expect((await get('/api/v1/agent-rules?toolsets=navigate')).body.rules).toContain('impacted_files');
});

test('the descriptions list every tool, and every operation in them is served', async () => {
  const { get, post } = await serve({ root: unpack(SHOP) });
  const named = async (path: string) => (await get(path)).body.tools.map(({ name }: { name: string }) => name);
  expect(await named('/tools/describe')).toEqual(TOOL_NAMES);
  expect(await named('/tools/describe?toolsets=docs')).not.toContain('find_path');

  const { paths } = (await get('/openapi.json')).body;
  expect(Object.keys(paths)).toEqual(expect.arrayContaining(TOOL_NAMES.map((name) => `/tools/${name}`)));
  expect(paths['/tools/search'].post.requestBody.content['application/json'].schema.required).toEqual(['query']);
  const ids = [];
  for (const [path, { get: read, post: write }] of Object.entries<Record<string, Operation>>(paths)) {
    const { operationId, parameters } = read ?? write;
    ids.push(operationId);
    const inPath = parameters.flatMap((each) => (each.in === 'path' ? `{${each.name}}` : []));
    expect(inPath.sort()).toEqual([...(path.match(/\{\w+\}/g) ?? [])].sort());
    const filled = path.replace('{repo}', '-').replace('{symbol}', 'Store');
    const { status, body } = await (read ? get(filled) : post(filled, { unheard_of: 1 }));
    // Only the route's own work can say that there is no such review or model, or that it has moved.
    const outcome = [404, 410, 422].includes(status) ? body.error.code : status;
    expect(
      [200, 400, 401, 406, 'gone', 'unknown_session', 'no_model', 'unknown_review', 'unknown_record', 'unknown_run'],
      `the status of ${path}`,
    ).toContain(outcome);
  }
  expect(new Set(ids).size).toBe(ids.length);
});

test('a call that outwaits the index is a 503, and one that never ends is a 504', async () => {
  const { post } = await serve({ root: largeRepository(100) }, { waitMs: 1, callMs: 2000 });
  expect(await post('/tools/read_symbol', { symbol: 'step1' })).toMatchObject({
    status: 503,
    headers: { 'retry-after': '1' },
    body: { states: ['indexing'], error: { code: 'indexing' } },
  });
  const stuck = await serve({ root: unpack(SHOP) }, { callMs: 20 });
  vi.spyOn(Session.prototype, 'call').mockReturnValueOnce(new Promise(() => {}));
  expect(await stuck.post('/tools/repo_status', {})).toMatchObject(refusal(504, 'timeout'));
});
