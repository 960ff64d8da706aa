/** Trust and `--typed`, through the built command. */
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { makeLink, needs, inCommand } from '../support/platform.js';
import { CLI, scratchEnv, sextant, start } from '../surfaces/built.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { HANGING, REMAPPED, survivors } from './support.js';

const PATIENT = { timeout: 50_000, interval: 100 };

function workspace(archive: string) {
  const root = unpack(archive, { useGit: false });
  const env = scratchEnv({ SEXTANT_CONFIG_DIR: temporaryFolder() });
  const run = (args: string[], extra = {}) => sextant(root, ['--root', root, ...args], { env: { ...env, ...extra } });
  return { root, env, run };
}

test('trust is granted, listed and revoked, even for a folder that is gone', () => {
  const { root, env, run } = workspace(REMAPPED);
  const list = () => sextant(env.SEXTANT_CACHE_DIR, ['trust', '--list'], { env }).stdout;
  expect(list()).toBe('');
  expect(run(['trust']).status).toBe(0);
  expect(list()).toBe(`${root}\n`);
  rmSync(root, { recursive: true });
  const revoke = sextant(env.SEXTANT_CACHE_DIR, ['trust', '--revoke', '--root', root], { env });
  expect(revoke.stdout).toBe(`${root} is no longer trusted.\n`);
  expect(list()).toBe('');
});

test('an untrusted workspace runs nothing, and gets one line with the command', () => {
  const { root, run } = workspace(`${REMAPPED}${HANGING}-- tool.py --\nprint()\n`);
  expect(run(['index', '--typed'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Typed 0 of 4 files'),
    stderr: `sextant: unavailable: compilers run only in a trusted workspace; run \`sextant trust --root ${inCommand(root)}\`.\n`,
  });
  expect(existsSync(join(root, 'pids'))).toBe(false);
});

test('settings inside the workspace grant nothing', () => {
  const { root, env, run } = workspace(REMAPPED);
  run(['trust']);
  cpSync(env.SEXTANT_CONFIG_DIR, join(root, 'settings'), { recursive: true });
  const link = join(temporaryFolder(), 'link');
  makeLink(join(root, 'settings'), link);
  for (const SEXTANT_CONFIG_DIR of ['settings', link]) {
    expect(run(['index', '--typed'], { SEXTANT_CONFIG_DIR }).stderr).toContain('unavailable');
    expect(run(['trust'], { SEXTANT_CONFIG_DIR })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('inside the workspace'),
    });
  }
});

test('a missing compiler is one line, and the other languages are exported typed', () => {
  const { run } = workspace(`${REMAPPED}-- main.go --\npackage main\n`);
  run(['trust']);
  const { status, stdout, stderr } = run(['export', '--format', 'jsonl', '--typed'], { PATH: temporaryFolder() });
  expect(status).toBe(0);
  expect(stderr).toMatch(/^sextant: unavailable: Go was not found on PATH; .*\n$/);
  expect(stdout).toMatch(/"target":"model.ts#User.save".*"evidence":"typed"/);
  expect(run(['status']).stdout).toMatch(
    /go: .*tier syntactic\ntypescript: .*tier typed in 3 of 3 files \(TypeScript 7/,
  );
});

test('the server types in the background', async () => {
  const { root, env, run } = workspace(REMAPPED);
  run(['trust']);
  const client = new Client({ name: 'test', version: '1.0.0' });
  onTestFinished(() => client.close());
  const args = [CLI, 'mcp', '--typed', '--root', root];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  const status = async () => JSON.stringify(await client.callTool({ name: 'repo_status' }));
  await expect.poll(status, PATIENT).toContain('tier typed in 3 of 3 files');
});

test.each(['mcp', 'index'])('%s --typed leaves no compiler behind when it is stopped', async (command) => {
  needs('signals');
  const { root, env, run } = workspace(REMAPPED + HANGING);
  run(['trust']);
  const { child, ended } = start(root, [command, '--typed', '--root', root], env);
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1.0.0' } };
  for (const message of [{ id: 1, method: 'initialize', params }, { method: 'notifications/initialized' }])
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  await expect.poll(() => existsSync(join(root, 'pids')) && survivors(root).length, PATIENT).toBe(2);
  child.kill(command === 'mcp' ? 'SIGTERM' : 'SIGHUP');
  await ended;
  await expect.poll(() => survivors(root), PATIENT).toEqual([]);
});
