import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { keptMode, makeLink, modeOf, slashed } from '../support/platform.js';
import { writeProgram } from '../support/programs.js';
import { temporaryFolder } from '../support/txtar.js';
import { NODE, put, scratchHome, SCRIPT, settingsIn, treeOf } from './home.js';
import { ALL, sampleFiles, SAMPLES } from './samples.js';

const PLAIN = { command: NODE, args: [SCRIPT, 'mcp'] };
const IN_WORKSPACE = { type: 'stdio', command: NODE, args: [SCRIPT, 'mcp', '--root', '${workspaceFolder}'] };
const ENTRIES = {
  'claude-code': { type: 'stdio', ...PLAIN, alwaysLoad: true },
  codex: {
    ...PLAIN,
    env_vars: expect.arrayContaining(['SEXTANT_CACHE_DIR', 'XDG_CONFIG_HOME']),
    startup_timeout_sec: 30,
    tool_timeout_sec: 60,
    omit_tools_from: ['deferred'],
  },
  cursor: IN_WORKSPACE,
  gemini: PLAIN,
  vscode: { type: 'stdio', ...PLAIN },
  windsurf: PLAIN,
  opencode: { type: 'local', command: [NODE, SCRIPT, 'mcp'], timeout: 60_000 },
  'claude-desktop': PLAIN,
  pi: { ...PLAIN, exposure: 'direct' },
};

function isSubsequence(short: string, long: string) {
  let at = 0;
  return short.split('').every((character) => (at = long.indexOf(character, at) + 1) > 0);
}

describe.each([
  ['as they are', (text: string) => text],
  ['with a byte order mark and CRLF', (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['without a last line end', (text: string) => text.trimEnd()],
  ['with empty lines at the end', (text: string) => `${text}\n\n\n`],
])("every client's file, %s", (_, save) => {
  test.each(['user', 'project'] as const)('gains only the entry, once, and is restored at %s scope', (scope) => {
    const { home, project, run } = scratchHome();
    const folder = scope === 'user' ? home : project;
    put(folder, sampleFiles(scope, save));
    const samples = Object.entries(SAMPLES).filter(([, sample]) => sample[scope]);
    const [before, settings] = [treeOf(folder), samples.map(([, sample]) => settingsIn(join(folder, sample[scope]!)))];

    expect(run(`mcp install --scope ${scope} --only ${ALL}`)).toMatchObject({ status: 0, stderr: '' });
    samples.forEach(([id, { key, text, [scope]: path }], at) => {
      const sextant = scope === 'project' && id === 'vscode' ? IN_WORKSPACE : ENTRIES[id as keyof typeof ENTRIES];
      expect(settingsIn(join(folder, path!))).toEqual({ ...settings[at], [key]: { ...settings[at][key], sextant } });
      const written = readFileSync(join(folder, path!), 'utf8');
      expect(isSubsequence(save(text), written)).toBe(true);
      expect(written).not.toMatch(save(text).includes('\r') ? /(?<!\r)\n/ : /\r/);
    });

    const inodes = () => samples.map(([, sample]) => statSync(join(folder, sample[scope]!)).ino);
    const [installed, first] = [treeOf(folder), inodes()];
    expect(run(`mcp install --scope ${scope}`).stdout.match(/up to date/g)).toHaveLength(samples.length);
    expect([treeOf(folder), inodes()]).toEqual([installed, first]);

    expect(run(`mcp uninstall --scope ${scope}`)).toMatchObject({ status: 0, stderr: '' });
    expect(treeOf(folder)).toEqual(before);
  });
});

test('the entry is laid out like its neighbours', () => {
  const { home, run } = scratchHome(sampleFiles('user'));
  run('mcp install --only vscode');
  expect(readFileSync(join(home, SAMPLES.vscode.user), 'utf8')).toContain(
    `\t\t},\n\t\t"sextant": {\n\t\t\t"type": "stdio",\n\t\t\t"command": "${NODE}",\n\t\t\t"args": [\n\t\t\t\t"${SCRIPT}",\n\t\t\t\t"mcp"\n\t\t\t]\n\t\t},\n\t},`,
  );
});

test('files and folders that it created are private, and go again', () => {
  const { home, project, run } = scratchHome();
  const before = treeOf(project);
  for (const scope of ['user', 'project']) expect(run(`mcp install --only ${ALL} --scope ${scope}`).status).toBe(0);
  expect(modeOf(join(home, '.claude.json'))).toBe(keptMode(0o600));
  expect(run('mcp uninstall').stdout).toContain('still set up at project scope');
  run('mcp uninstall --scope project');
  expect([treeOf(home), treeOf(project)]).toEqual([{}, before]);
  expect(run('mcp uninstall')).toEqual({ status: 0, stdout: 'No client has Sextant at user scope.\n', stderr: '' });
});

test('what the user changed in between stays after uninstalling', () => {
  const { home, run, read } = scratchHome();
  run('mcp install --only cursor');
  const { mcpServers } = read('.cursor/mcp.json');
  put(home, { '.cursor/mcp.json': JSON.stringify({ mcpServers: { ...mcpServers, docs: { command: 'docs' } } }) });
  run('mcp uninstall');
  expect(read('.cursor/mcp.json')).toEqual({ mcpServers: { docs: { command: 'docs' } } });
});

test('finds clients by their folder, their program or their variable, and touches no other', () => {
  const { home, bin, env, run } = scratchHome();
  expect(run('mcp install')).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining('No MCP client') });
  mkdirSync(join(home, '.cursor'));
  writeProgram(join(bin, 'gemini'));
  for (const name of ['CODEX_HOME', 'CLAUDE_CONFIG_DIR']) mkdirSync((env[name] = join(home, name)));
  run('mcp install');
  expect(
    Object.keys(treeOf(home))
      .filter((path) => path.includes('/'))
      .sort(),
  ).toEqual(['.cursor/mcp.json', '.gemini/settings.json', 'CLAUDE_CONFIG_DIR/.claude.json', 'CODEX_HOME/config.toml']);
});

