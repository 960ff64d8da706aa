/** The official clients, of both protocol eras, drive the built server. */
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { selectToolsets } from '../../src/app/catalog.js';
import { listTools, openRepository } from '../../src/app/index.js';
import { createServer } from '../../src/surfaces/mcp/server.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { CLI, largeRepository, scratchEnv, sextant, SHOP } from './built.js';

const INFO = { name: 'test', version: '1.0.0' };
const CLIENTS = ['sdk 1', 'client 2, initialize', 'client 2, discover'] as const;
const CORE = listTools().flatMap(({ name, toolset }) => (toolset === 'core' ? name : []));

async function connect(kind: (typeof CLIENTS)[number], cwd: string, ...flags: string[]) {
  const server = {
    command: process.execPath,
    args: [CLI, 'mcp', ...flags],
    cwd,
    env: scratchEnv(),
    stderr: 'ignore' as const,
  };
  const mode = kind === 'client 2, discover' ? { pin: '2026-07-28' } : ('legacy' as const);
  const client = kind === 'sdk 1' ? new OlderClient(INFO) : new Client(INFO, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  if (client instanceof OlderClient) await client.connect(new OlderTransport(server));
  else await client.connect(new StdioClientTransport(server));
  const call = async (name: string, args?: Record<string, unknown>, options = {}) => {
    const params = { name, arguments: args };
    const result = await (client instanceof OlderClient
      ? client.callTool(params, undefined, options)
      : client.callTool(params, options));
    const [{ text }] = result.content as { text: string }[];
    return { text, isError: result.isError ?? false, data: result.structuredContent };
  };
  return { client, call };
}

const answer = (part: string) => ({ text: expect.stringContaining(part), isError: false, data: undefined });
const refusal = (part: string) => ({ ...answer(part), isError: true });

describe.each(CLIENTS)('%s', (kind) => {
  test('lists the core tools, answers, and is fresh after an edit', async () => {
    const root = unpack(SHOP);
    const { client, call } = await connect(kind, root);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name).sort()).toEqual(CORE.toSorted());
    for (const tool of tools) {
      expect(tool.annotations).toEqual({
        readOnlyHint: true,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: false,
      });
      expect(tool.outputSchema).toBeUndefined();
      expect(JSON.stringify(tool.inputSchema)).not.toMatch(/\$schema|\$ref|anyOf|oneOf|allOf|"type":\[|\d{10}/);
    }
    const question = { symbol: 'encodeItem', direction: 'callers' };
    expect(await call('get_call_graph', question)).toEqual(answer('encodeItem(item);'));
    appendFileSync(join(root, 'src/store.ts'), "export const sample = encodeItem('added');\n");
    expect(await call('get_call_graph', question)).toEqual(answer("encodeItem('added')"));
    expect(await call('repo_status')).toEqual(answer('typescript'));
  });

  test('bad input is an error result of one line, the same as on the command line', async () => {
    const root = unpack(SHOP);
    const { call } = await connect(kind, root);
    for (const [tool, args] of [
      ['search', {}],
      ['get_call_graph', { symbol: 'checkout', depth: 'deep' }],
      ['read_symbol', { symbol: 'nowhere' }],
      ['serach', {}],
    ] as const) {
      const { text, isError } = await call(tool, args);
      expect({ isError, lines: text.split('\n').length }).toEqual({ isError: true, lines: 1 });
      expect(sextant(root, ['call', tool, JSON.stringify(args)]).stderr).toBe(`sextant: ${text}\n`);
    }
    expect(await call('find_path', {})).toEqual(refusal('--toolsets navigate'));
  });

  test('reports rising progress while it indexes', async () => {
    const { call } = await connect(kind, largeRepository(600));
    const seen: { progress: number; message?: string }[] = [];
    const onprogress = (notice: (typeof seen)[number]) => seen.push(notice);
    expect(await call('read_symbol', { symbol: 'step599' }, { onprogress })).toEqual(answer('return step598(a)'));
    const values = seen.map(({ progress }) => progress);
    expect(values.length).toBeGreaterThan(1);
    expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
    expect(seen.at(-1)?.message).toMatch(/^(?:parsing|linking) \d+ of 600 files$/);
  });

  test('a call that is cancelled while it waits gets no answer, and the next one does', async () => {
    const { client, call } = await connect(kind, largeRepository(400));
    const received = vi.spyOn(client.transport as { onmessage: (message: object) => void }, 'onmessage');
    const controller = new AbortController();
    const options = { signal: controller.signal, onprogress: () => controller.abort() };
    await expect(call('repo_status', {}, options)).rejects.toThrow(/abort/i);
    expect(await call('read_symbol', { symbol: 'step399' })).toEqual(answer('return step398(a)'));
    expect(received.mock.calls.filter(([message]) => 'id' in message)).toHaveLength(1);
  });

  test('--output json adds the object that --json prints', async () => {
    const root = unpack(SHOP);
    const { call } = await connect(kind, root, '--output', 'json');
    expect(await call('find_references', { symbol: 'encodeItem' })).toEqual({
      ...answer('encodeItem(item);'),
      data: JSON.parse(sextant(root, ['refs', 'encodeItem', '--json']).stdout),
    });
  });
});

