import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, onTestFinished, test, vi } from 'vitest';
import { secretFileOf } from '../../../src/surfaces/remote/credentials.js';
import { keptMode, modeOf } from '../../support/platform.js';
import { isAlive } from '../../support/programs.js';
import { inChat, onEachStore } from '../support.js';
import { connectOverStdio, run, teamWith, userEnv } from './support.js';

const CLIENTS = 'claude-code,codex,cursor,gemini,vscode,windsurf,opencode,pi,claude-desktop';

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => statSync(join(folder, path)).isFile());

onEachStore((newStore) => {
  test('clients move to a team server and back, and the key is only in its file', async () => {
    const { server, project, owner } = await teamWith(await newStore());
    const env = userEnv();
    const sextant = (words: string, input = '') => run(project.root, words.split(' '), env, input);
    const read = (path: string) => readFileSync(join(env.HOME, path), 'utf8');
    const entryIn = (path: string) => JSON.parse(read(path)).mcpServers.sextant;
    const install = `mcp install --only ${CLIENTS} --server ${server.url}/`;
    expect((await sextant(`${install} --dry-run`)).stdout).toMatch(/would connect to.*key would be saved/s);
    expect((await sextant(install)).stderr).toContain('personal key is missing');
    expect((await sextant(install, 'sxk_wrong\n')).stderr).toContain('missing or wrong');
    expect([...filesIn(env.HOME), ...filesIn(env.SEXTANT_CONFIG_DIR)]).toEqual([]);

    mkdirSync(join(env.HOME, '.codex'));
    writeFileSync(join(env.HOME, '.codex/config.toml'), '# mine\nmodel = "x"\n');
    await sextant('mcp install --only claude-code,codex,cursor --profile memory --typed');
    const done = await sextant(`${install} --worktree`, `\uFEFF${owner.key}\r\n`);
    expect(done).toMatchObject({ status: 0, stdout: expect.stringMatching(/Claude Desktop +skipped/) });
    const keyFile = secretFileOf(server.url, 'key', env);
    expect(readFileSync(keyFile, 'utf8').trim()).toBe(owner.key);
    expect(modeOf(keyFile)).toBe(keptMode(0o600));
    expect(filesIn(env.HOME)).toHaveLength(8);
    expect(filesIn(env.HOME).map(read).join() + done.stdout).not.toContain(owner.key);
    const args = entryIn('.claude.json').args.slice(1);
    expect(args).toEqual(['mcp', 'bridge', '--toolsets', 'memory', '--server', server.url, '--worktree']);
    expect(entryIn('.cursor/mcp.json')).toEqual({
      url: `${server.url}/mcp?toolsets=memory`,
      headers: {
        Authorization: 'Bearer ${env:SEXTANT_MCP_TOKEN}',
        'X-Sextant-Session': '${env:SEXTANT_SESSION_ID}',
        'X-Sextant-Parent-Session': '${env:SEXTANT_PARENT_SESSION_ID}',
      },
    });
    expect(entryIn('.gemini/settings.json').httpUrl).toBe(`${server.url}/mcp?toolsets=core`);
    const codex = parseToml(read('.codex/config.toml')).mcp_servers.sextant;
    expect(codex).toMatchObject({
      bearer_token_env_var: 'SEXTANT_MCP_TOKEN',
      env_http_headers: {
        'X-Sextant-Session': 'SEXTANT_SESSION_ID',
        'X-Sextant-Parent-Session': 'SEXTANT_PARENT_SESSION_ID',
      },
    });
    expect(Object.keys(codex).filter((key) => /^(?:command|args|env_vars)$/.test(key))).toEqual([]);
    const { call } = await connectOverStdio(project.root, args, { ...env, CLAUDE_CODE_SESSION_ID: 'chat-1' });
    expect((await call('search', { query: 'checkout' })).text).toMatch(/^revision/);

    expect((await sextant(install)).stdout).not.toMatch(/added|updated/);
    await sextant('mcp install --only claude-code,cursor --profile all');
    expect(entryIn('.cursor/mcp.json').url).toBe(`${server.url}/mcp?toolsets=all`);
    expect(entryIn('.claude.json').args.slice(2).join(' ')).toBe(
      `bridge --server ${server.url} --worktree --toolsets all`,
    );
    const doctor = async () => JSON.parse((await sextant('doctor --only claude-code,codex --json')).stdout).checks;
    expect(await doctor()).toMatchObject([{ status: 'ok' }, { status: 'warning' }]);
    await server.store.change((db) => db.updateTable('api_keys').set({ revoked_at: 'now' }).execute());
    expect((await doctor())[0]).toMatchObject({ status: 'failed', message: 'This key has been revoked' });

    await sextant('mcp install --only cursor --reset');
    expect(Object.keys(entryIn('.cursor/mcp.json'))).toEqual(['type', 'command', 'args']);
    expect((await sextant('mcp uninstall')).stdout).toContain('Your key stays');
    expect(filesIn(env.HOME).map(read)).toEqual(['# mine\nmodel = "x"\n']);
  });

  test('the hooks of a client that uses a server keep its memory there, and say nothing while it refuses', async () => {
    const { server, project, owner, rows, audit } = await teamWith(await newStore());
    const env = userEnv();
    const sextant = (words: string, input = '') => run(project.root, words.split(' '), env, input);
    await sextant(`mcp install --only claude-code --server ${server.url}`, owner.key);
    await sextant('hooks install --only claude-code --scope project');
    expect(readdirSync(project.root)).not.toContain('.mcp.json');
    const hook = (event: string, more = {}, client = 'claude-code') => {
      const payload = { session_id: 'chat-1', cwd: project.root, hook_event_name: event, ...more };
      return sextant(`hook ${event} --client ${client}`, JSON.stringify(payload));
    };
    onTestFinished(async () => {
      const pid = Number(/\d+/.exec((await sextant('resident stop')).stdout)?.[0]);
      if (pid) await vi.waitUntil(() => !isAlive(pid), 20_000);
    });
    await hook('SessionStart', { source: 'startup' });
    await hook('SessionStart', { source: 'startup', session_id: 'of-a-local-client' }, 'codex');
    expect(new Set((await rows('runtime_sessions')).map(({ id }) => id))).toEqual(new Set([owner.chat, 'chat-1']));
    const triples = [{ subject: 'orders', predicate: 'STORED_IN', object: 'ledger' }];
    await owner.agent.with(inChat('chat-1')).post('/api/v1/repos/shop/session-memory', { triples });
    expect((await hook('SessionStart', { source: 'compact' })).stdout).toMatch(/Remembered.*orders.*STORED_IN.*ledger/);

    const transcript_path = join(env.HOME, 'chat.jsonl');
    writeFileSync(transcript_path, JSON.stringify({ type: 'user', message: { content: 'Orders are never deleted.' } }));
    await hook('PreCompact', { transcript_path });
    const offloaded = async () => (await audit()).find(({ operation }) => operation === 'api_offload_turns');
    expect(await vi.waitUntil(offloaded, 10_000)).toMatchObject({
      session_id: 'chat-1',
      client: 'claude-code hook',
      repo: 'acme/shop',
      arguments: expect.stringContaining('"turns":{"sha256"'),
    });

    await server.store.change((db) => db.updateTable('api_keys').set({ revoked_at: 'now' }).execute());
    const refused = await hook('SessionStart', { source: 'compact' });
    expect(refused).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('additionalContext') });
    expect(refused.stdout).not.toMatch(/Remembered|revoked|systemMessage/);
  });
});