test('--dry-run says what it would do, and writes nothing', () => {
  const { home, run } = scratchHome(sampleFiles('user'));
  const before = treeOf(home);
  const { stdout } = run('mcp install --dry-run --profile all');
  expect(slashed(stdout)).toMatch(
    /Codex +would be added to ~\/.codex\/config.toml\n +It would start: .* mcp --toolsets all\n/,
  );
  expect(treeOf(home)).toEqual(before);
  run('mcp install');
  const installed = treeOf(home);
  expect(run('mcp uninstall --dry-run').stdout.match(/would be removed/g)).toHaveLength(9);
  expect(treeOf(home)).toEqual(installed);
});

test('a profile stays until another is given', () => {
  const { run, read } = scratchHome({ '.claude.json': '{}' });
  const entry = () => read('.claude.json').mcpServers.sextant;
  run('mcp install');
  run('mcp install --profile repos,core,navigate --typed');
  const wide = { type: 'stdio', command: NODE, args: [SCRIPT, 'mcp', '--toolsets', 'navigate,repos', '--typed'] };
  expect(entry()).toEqual(wide);
  run('mcp install');
  expect(entry()).toEqual(wide);
  run('mcp install --profile docs,all,code-dev-intel');
  expect(entry().args).toContain('all,code-dev-intel');
  run('mcp install --toolsets core');
  expect(entry()).toEqual({ ...wide, args: [SCRIPT, 'mcp', '--typed'], alwaysLoad: true });
});

test('the switches go into the entry, and stay until they are given again', () => {
  const { run, read } = scratchHome({ '.claude.json': '{}' });
  const flags = () => read('.claude.json').mcpServers.sextant.args.slice(2).join(' ');
  run('mcp install --allow-memory=false --allow-catalog false');
  run('mcp install');
  expect(flags()).toBe('--allow-catalog false --allow-memory false');
  run('mcp install --allow-memory=true');
  expect(flags()).toBe('--allow-catalog false --allow-memory true');
});

test.each([
  '[mcp_servers.sextant] # by hand\ncommand = "sextant"\nargs = ["--root", "/srv", "mcp"]\ntool_timeout_sec = 5\n\n[mcp_servers.sextant.env]\nA = "1"\n',
  'mcp_servers = { sextant = { command = "npx", args = ["-y", "sextant@1", "mcp", "--root", "/srv"], tool_timeout_sec = 5, env.A = "1" } } # by hand\n',
  '[mcp_servers]\nsextant.command = "/old/node" # by hand\nsextant.args = ["/old/dist/cli.js", "mcp", "--root", "/srv"]\nsextant.tool_timeout_sec = 5\nsextant.env = { A = "1" }\n',
])('an entry written by hand keeps its flags and settings, until --reset: %#', (text) => {
  const { home, run, read } = scratchHome({ '.codex/config.toml': text });
  expect(run('mcp install').stdout).toContain('updated in');
  const own = { args: [SCRIPT, 'mcp', '--root', '/srv'], tool_timeout_sec: 5, env: { A: '1' } };
  expect(read('.codex/config.toml')).toEqual({ mcp_servers: { sextant: { ...ENTRIES.codex, ...own } } });
  expect(readFileSync(join(home, '.codex/config.toml'), 'utf8')).toContain('# by hand');
  run('mcp install --reset');
  expect(read('.codex/config.toml')).toEqual({ mcp_servers: { sextant: ENTRIES.codex } });
});

test('--root binds the clients that cannot tell the project, and a project that is no worktree', () => {
  const { run, read } = scratchHome();
  const folder = temporaryFolder();
  const bound = { command: NODE, args: [SCRIPT, 'mcp', '--root', folder] };
  expect(run(`mcp install --only windsurf,gemini --root ${folder}`).stdout).toContain('does not bind Gemini CLI');
  expect(read(SAMPLES.windsurf.user).mcpServers.sextant).toEqual(bound);
  expect(read(SAMPLES.gemini.user).mcpServers.sextant).toEqual(PLAIN);
  run(`mcp install --only gemini --scope project --root ${folder}`);
  expect(settingsIn(join(folder, SAMPLES.gemini.project)).mcpServers.sextant).toEqual(bound);
});

