import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { selectToolsets } from '../../src/app/tools/catalog.js';
import { hookCallOf, hookCommand } from '../../src/surfaces/install/hooks/command.js';
import { SKILL } from '../../src/surfaces/install/hooks/skill.js';
import { allowedName, slashed, inCommand } from '../support/platform.js';
import { shell } from '../support/programs.js';
import { temporaryFolder } from '../support/txtar.js';
import { NODE, put, scratchHome, SCRIPT, settingsIn, treeOf } from './home.js';
import { sampleFiles } from './samples.js';

const ALL = '--only claude-code,codex,cursor,gemini,pi';
const CLAUDE = '.claude/settings.json';
const MINE = { type: 'command', command: './lint.sh' };
const OWN_HOOKS = {
  [CLAUDE]: `${JSON.stringify({ model: 'large', hooks: { Stop: [{ hooks: [MINE] }], PreToolUse: [] } }, null, '\t')}\n`,
  '.codex/hooks.json': '{"hooks":{}}',
  '.cursor/hooks.json':
    '\uFEFF{\r\n  // mine\r\n  "version": 1,\r\n  "hooks": { "stop": [{ "command": "./a.sh" },] }\r\n}',
};

test.each([
  ['an empty home', {}, 'user'],
  ['files as people keep them', { ...sampleFiles('user'), ...OWN_HOOKS }, 'user'],
  ['a project', {}, 'project'],
])('in %s, a dry run and a second run write nothing, and uninstalling restores every byte', (_, files, scope) => {
  const { home, project, env, run } = scratchHome(files);
  const state = () => [treeOf(home), treeOf(project), existsSync(env.SEXTANT_CONFIG_DIR!)];
  const [before, flags] = [state(), `${ALL} --scope ${scope}`];
  expect(run(`hooks install ${flags} --dry-run`).stdout).toContain('hooks would be added to');
  expect(state()).toEqual(before);
  expect(run(`hooks install ${flags}`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Open \/hooks in Codex[^]*`sextant trust`/),
  });
  const installed = state();
  expect(run(`hooks install ${flags}`).stdout.match(/up to date/g)).toHaveLength(9);
  expect(state()).toEqual(installed);
  expect(run(`hooks uninstall --scope ${scope}`).status).toBe(0);
  expect(state()).toEqual(before);
});

test("writes each client's own shape, units and matchers beside the user's hooks", () => {
  const { run, read } = scratchHome(OWN_HOOKS);
  run(`hooks install ${ALL}`);
  const command = (event: string, client: string) =>
    expect.stringContaining(`cli.cjs hook ${event} --client ${client}`);
  expect(read(CLAUDE).hooks.Stop).toEqual([
    { hooks: [MINE] },
    { hooks: [{ type: 'command', command: command('Stop', 'claude-code'), timeout: 120 }] },
  ]);
  expect(read('.cursor/hooks.json').hooks.stop[1]).toEqual({ command: command('stop', 'cursor'), timeout: 120 });
  expect(read('.gemini/settings.json').hooks.AfterTool[0].hooks[0].timeout).toBe(30_000);
  const matched = (matcher: string, names: string) => names.split(' ').filter((name) => new RegExp(matcher).test(name));
  expect(
    matched(
      read(CLAUDE).hooks.PostToolUse[0].matcher,
      'Edit TodoWrite Grep mcp__plugin_sextant_sextant__read_symbol mcp__docs__search',
    ),
  ).toEqual(['Edit', 'mcp__plugin_sextant_sextant__read_symbol']);
  expect(read('.codex/config.toml').mcp_servers.sextant.args).toEqual([SCRIPT, 'mcp', '--toolsets', 'checks']);
});

test('takes back from an MCP entry only what it added', () => {
  const own = { command: 'npx', args: ['sextant', 'mcp', '--toolsets=text', '--typed'], env: { A: 'b' } };
  const { home, run, read } = scratchHome({ '.cursor/mcp.json': JSON.stringify({ mcpServers: { sextant: own } }) });
  run('mcp install --only gemini --profile checks');
  const before = treeOf(home);
  run(`hooks install ${ALL}`);
  expect(read('.cursor/mcp.json').mcpServers.sextant).toEqual({
    ...own,
    args: ['sextant', 'mcp', '--toolsets=text,checks', '--typed'],
  });
  run('mcp install --only claude-code');
  run('hooks uninstall');
  expect(read('.claude.json').mcpServers.sextant.args).toEqual([SCRIPT, 'mcp']);
  run('mcp uninstall --only claude-code');
  expect(treeOf(home)).toEqual(before);
});

