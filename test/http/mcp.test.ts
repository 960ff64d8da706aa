import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { selectToolsets } from '../../src/app/tools/catalog.js';
import { unpack } from '../support/txtar.js';
import { largeRepository, SHOP } from '../surfaces/built.js';
import { connect, ERAS, JSON_TYPE, refusal, send, serve } from './support.js';

const namesIn = (toolsets: string[]) => selectToolsets(toolsets).flatMap(({ tools }) => tools.map(({ name }) => name));

describe.each(ERAS)('a client of %s', (era) => {
  test('gets the toolsets of its URL, or else those of the server', async () => {
    const { url } = await serve({ root: unpack(SHOP), toolsets: ['docs'] });
    for (const [query, toolsets] of [
      ['', ['docs']],
      ['?toolsets=core', []],
      ['?toolsets=navigate,repos', ['navigate', 'repos']],
    ] as const) {
      const { client, call } = await connect(`${url}/mcp${query}`, era);
      expect(client.getNegotiatedProtocolVersion()).toBe(era);
      expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(namesIn([...toolsets]));
      expect(await call('find_references', { symbol: 'encodeItem' })).toContain('encodeItem(item);');
      expect((await client.listPrompts()).prompts).not.toEqual([]);
      expect(await call('start_controlled_change')).toContain('/mcp?toolsets=control');
    }
  });

  test("hears of progress, and cancels its own call and not another client's of the same number", async () => {
    const { url, service } = await serve({ root: largeRepository(400) });
    const calls = vi.spyOn(service, 'call');
    const [leaving, staying] = await Promise.all([connect(`${url}/mcp`, era), connect(`${url}/mcp`, era)]);
    const controller = new AbortController();
    const seen: number[] = [];
    const onprogress = ({ progress }: { progress: number }) => seen.push(progress);
    const cancelled = leaving.call(
      'repo_status',
      {},
      { signal: controller.signal, onprogress: () => controller.abort() },
    );
    const answered = staying.call('read_symbol', { symbol: 'step399' }, { onprogress });

    await expect(cancelled).rejects.toThrow(/abort/i);
    expect(await answered).toContain('return step398(a)');
    const outcomes = calls.mock.calls.map(([tool], at) => [tool, calls.mock.settledResults[at].type]);
    expect(Object.fromEntries(outcomes)).toEqual({ repo_status: 'rejected', read_symbol: 'fulfilled' });
    expect(seen.length).toBeGreaterThan(0);
    expect(seen).toEqual([...new Set(seen)].sort((a, b) => a - b));
  });
});

test('the first major version of the SDK is served, and an unknown toolset is a 400', async () => {
  const { url, post } = await serve({ root: unpack(SHOP) });
  const client = new OlderClient({ name: 'test', version: '1.0.0' });
  onTestFinished(() => client.close());
  await client.connect(new OlderTransport(new URL(`${url}/mcp`)));
  const { content } = await client.callTool({ name: 'search', arguments: { query: 'checkout' } });
  expect(content).toMatchObject([{ text: expect.stringContaining('src/checkout.ts') }]);
  expect(await post('/mcp?toolsets=navigat', {})).toMatchObject(refusal(400, 'invalid_argument'));
});

test('a script that posts a bare JSON-RPC call gets plain JSON', async () => {
  const { url, post } = await serve({ root: unpack(SHOP) });
  const params = { name: 'search', arguments: { query: 'checkout' } };
  expect((await post('/mcp', { jsonrpc: '2.0', id: 7, method: 'tools/call', params })).body).toMatchObject({
    id: 7,
    result: { content: [{ text: expect.stringContaining('src/checkout.ts') }] },
  });
  expect(await send(url, '/mcp', JSON_TYPE, '{"id":')).toMatchObject({
    status: 400,
    body: { jsonrpc: '2.0', id: null, error: { code: -32700 } },
  });
});

test('50 clients at once each see the edit that they have just saved', async () => {
  const numbers = Array.from({ length: 50 }, (_, n) => n);
  const root = unpack(numbers.map((n) => `-- target${n}.ts --\nexport function target${n}() {}`).join('\n'));
  const { url, post } = await serve({ root });
  await Promise.all(
    numbers.map(async (n) => {
      const era = ERAS[n % 3];
      const mcp = era && (await connect(`${url}/mcp`, era));
      const args = { symbol: `target${n}`, direction: 'callers' };
      for (const round of [1, 2, 3]) {
        const source = `import { target${n} } from './target${n}';\nexport function caller${n}_${round}() { target${n}(); }`;
        writeFileSync(join(root, `user${n}.draft`), source);
        renameSync(join(root, `user${n}.draft`), join(root, `user${n}.ts`));
        const answer = mcp
          ? await mcp.call('get_call_graph', args)
          : JSON.stringify((await post('/tools/get_call_graph', args)).body);
        expect(new Set(answer.match(/caller\d+_\d/g))).toEqual(new Set([`caller${n}_${round}`]));
      }
    }),
  );
});
