/** The built command, started and asked as code-dev-intel's users do. */
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { has } from '../support/platform.js';
import { unpack } from '../support/txtar.js';
import { CLI, scratchEnv, sextant, SHOP, start } from '../surfaces/built.js';
import { clientOf, ERAS, refusal } from './support.js';

const SYMBOL = { filePath: 'src/checkout.ts', symbol: 'DiskStore' };

test('start serves its tools as plain HTTP and as JSON-RPC, within the allowed roots', async () => {
  const [root, allowed, registered] = [unpack(SHOP), unpack(SHOP), unpack(SHOP)];
  const env = scratchEnv();
  expect(sextant(root, ['repo', 'add', registered], { env }).status).toBe(0);
  const flags = ['--workspaceRoot=.', '--port=0', `--allowed-workspace-root=${allowed}*`, '--json'];
  const { child, ended } = start(root, ['start', ...flags], env);
  const { url } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]);
  const { post } = clientOf(url);

  const store = { filePath: 'src/store.ts' };
  for (const [tool, args, part] of [
    ['findDefinitions', SYMBOL, '"src/store.ts":["4:14"]'],
    ['findReferences', SYMBOL, '"src/checkout.ts":["1:10","2:33"]'],
    ['findImplementations', { ...store, symbol: 'Store' }, '"src/store.ts":["4:14"]'],
    ['findSymbol', { symbol: 'checkout' }, '"filePath":"src/checkout.ts"'],
    ['findCallers', { ...store, symbol: 'encodeItem' }, '"save"'],
    ['findCallees', { ...SYMBOL, symbol: 'checkout' }, '"save"'],
    ['getSymbolContent', { ...store, symbol: 'encodeItem', options: { maxLines: 1 } }, '"truncated":true'],
    ['getFileOutline', { ...store, options: { symbolKinds: ['function', 'class'] } }, '"encodeItem"'],
    ['dependencyGraph', { filePath: 'src/checkout.ts' }, '"src/store.ts"'],
    ['impactedFiles', { changedFiles: ['src/store.ts'] }, '"src/checkout.ts"'],
  ] as const) {
    const { status, body } = await post(`/tools/${tool}`, { workspaceRoot: root, ...args });
    expect([tool, status, JSON.stringify(body)]).toEqual([tool, 200, expect.stringContaining(part)]);
    const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: tool, arguments: args } };
    expect(JSON.parse((await post('/mcp', call)).body.result.content[0].text)).toEqual(body);
  }

  const find = (workspaceRoot: string) => post('/tools/findSymbol', { workspaceRoot, symbol: 'checkout' });
  expect(JSON.stringify((await find(allowed)).body)).toContain('"src/checkout.ts"');
  expect(JSON.stringify((await find(join(root, 'src'))).body)).toContain('"checkout.ts"');
  for (const folder of [registered, '..']) expect(await find(folder)).toMatchObject(refusal(403, 'outside_root'));
  child.kill('SIGTERM');
  expect(await ended).toEqual({
    ...(has('signals') ? { status: 0, signal: null } : { status: null, signal: 'SIGTERM' }),
    stderr: '',
  });
});

test.each(ERAS)('--stdio serves a client of %s, within the allowed roots', async (era) => {
  const [root, allowed] = [unpack(SHOP), unpack(SHOP)];
  const mode = era === '2026-07-28' ? { pin: era } : ('legacy' as const);
  const client = new Client({ name: 'test', version: '1.0.0' }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  const env = scratchEnv({ CODE_INTEL_ALLOWED_WORKSPACE_ROOTS: `${allowed}-other;${allowed}` });
  const args = [CLI, '--stdio', `--workspaceRoot=${root}`];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  const find = async (more = {}) =>
    JSON.stringify(await client.callTool({ name: 'findDefinitions', arguments: { ...SYMBOL, ...more } }));
  expect(await find()).toContain('4:14');
  expect(await find({ workspaceRoot: allowed })).toContain('4:14');
  expect(await find({ workspaceRoot: unpack(SHOP) })).toContain('allowed workspace roots');
});
