/** The built extension, in a small host, against the real resident server. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { hookedProject } from '../hooks/support.js';
import { isAlive } from '../support/programs.js';
import { temporaryFolder } from '../support/txtar.js';
import { SHOP } from '../surfaces/built.js';
import { startPi } from './host.js';

const edit = (path: string, oldText: string, newText: string) => ({ path, edits: [{ oldText, newText }] });
const RENAME = edit('src/store.ts', 'class DiskStore', 'class FileStore');
const UNDO = edit('src/store.ts', 'class FileStore', 'class DiskStore');
const BROKEN = /checkout\.ts[^]*DiskStore/;

test('a turn gets rules, findings, counts and one check before it ends, in old and new pi', async () => {
  const { root } = hookedProject(SHOP);
  for (const version of ['current', 'old'] as const) {
    const pi = await startPi(root, { version });
    expect(await pi.prompt()).toContain('minimal_context');
    expect(await pi.stop()).toBeUndefined();
    expect(await pi.prompt()).toBeUndefined();
    expect(await pi.call('edit', RENAME)).toMatch(/^done\n[^]*checkout\.ts[^]*DiskStore/);
    expect(pi.seen.status).toMatch(/^sextant: [1-9] blocking, 0 advisory$/);
    expect(await pi.call('lens_diagnostics')).toMatch(BROKEN);
    expect(await pi.stop('aborted')).toBeUndefined();
    expect(await pi.stop()).toMatch(BROKEN);
    expect(await pi.stop()).toBeUndefined();
    expect(pi.seen.notices.at(-1)).toMatch(/of this turn remain/);
    await pi.call('edit', UNDO);

    await pi.emit('session_compact');
    expect(await pi.prompt()).toContain('minimal_context');
    expect(await pi.command('lens-perf')).toMatch(/: p50 \d+ ms, p99 \d+ ms/);
    expect(await pi.command('lens-health')).toContain('hooks are active');
    expect(await pi.command('lens-tdi')).toMatch(/debt/);
    const map = /^The map is in (.*\.html);/.exec(await pi.command('lens-map'))?.[1];
    expect(readFileSync(map, 'utf8')).toContain('id="atlas"');
    expect(await pi.command('lens-tools')).toMatch(/checkers: \d/);
    await pi.command('lens-widget-toggle');
    expect(pi.seen.status).toBeUndefined();
  }
});

test("the read guard counts what pi really showed, and Sextant's own reads", async () => {
  const { root, read } = hookedProject(`${SHOP}-- .sextant.yaml --\nhooks:\n  read_guard: true\n`);
  const pi = await startPi(root);
  await pi.prompt();
  const trim = edit('@src/store.ts', 'item.trim()', 'item.trimEnd()');
  expect(await pi.call('edit', trim)).toMatch(/^blocked: /);
  await pi.call('read', { path: 'src/store.ts' }, { details: { truncation: { truncated: true, outputLines: 2 } } });
  expect(await pi.call('edit', trim)).toMatch(/^blocked: /);
  expect(await pi.call('read_enclosing', { path: 'src/store.ts', line: 11 })).toContain('item.trim()');
  expect(await pi.call('edit', trim)).toMatch(/^done/);
  expect(read('src/store.ts')).toContain('trimEnd');

  const order = edit('src/checkout.ts', "'order'", "'cart'");
  expect(await pi.command('lens-allow-edit')).toContain('Name the file');
  expect(await pi.command('lens-allow-edit', ' @"src/checkout.ts" ')).toContain('src/checkout.ts needs no read');
  expect(await pi.call('edit', order)).toMatch(/^done/);

  await pi.emit('session_tree');
  const again = edit('src/store.ts', 'trimEnd', 'trimStart');
  expect(await pi.call('edit', again)).toMatch(/^blocked: /);
  expect(await pi.command('lens-toggle')).toContain('are off');
  expect(pi.seen.status).toBe('sextant: off');
  expect(await pi.call('edit', again)).toBe('done');
});

test('the flags hold after the server has gone, and the guard fails closed', async () => {
  const { root, command } = hookedProject(SHOP);
  const pi = await startPi(root, { flags: ['lens-guard', 'no-lens-context'] });
  expect(await pi.prompt()).toBeUndefined();
  const pid = Number(/\d+/.exec(command(['resident', 'stop']).stdout)?.[0]);
  await vi.waitUntil(() => !isAlive(pid), { timeout: 20_000, interval: 20 });

  expect(await pi.call('read_symbol', { symbol: 'encodeItem' })).toContain('item.trim()');
  expect(await pi.call('edit', RENAME)).toBe('done');
  expect(await pi.call('bash', { command: 'git commit -am rename' })).toMatch(/^blocked: [^]*DiskStore/);
  expect(await pi.stop()).toBeUndefined();

  expect(await pi.command('lens-context-toggle')).toContain('are on');
  await pi.prompt();
  // The model sees a script's result, and not those of its calls.
  expect(await pi.call('edit', edit('src/store.ts', 'trim()', 'trim(('), { parentToolCallId: 'script' })).toBe('done');
  expect(await pi.call('bash', { command: 'true' })).toContain('store.ts');

  vi.stubEnv('PI_LENS_NO_CONTEXT_INJECTION', '1');
  expect(await (await startPi(root)).prompt()).toBeUndefined();

  writeFileSync(join(root, '.sextant.yaml'), 'hooks: [');
  expect(await pi.call('edit', UNDO)).toMatch(/^done/);
  expect(pi.seen.notices.at(-1)).toContain('goes on unchecked');
  expect(await pi.call('bash', { command: 'git push' })).toMatch(/^blocked: /);
});

test('situational tools wait for the loader, where pi can switch tools', async () => {
  const folder = temporaryFolder();
  const situational = ['ast_grep_search', 'ast_grep_outline', 'lsp_navigation', 'lens_diagnostic_mark'];
  for (const version of ['current', 'old'] as const) {
    const pi = await startPi(folder, { version });
    const { seen } = pi;
    expect(seen.active).toEqual(expect.arrayContaining(['read', 'minimal_context', 'module_report']));
    expect(seen.active.filter((name) => situational.includes(name))).toEqual([]);
    const said = await pi.call('pi_lens_activate_tools', { tools: ['lsp_navigation'] });
    expect(said).toContain('Available starting next turn');
    expect(said.includes("user's next message")).toBe(version === 'old');
    expect(seen.active.filter((name) => ['read', ...situational].includes(name))).toEqual(['read', 'lsp_navigation']);
  }
  const { active } = (await startPi(folder, { version: 'bare' })).seen;
  expect(active).toEqual(expect.arrayContaining(situational));
  expect(active).not.toContain('pi_lens_activate_tools');
  expect(active).not.toContain('grep');
});

test('no handler throws, and a tool outside git says what is wrong', async () => {
  const pi = await startPi(temporaryFolder());
  for (const input of [null, {}, { path: 7 }, { path: 'file://%' }, { path: 'a.ts', edits: [null] }])
    expect(await pi.emit('tool_call', { toolName: 'edit', toolCallId: '1', input })).toBeUndefined();
  expect(pi.seen.notices[0]).toContain('did not check this tool_call');
  expect(await pi.call('search', { query: 'x' })).toMatch(/^failed: Sextant needs a git worktree/);
  pi.context.ui.notify = pi.context.sessionManager.getSessionId = () => {
    throw new Error('This context is stale.');
  };
  expect(await pi.call('bash', { command: 'ls' })).toBe('done');
});
