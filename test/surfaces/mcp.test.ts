/** The official clients, of both protocol eras, drive the built server. */
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { selectToolsets, toolNamed } from '../../src/app/tools/catalog.js';
import { listTools, openRepository } from '../../src/app/index.js';
import { createServer } from '../../src/surfaces/mcp/server.js';
import { TOOLSETS } from '../../src/toolsets/index.js';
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

// The command line's words are the same whichever client they are compared with.
const printed: Record<string, string> = {};

describe.each(CLIENTS)('%s', (kind) => {
  test('lists the core tools, refuses as the command line does, answers, and is fresh after an edit', async () => {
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

    for (const [tool, args] of [
      ['search', {}],
      ['get_call_graph', { symbol: 'checkout', depth: 'deep' }],
      ['read_symbol', { symbol: 'nowhere' }],
      ['serach', {}],
    ] as const) {
      const { text, isError } = await call(tool, args);
      expect({ isError, lines: text.split('\n').length }).toEqual({ isError: true, lines: 1 });
      printed[tool] ??= sextant(root, ['call', tool, JSON.stringify(args)]).stderr;
      expect(printed[tool]).toBe(`sextant: ${text}\n`);
    }
    expect(await call('find_path', {})).toEqual(refusal('--toolsets navigate'));

    const question = { symbol: 'encodeItem', direction: 'callers' };
    expect(await call('get_call_graph', question)).toEqual(answer('encodeItem(item);'));
    appendFileSync(join(root, 'src/store.ts'), "export const sample = encodeItem('added');\n");
    expect(await call('get_call_graph', question)).toEqual(answer("encodeItem('added')"));
    expect(await call('repo_status')).toEqual(answer('typescript'));
  });

  test('reports rising progress while it indexes, and a call that is cancelled meanwhile gets no answer', async () => {
    const { client, call } = await connect(kind, largeRepository(400));
    const received = vi.spyOn(client.transport as { onmessage: (message: object) => void }, 'onmessage');
    const controller = new AbortController();
    const options = { signal: controller.signal, onprogress: () => controller.abort() };
    const cancelled = call('repo_status', {}, options).catch(String);
    const seen: { progress: number; message?: string }[] = [];
    const onprogress = (notice: (typeof seen)[number]) => seen.push(notice);
    expect(await call('read_symbol', { symbol: 'step399' }, { onprogress })).toEqual(answer('return step398(a)'));
    expect(await cancelled).toMatch(/abort/i);
    expect(await call('read_symbol', { symbol: 'step1' })).toEqual(answer('return step0(a)'));
    expect(received.mock.calls.filter(([message]) => 'id' in message)).toHaveLength(2);
    const values = seen.map(({ progress }) => progress);
    expect(values.length).toBeGreaterThan(1);
    expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
    expect(seen.at(-1)?.message).toMatch(/^(?:parsing|linking) \d+ of 400 files$/);
  });

  test('--output json adds the object that --json prints', async () => {
    const root = unpack(SHOP);
    const { call } = await connect(kind, root, '--output', 'json');
    printed.refs ??= sextant(root, ['refs', 'encodeItem', '--json']).stdout;
    expect(await call('find_references', { symbol: 'encodeItem' })).toEqual({
      ...answer('encodeItem(item);'),
      data: JSON.parse(printed.refs),
    });
  });
});

const namesIn = (...toolsets: string[]) =>
  listTools().flatMap(({ name, toolset }) => (toolsets.includes(toolset) ? name : []));
const EVERY = listTools().map(({ name }) => name);

test.each([
  ['core', CORE],
  ['navigate', namesIn('core', 'navigate')],
  ['all', EVERY.filter((name) => !namesIn('code-dev-intel', 'pi-lens').includes(name))],
  ['all,code-dev-intel,pi-lens', EVERY],
])('with %s, a model hears of the served tools and no others', async (toolsets, served) => {
  const { client } = await connect('client 2, discover', unpack(SHOP), '--toolsets', toolsets);
  // These are also plain words, as in "instead of grep".
  const spelled = (name: string) => (/^(?:grep|glob)$/.test(name) && !served.includes(name) ? `\`${name}\`` : name);
  const namedIn = (text: string) => EVERY.filter((name) => text.includes(spelled(name)));
  const { tools } = await client.listTools();
  expect(namedIn(JSON.stringify(tools))).toEqual(served);
  const alwaysLoaded = tools.filter(({ _meta }) => _meta?.['anthropic/alwaysLoad'] === true);
  expect(alwaysLoaded.map(({ name }) => name)).toEqual(CORE);

  const instructions = client.getInstructions()!;
  const named = namedIn(instructions);
  expect(named).toEqual(expect.arrayContaining(CORE));
  expect(served).toEqual(expect.arrayContaining(named));
  const toolsetsOf = (names: string[]) => new Set(names.map((name) => toolNamed(name).toolset));
  expect(toolsetsOf(named)).toEqual(toolsetsOf(served));
  expect(instructions.length).toBeLessThanOrEqual(2048);
  expect(instructions.indexOf('\n\n')).toBeLessThanOrEqual(512);
});

test('the 13 core tools and the instructions take at most 10,000 bytes of context', async () => {
  const { client } = await connect('sdk 1', unpack(SHOP));
  const { tools } = await client.listTools();
  expect(tools).toHaveLength(13);
  const declared = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const instructions = client.getInstructions()!;
  expect(Buffer.byteLength(JSON.stringify(declared) + instructions)).toBeLessThanOrEqual(10_000);
  expect(instructions.length).toBeLessThanOrEqual(2048);
});

test('every schema that a client is sent is in the subset that all models accept', async () => {
  const { client } = await connect('sdk 1', unpack(SHOP), '--toolsets', Object.keys(TOOLSETS).join());
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual(EVERY.toSorted());
  const expectPortable = (where: string, { type, items, ...keywords }) => {
    expect(['string', 'integer', 'number', 'boolean', 'array'], `the type of ${where}`).toContain(type);
    for (const keyword of Object.keys(keywords))
      expect(['description', 'enum', 'default', 'minimum', 'maximum'], `a keyword of ${where}`).toContain(keyword);
    expect(items !== undefined, `the items of ${where}`).toBe(type === 'array');
    // A write of several records takes a list of flat objects.
    const isEntry = items?.type === 'object';
    const { type: _type, properties = {}, required: _required, ...others } = isEntry ? items : {};
    expect(others, `the keywords of ${where}[]`).toEqual({});
    for (const [key, field] of Object.entries(properties)) expectPortable(`${where}[].${key}`, field as never);
    if (items && !isEntry) expectPortable(`${where}[]`, items);
  };
  for (const { name, inputSchema } of tools) {
    // One client allows 60 characters for the names of the server and the tool together.
    expect(`mcp__sextant__${name}`).toMatch(/^\w{1,60}$/);
    const { type, properties = {}, required = [], ...rest } = inputSchema;
    expect({ name, type, rest }).toEqual({ name, type: 'object', rest: {} });
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(required));
    for (const [key, schema] of Object.entries(properties)) expectPortable(`${name}.${key}`, schema as never);
  }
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
