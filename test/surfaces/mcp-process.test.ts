/** The server as a process, spoken to in raw lines: a client library would hide stray output, and kill a server that stays. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test } from 'vitest';
import { needs } from '../support/platform.js';
import { unpack } from '../support/txtar.js';
import { CLI, largeRepository, scratchEnv, sextant, SHOP, start } from './built.js';

const PATIENT = { timeout: 30_000, interval: 10 };

async function shakeHands(input: Writable, output: Readable) {
  const received: { id?: number; method?: string }[] = [];
  // Anything but JSON on stdout throws here, which fails the run.
  createInterface(output).on('line', (line) => received.push(JSON.parse(line)));
  const send = (message: object) => input.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const until = (id: number) => expect.poll(() => received.some((message) => message.id === id), PATIENT).toBe(true);
  const clientInfo = { name: 'test', version: '1.0.0' };
  send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
  await until(1);
  send({ method: 'notifications/initialized' });
  return {
    received,
    send,
    until,
    untilIndexing: () => expect.poll(() => received.at(-1)?.method, PATIENT).toBe('notifications/progress'),
    ask: (id: number, _meta = {}) => send({ id, method: 'tools/call', params: { name: 'repo_status', _meta } }),
  };
}

test('indexes unasked, survives a line that is not JSON, and exits when stdin closes', async () => {
  const [root, env] = [unpack(SHOP), scratchEnv()];
  const { child, ended } = start(root, ['mcp'], env);
  const server = await shakeHands(child.stdin, child.stdout);
  await expect.poll(() => readdirSync(env.SEXTANT_CACHE_DIR), PATIENT).toHaveLength(1);
  child.stdin.write('not json\n');
  server.ask(2);
  await server.until(2);
  child.stdin.end();
  expect(await ended).toMatchObject({ status: 0 });
  expect(JSON.parse(sextant(root, ['index', '--json'], { env }).stdout)).toMatchObject({ files: 2, parsed: 0 });
});

test.each(['stdin closes', 'it gets SIGTERM'])('exits in the middle of indexing when %s', async (how) => {
  if (how !== 'stdin closes') needs('signals');
  const { child, ended } = start(largeRepository(1500), ['mcp']);
  const server = await shakeHands(child.stdin, child.stdout);
  server.ask(2, { progressToken: 2 });
  await server.untilIndexing();
  if (how === 'stdin closes') child.stdin.end();
  else child.kill('SIGTERM');
  expect(await ended).toEqual({ status: 0, signal: null, stderr: '' });
  expect(JSON.stringify(server.received)).not.toContain('typescript');
});

test('a cancelled call gets no more progress and no answer, and the next call is served', async () => {
  const { child } = start(largeRepository(500), ['mcp']);
  const server = await shakeHands(child.stdin, child.stdout);
  server.ask(2, { progressToken: 2 });
  await server.untilIndexing();
  server.send({ method: 'notifications/cancelled', params: { requestId: 2 } });
  server.send({ id: 3, method: 'ping' });
  server.ask(4);
  await server.until(4);
  const sinceCancelling = server.received.slice(server.received.findIndex(({ id }) => id === 3));
  expect(sinceCancelling.map(({ id, method }) => id ?? method)).toEqual([3, 4]);
});

test('exits when its parent is killed, though its stdin stays open', async () => {
  const launcher = `require('node:child_process').spawn(process.execPath, [process.argv[1], 'mcp'], { stdio: [3, 1, 2] });`;
  // Node closes a child's stdin when the child exits, so the server's input is another descriptor.
  const stdio = ['ignore', 'pipe', 'ignore', 'pipe'] as ['ignore', 'pipe', 'ignore', 'pipe'];
  const parent = spawn(process.execPath, ['-e', launcher, CLI], { cwd: unpack(SHOP), env: scratchEnv(), stdio });
  const input = parent.stdio[3] as Writable;
  onTestFinished(() => void input.destroy());
  await shakeHands(input, parent.stdout!);
  parent.kill('SIGKILL');
  // The server is the last writer of this pipe.
  await once(parent.stdout!, 'end');
  expect(parent.signalCode).toBe('SIGKILL');
});

test('a session that opens with initialize is answered as the SDK would answer it', async () => {
  const root = unpack(SHOP);
  const hello = { capabilities: {}, clientInfo: { name: 'test', version: '1.0.0' } };
  const requests = [
    ...[...SUPPORTED_PROTOCOL_VERSIONS, '1999-01-01'].map((protocolVersion) => ({
      method: 'initialize',
      params: { protocolVersion, ...hello },
    })),
    { method: 'ping' },
    { method: 'tools/list' },
    { method: 'tools/call', params: { name: 'read_symbol', arguments: { symbol: 'checkout' } } },
    { method: 'tools/call', params: { name: 'nothing' } },
    { method: 'tools/call', params: { name: 'search', arguments: [] } },
    { method: 'tools/call' },
    { method: 'prompts/list' },
    { method: 'prompts/get', params: { name: 'reuse-first', arguments: { task: 'Pay' } } },
    { method: 'prompts/get', params: { name: 'reuse-first' } },
    { method: 'prompts/get', params: { name: 'nothing' } },
    { method: 'prompts/get', params: { name: 'reuse-first', arguments: { task: 1 } } },
    { method: 'prompts/get' },
    { method: 'resources/list' },
    { method: 'constructor' },
  ];
  const answersAfter = async (opening: object[]) => {
    const { child } = start(root, ['mcp']);
    const answers = new Map();
    createInterface(child.stdout).on('line', (line) => {
      const { id, result, error } = JSON.parse(line);
      if (typeof id === 'number') answers.set(id, result ?? error.code);
    });
    for (const message of [...opening, ...requests.map((request, id) => ({ ...request, id }))])
      child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\r\n`);
    await expect.poll(() => answers.size, PATIENT).toBe(requests.length);
    return answers;
  };
  // Any other first message hands the connection to the SDK.
  expect(await answersAfter([])).toEqual(await answersAfter([{ id: 'first', method: 'ping' }]));
});