test('files that cannot be used are named with the cause and left alone, and the other clients are done', () => {
  const broken = {
    '.claude.json': '{\n  "a": 1\n  "b": "secret"\n}',
    '.codex/config.toml': 'model = "large"\ntoken = "secret\n',
    '.cursor/mcp.json': '{"mcpServers": []}',
    [SAMPLES.gemini.user]: Buffer.from('{"a": "caf\xe9"}', 'latin1'),
    [SAMPLES.vscode.user]: '{"servers": {"sextant": {"command": "star-charts"}}}',
    [SAMPLES.windsurf.user]: '[]',
    [`${SAMPLES['claude-desktop'].user}/file`]: '',
    [SAMPLES.opencode.user]: '{"mcp": {"sextant": {"type": "remote", "url": "https://team.example/mcp"}}}',
  };
  const { home, run, read } = scratchHome(broken);
  const before = treeOf(home);
  const { status, stdout, stderr } = run(`mcp install --only ${ALL}`);
  for (const cause of [
    '~/.claude.json is not valid JSON (line 3: comma expected)',
    '~/.codex/config.toml is not valid TOML (line 2',
    'mcp.json has an unexpected kind of value at mcpServers',
    'settings.json is not UTF-8 text',
    'mcp.json has another server named sextant',
    'mcp_config.json does not hold a JSON object',
    'claude_desktop_config.json is not a regular file',
    'opencode.jsonc has a remote server named sextant',
  ])
    expect(slashed(stdout)).toContain(cause);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^sextant: 8 files left alone.*\n$/)]);
  expect(stdout + stderr).not.toContain('secret');
  expect(read(SAMPLES.pi.user).mcpServers.sextant).toEqual(ENTRIES.pi);
  run('mcp uninstall');
  expect(treeOf(home)).toEqual(before);
});

test('a linked dotfile stays a link, with its mode and encoding', () => {
  const { home, run } = scratchHome({ 'dotfiles/cursor.json': Buffer.from('\uFEFF{"a": 1}\r\n', 'utf16le') });
  const [target, link] = [join(home, 'dotfiles/cursor.json'), join(home, '.cursor/mcp.json')];
  chmodSync(target, 0o640);
  mkdirSync(join(home, '.cursor'));
  makeLink('../dotfiles/cursor.json', link);
  const before = treeOf(home);
  expect(run('mcp install').stdout).toContain('is saved as UTF-16');
  expect([lstatSync(link).isSymbolicLink(), modeOf(target)]).toEqual([true, keptMode(0o640)]);
  expect(JSON.parse(readFileSync(target, 'utf16le').slice(1))).toEqual({ a: 1, mcpServers: { sextant: IN_WORKSPACE } });
  run('mcp uninstall');
  expect(treeOf(home)).toEqual(before);
});

test('a linked file that held only the entry is left as JSON that its client reads', () => {
  const { home, run } = scratchHome({ 'dotfiles/claude.json': JSON.stringify({ mcpServers: { sextant: PLAIN } }) });
  makeLink('dotfiles/claude.json', join(home, '.claude.json'));
  run('mcp uninstall');
  expect(readFileSync(join(home, '.claude.json'), 'utf8')).toBe('{}\n');
});

test("a project's link may join two clients' files, and leads outside only with trust", () => {
  const { home, project, run } = scratchHome({ 'other.json': '{}' });
  for (const folder of ['.cursor', '.pi']) mkdirSync(join(project, folder));
  makeLink('../.mcp.json', join(project, '.cursor/mcp.json'));
  makeLink(join(home, 'other.json'), join(project, '.pi/mcp.json'));
  const line = 'mcp install --scope project --only claude,cursor,pi';
  expect(run(line)).toMatchObject({ status: 1, stdout: expect.stringContaining('leads out of the project') });
  expect(settingsIn(join(project, '.mcp.json')).mcpServers.sextant.args).toEqual([SCRIPT, 'mcp', '--root', project]);
  expect(settingsIn(join(home, 'other.json'))).toEqual({});
  run('trust');
  expect(run(line).stdout.match(/up to date|added/g)).toEqual(['up to date', 'up to date', 'added']);
});

test.each([
  ['mcp install --only curser', 'did you mean "cursor"?'],
  ['mcp install --only cursor --profile navigat', 'did you mean "navigate"?'],
  ['mcp install --only windsurf --scope project', 'no settings for a project in Windsurf'],
  ['mcp install --scope global', 'user, project'],
  ['mcp install --only cursor --root /no/such/folder', 'does not exist'],
  ['mcp uninstall cursor', 'too many arguments'],
  ['mcp instal', 'did you mean "install"?'],
  ['doctor --timeout soon', 'Give seconds'],
])('sextant %s is a wrong invocation', (line, cause) => {
  const { home, run } = scratchHome();
  expect(run(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(treeOf(home)).toEqual({});
});
