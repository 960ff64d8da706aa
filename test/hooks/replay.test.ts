/** Plays each client's part: it picks hooks from the installed file by their matchers, and runs them in a shell. */
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settingsIn } from '../install/home.js';
import { homeAt } from '../support/platform.js';
import { shell } from '../support/programs.js';
import { sextant, SHOP } from '../surfaces/built.js';
import { temporaryFolder } from '../support/txtar.js';
import { DIALECTS, type Dialect, type Step } from './payloads.js';
import { hookedProject } from './support.js';

const GUARDED = `${SHOP}-- .sextant.yaml --\nhooks: {read_guard: true}\n`;
const [OLD_LINE, NEW_LINE] = ['export class DiskStore implements Store {', 'export class FileStore implements Store {'];

/** On Windows some clients run their hooks in PowerShell, whose commands start with its call operator. */
const inShell = (command: string): [string, string[]] =>
  command.startsWith('& ') ? ['powershell', ['-NoProfile', '-Command', command]] : [shell(), ['-c', command]];

function installed(client: string) {
  const { root, env } = hookedProject(GUARDED);
  const home = temporaryFolder();
  // No variable of the person who runs the tests may lead to their own clients' files.
  const installing = { ...homeAt(home), SEXTANT_CONFIG_DIR: temporaryFolder(), PATH: process.env.PATH! };
  expect(sextant(root, ['hooks', 'install', '--only', client], { env: installing }).status).toBe(0);
  let calls = 0;

  /** Sends a payload of `dialect` to the hooks that `file` has for `listed`. */
  const fire = (dialect: Dialect, [event, fields]: Step, file = dialect.file, listed = event) => {
    const payload: Record<string, unknown> = { ...dialect.base(root), hook_event_name: event, ...fields };
    const hooks = settingsIn(join(home, file))
      .hooks[listed].filter(({ matcher = '' }) => new RegExp(matcher).test(String(payload.tool_name)))
      .flatMap((item: { hooks?: object[] }) => item.hooks ?? item);
    expect(hooks).toHaveLength(1);
    const options = { cwd: home, env, input: JSON.stringify(payload), encoding: 'utf8' } as const;
    const { status, stdout, stderr } = spawnSync(...inShell(hooks[0].command), options);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).not.toContain('"allow"');
    return stdout === '' ? {} : JSON.parse(stdout);
  };

  const useTool = (dialect: Dialect, [call, result]: [object, object], work = () => {}) => {
    const fields = { ...call, ...(dialect !== DIALECTS.gemini && { tool_use_id: `call-${++calls}` }) };
    const refusal = dialect.refusal(fire(dialect, [dialect.around[0], fields]));
    if (refusal !== undefined) return { refusal };
    work();
    return { context: dialect.context(fire(dialect, [dialect.around[1], { ...fields, ...result }])) };
  };

  const path = join(root, 'src/store.ts');
  const text = readFileSync(path, 'utf8');
  const broken = text.replace(OLD_LINE, NEW_LINE);
  return {
    fire,
    read: (dialect: Dialect) => useTool(dialect, dialect.read(path, text)),
    rename: (dialect: Dialect) =>
      useTool(dialect, dialect.edit(path, OLD_LINE, NEW_LINE, broken), () => writeFileSync(path, broken)),
  };
}

test.each(Object.entries(DIALECTS))('%s goes through a turn, and is kept going only once', (client, dialect) => {
  const { fire, read, rename } = installed(client);
  expect(dialect.context(fire(dialect, dialect.start))).toContain('minimal_context');
  fire(dialect, dialect.prompt('Rename the store.'));

  expect(rename(dialect).refusal).toContain('src/store.ts');
  expect(read(dialect)).toEqual({ context: undefined });
  expect(rename(dialect)).toEqual({ context: expect.stringMatching(/src\/checkout\.ts[^]*DiskStore/) });

  const reason = dialect.followUp(fire(dialect, dialect.stop(false, 'Rename the store.')));
  // The clients know a reason that comes back as a prompt by this start.
  expect(reason).toMatch(/^\[Sextant, automatic\][^]*src\/checkout\.ts/);
  // The agent mends nothing. Some clients submit the reason as a prompt.
  fire(dialect, dialect.prompt(reason!));
  expect(dialect.followUp(fire(dialect, dialect.stop(true, reason!)))).toBeUndefined();
});

test("a stop without a loop guard, or through another client's file, never keeps the turn going", () => {
  const { 'claude-code': claude, cursor } = DIALECTS;
  const { fire, read, rename } = installed('claude-code');
  fire(claude, claude.start);
  read(claude);
  rename(claude);
  expect(fire(cursor, cursor.stop(false, ''), claude.file, 'Stop')).toEqual({});
  expect(fire(claude, ['Stop', { sessionId: 'abc', hookEventName: 'Stop', stop_hook_active: false }])).toEqual({});
  // The blocker is still there, and only the person is told.
  expect(fire(claude, ['Stop', {}])).toEqual({ systemMessage: expect.stringMatching(/blockers? of this turn remain/) });
});
