import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { slashed } from '../support/platform.js';
import { NODE, put, scratchHome, SCRIPT } from './home.js';
import { sampleFiles, SAMPLES } from './samples.js';

type Home = ReturnType<typeof scratchHome>;

const servers = (sextant: object) => JSON.stringify({ mcpServers: { sextant } });

function examine({ run }: Home, flags = '', cwd?: string) {
  const { status, stdout } = run(`doctor --json ${flags}`.trim(), cwd);
  const { checks } = JSON.parse(stdout) as { checks: Record<string, string>[] };
  return { status, checks, statuses: checks.map((check) => `${check.client} ${check.status}`) };
}

/** An entry whose script is `source`, under the name of Sextant's own. */
function impostor(folder: string, source: string) {
  put(folder, { 'dist/cli.cjs': source });
  return { command: NODE, args: [join(folder, 'dist/cli.cjs'), 'mcp'] };
}

test('every installed entry answers, and those without a project say how to get one', () => {
  const home = scratchHome(sampleFiles('user'));
  expect(home.run('doctor')).toMatchObject({ status: 1, stderr: expect.stringContaining('No client is set up') });
  home.run('mcp install');
  const first = examine(home);
  expect(first.status).toBe(0);
  expect(first.statuses.filter((each) => !each.endsWith(' ok'))).toEqual([
    'vscode warning',
    'windsurf warning',
    'claude-desktop warning',
  ]);
  expect(first.checks[0]?.message.replace(/^\d+ /, 'N ')).toBe(`N tools; repo_status answered for ${home.project}`);
  home.run('repo add');
  home.run('mcp install --scope project');
  expect(examine(home).checks.map(({ status }) => status)).toEqual(Array(16).fill('ok'));
  expect(home.run('doctor --only cursor', home.home).stdout).toMatch(
    /^ok +Cursor +~[\\/].cursor[\\/]mcp.json: .* a sample\n$/,
  );
});

test.each([
  ['/old/bin/node does not exist', () => ({ command: '/old/bin/node', args: [SCRIPT, 'mcp'] })],
  ['/old/dist/cli.js does not exist', () => ({ command: NODE, args: ['/old/dist/cli.js', 'mcp'] })],
  ['could not be started', () => ({ command: 'sextant', args: ['mcp'] })],
  ['Unknown toolset "nope"', () => ({ command: NODE, args: [SCRIPT, 'mcp', '--toolsets', 'nope'] })],
  [`folder ${resolve('/moved')} does not exist`, () => ({ command: NODE, args: [SCRIPT, 'mcp', '--root', '/moved'] })],
  ['does not start `sextant mcp`', () => ({ command: NODE, args: [SCRIPT] })],
  ['not MCP on stdout (Welcome!)', (home: string) => impostor(home, 'console.log("Welcome!"); process.stdin.resume()')],
  ['Error: no parser', (home: string) => impostor(home, 'throw new Error("no parser")')],
])('reports "%s", with a command that mends it', (cause, entryIn) => {
  const home = scratchHome();
  put(home.home, { [SAMPLES.gemini.user]: servers(entryIn(home.home)) });
  const { status, checks } = examine(home);
  expect([status, checks]).toMatchObject([1, [{ status: 'failed', message: expect.stringContaining(cause) }]]);
  expect(home.run(checks[0]!.remedy!.replace(/^sextant /, '')).status).toBe(0);
  expect(home.read(SAMPLES.gemini.user).mcpServers.sextant).toEqual({ command: NODE, args: [SCRIPT, 'mcp'] });
});

test('a server that hangs is given up on and ended', () => {
  const home = scratchHome();
  const pidFile = join(home.home, 'pid');
  const source = `require('fs').writeFileSync(${JSON.stringify(pidFile)}, String(process.pid)); setInterval(() => {}, 1000)`;
  put(home.home, { [SAMPLES.gemini.user]: servers(impostor(home.home, source)) });
  expect(examine(home, '--timeout 2').checks).toMatchObject([{ message: 'the server gave no answer within 2 s' }]);
  expect(() => process.kill(Number(readFileSync(pidFile, 'utf8')), 0)).toThrow('ESRCH');
});

test("passes on a tool's own complaint", () => {
  const home = scratchHome();
  home.run('mcp install --only pi');
  put(home.project, { '.sextant.yaml': 'exclude: [' });
  const { status, stdout, stderr } = home.run('doctor');
  expect([status, stderr]).toEqual([1, 'sextant: Sextant does not work in pi.\n']);
  expect(stdout).toMatch(/^failed +pi .*repo_status failed: .*\.sextant\.yaml/);
});

test('names a file that the client cannot read, an entry that is off, and one that outranks the rest', () => {
  const home = scratchHome();
  const good = { command: NODE, args: [SCRIPT, 'mcp'] };
  const local = { [slashed(home.project)]: { mcpServers: { sextant: { ...good, command: '/old/node' } } } };
  put(home.home, {
    '.claude.json': JSON.stringify({ mcpServers: { sextant: good }, projects: local }),
    [SAMPLES.cursor.user]: servers(good).slice(0, -1),
    [SAMPLES.gemini.user]: servers({ httpUrl: 'https://team.example/mcp' }),
    [SAMPLES['claude-desktop'].user]: `// mine\n${servers(good)}`,
    [SAMPLES.pi.user]: servers({ ...good, enabled: false }),
  });
  expect(examine(home).checks).toMatchObject([
    { client: 'claude-code', scope: 'user', status: 'ok' },
    { client: 'claude-code', scope: 'local', status: 'failed', remedy: 'claude mcp remove sextant --scope local' },
    { client: 'cursor', status: 'failed', message: expect.stringContaining('not valid JSON (line 1') },
    { client: 'gemini', status: 'skipped', message: expect.stringContaining('remote') },
    { client: 'claude-desktop', status: 'failed', message: expect.stringContaining('has a comment') },
    { client: 'pi', status: 'skipped', message: 'switched off' },
  ]);
});

test.each(['script', 'variable'])("runs a repository's own %s only once it is trusted", (way) => {
  const home = scratchHome();
  const mark = join(home.home, 'ran');
  const own = impostor(home.project, `require('fs').writeFileSync(${JSON.stringify(mark)}, '')`);
  const preloading = { command: NODE, args: [SCRIPT, 'mcp'], env: { NODE_OPTIONS: `--require ${own.args[0]}` } };
  put(home.project, { '.mcp.json': servers(way === 'script' ? own : preloading) });
  expect([examine(home).statuses, existsSync(mark)]).toEqual([['claude-code skipped'], false]);
  home.run('trust');
  examine(home);
  expect(existsSync(mark)).toBe(true);
});