test.each([
  [[], CORE],
  [
    ['--toolsets', 'navigate'],
    [...CORE, 'find_definition', 'find_path'],
  ],
  [['--toolsets', 'all'], listTools().map(({ name }) => name)],
])('with %j, a model hears of the served tools and no others', async (flags, served) => {
  const { client } = await connect('client 2, discover', unpack(SHOP), ...flags);
  const namedIn = (text: string) =>
    listTools()
      .map(({ name }) => name)
      .filter((name) => text.includes(name))
      .sort();
  const instructions = client.getInstructions()!;
  expect(namedIn(JSON.stringify(await client.listTools()))).toEqual(served.toSorted());
  expect(namedIn(instructions)).toEqual(served.toSorted());
  expect(instructions.length).toBeLessThanOrEqual(2048);
  expect(instructions.indexOf('\n\n')).toBeLessThanOrEqual(512);
});

test('without a usable root it shakes hands, explains, and recovers', async () => {
  const folder = temporaryFolder();
  expect(await (await connect('sdk 1', folder)).call('repo_status')).toEqual(refusal('pass --root'));

  const { call } = await connect('client 2, discover', folder, '--root', 'later');
  expect(await call('repo_status')).toEqual(refusal('does not exist'));
  mkdirSync(join(folder, 'later'));
  writeFileSync(join(folder, 'later/a.ts'), 'export function arrived() {}');
  expect(await call('search', { query: 'arrived' })).toEqual(answer('a.ts'));
});

test('with a broken configuration it shakes hands, explains, and recovers', async () => {
  const root = unpack(`${SHOP}-- .sextant.yaml --\nexclud: [a]`);
  const { call } = await connect('client 2, initialize', root);
  expect(await call('search', { query: 'checkout' })).toEqual(refusal('.sextant.yaml:1:'));
  rmSync(join(root, '.sextant.yaml'));
  expect(await call('search', { query: 'checkout' })).toEqual(answer('src/checkout.ts'));
});

test('a call that has waited long enough says how far indexing is, and indexing goes on', async () => {
  const repository = await openRepository({ root: largeRepository(), cacheFolder: false });
  onTestFinished(() => repository.close());
  const settings = {
    repository: async () => repository,
    toolsets: selectToolsets([]),
    output: 'json' as const,
    waitMs: 20,
  };
  const [near, far] = InMemoryTransport.createLinkedPair();
  await createServer(settings, () => {}).connect(far);
  const client = new Client(INFO);
  await client.connect(near);
  const ask = () => client.callTool({ name: 'read_symbol', arguments: { symbol: 'step1' } });

  await expect.poll(ask, { timeout: 30_000, interval: 1 }).toMatchObject({
    content: [{ text: expect.stringMatching(/^indexing: parsing \d+ of 300 files\./) }],
    structuredContent: { states: ['indexing'], phase: 'parsing', total: 300 },
  });
  settings.waitMs = 45_000;
  expect((await ask()).content).toMatchObject([{ text: expect.stringContaining('return step0(a)') }]);
});