test('leaves a broken or foreign file alone, and does the other clients', () => {
  const files = {
    [CLAUDE]: '{"hooks": {"Stop": "x"}}',
    '.codex/hooks.json': '{',
    '.pi/agent/extensions/sextant.js': 'mine',
  };
  const { home, run } = scratchHome(files);
  const { status, stderr } = run(`hooks install ${ALL}`);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/3 files left alone: .*hooks.Stop.*not valid JSON.*did not write/),
  ]);
  for (const [path, text] of Object.entries(files)) expect(readFileSync(join(home, path), 'utf8')).toBe(text);
  expect([existsSync(join(home, '.claude.json')), existsSync(join(home, '.cursor/hooks.json'))]).toEqual([false, true]);
  expect(run('hooks install --only vscode')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no hooks for VS Code'),
  });
});

test("doctor notices a broken hook, and its remedy keeps the user's hook and time limit", () => {
  const moved = { type: 'command', command: `/old/node ${SCRIPT} hook PreToolUse --client claude-code`, timeout: 99 };
  const shared = { type: 'command', command: 'sextant hook Stop' };
  const hooks = { PreToolUse: [{ hooks: [moved] }], Stop: [{ hooks: [shared, MINE] }] };
  const { run, read } = scratchHome({ [CLAUDE]: JSON.stringify({ hooks }) });
  const broken = run('doctor --json');
  const check = JSON.parse(broken.stdout).checks.at(-1);
  expect([broken.status, check]).toMatchObject([1, { status: 'failed', message: 'hooks: /old/node does not exist' }]);
  run(check.remedy.replace(/^sextant /, ''));
  expect(run('hooks status')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^ok +Claude Code .*6 events/),
  });
  expect(read(CLAUDE).hooks).toMatchObject({
    PreToolUse: [{ hooks: [{ timeout: 99 }] }],
    Stop: [{ hooks: [MINE] }, { hooks: [{ timeout: 120 }] }],
  });
});

test('a command survives any path, and does not block the agent when Node is gone', () => {
  const folder = join(temporaryFolder(), allowedName(`it's "my" $HOME \`x\` é\\`));
  put(folder, { 'dist/cli.cjs': 'console.log(process.argv.slice(2).join())' });
  const script = join(folder, 'dist/cli.cjs');
  const line = hookCommand({ node: NODE, script }, 'codex', 'Stop', 'sh');
  expect(execFileSync(shell(), ['-c', line], { encoding: 'utf8' })).toBe('hook,Stop,--client,codex\n');
  expect(hookCallOf(line)?.program).toEqual([NODE, script].map(slashed));
  expect(
    spawnSync(shell(), ['-c', hookCommand({ node: '/gone/node', script }, 'gemini', 'BeforeTool', 'sh')]).status,
  ).toBe(1);

  const windows = { node: 'C:\\Program Files\\node.exe', script: "C:\\O'Neil\\dist\\cli.cjs" };
  const powerShell = hookCommand(windows, 'gemini', 'AfterTool', 'powershell', 'win32');
  expect(powerShell).toBe("& 'C:/Program Files/node.exe' 'C:/O''Neil/dist/cli.cjs' hook AfterTool --client gemini");
  expect(hookCallOf(powerShell)?.program).toEqual(['C:/Program Files/node.exe', "C:/O'Neil/dist/cli.cjs"]);
});

test('the plugin has what installing writes, and overwrites nothing else', () => {
  const { home, project, run, read } = scratchHome();
  run('hooks install --only claude-code');
  const plugin = join(home, 'plugin');
  for (const _ of ['new', 'again'])
    expect(run(`hooks plugin ${plugin}`).stdout).toContain(`marketplace add ${inCommand(plugin)}`);
  expect(settingsIn(join(plugin, 'hooks/hooks.json'))).toEqual(read(CLAUDE));
  expect(settingsIn(join(plugin, '.mcp.json'))).toEqual(read('.claude.json'));
  expect(run(`hooks plugin ${project}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('holds something else'),
  });
});

test("the plugin's skill names only tools that the plugin serves", () => {
  const served = selectToolsets(['checks']).flatMap(({ tools }) => tools.map(({ name }) => `\`${name}\``));
  expect(served).toEqual(expect.arrayContaining(SKILL.match(/`\w+`/g)!));
});
