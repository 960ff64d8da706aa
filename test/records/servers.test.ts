import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { committed } from '../hooks/support.js';
import { askingIn, total } from '../identity/project.js';
import { scratchEnv, start } from '../surfaces/built.js';

const WRITES: Record<string, (mark: string) => object> = {
  upsert_graph_triples: (mark) => ({ triples: [{ subject: 'total', predicate: 'SEEN_BY', object: mark }] }),
  submit_review: (mark) => ({
    title: mark,
    summary: 's',
    comments: [1, 2].map((line) => ({ file: 'a.ts', line, body: 'b' })),
  }),
  code_annotate: (mark) => ({ symbol: 'total', purpose: mark }),
  architecture_propose: (mark) => ({ title: mark, body: 'b' }),
};

test('eight servers write at once and are killed in the middle, and all that they acknowledged is there', async () => {
  const { root } = committed(`-- a.ts --\n${total()}`);
  const env = scratchEnv({ SEXTANT_DATA_DIR: process.env.SEXTANT_DATA_DIR! });
  const acknowledged: string[] = [];
  const write = async (server: number) => {
    const { child, ended } = start(root, ['mcp', '--toolsets', 'all'], env);
    const replies = createInterface({ input: child.stdout });
    const send = (method: string, params: object) =>
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    send('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } });
    await once(replies, 'line');
    for (let step = 0; step <= 8; step++) {
      const [[name, args], mark] = [Object.entries(WRITES)[(server + step) % 4], `mark${server}x${step}z`];
      send('tools/call', { name, arguments: args(mark) });
      if (step === 8) break;
      const { result } = JSON.parse((await once(replies, 'line'))[0]);
      acknowledged.push(result.isError ? result.content[0].text : mark);
    }
    setTimeout(() => child.kill('SIGKILL'), server * 2);
    await ended;
  };
  await Promise.all(Array.from({ length: 8 }, (_, server) => write(server)));
  const { text, data } = askingIn(root);
  const all = { limit: 100, max_tokens: 20_000 };
  const stored = await Promise.all([
    text('query_subgraph', { entity: 'total' }),
    ...['list_reviews', 'code_records', 'architecture_proposals'].map((tool) => text(tool, all)),
  ]);
  expect(acknowledged.filter((mark) => !stored.join().includes(mark))).toEqual([]);
  expect(acknowledged).toHaveLength(64);
  const { records } = await data('code_records', all);
  expect(new Set(records.map(({ endpoints }) => endpoints[0].symbol_id)).size).toBe(1);
}, 120_000);
