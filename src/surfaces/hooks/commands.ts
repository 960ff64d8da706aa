/** The commands around the resident server. `sextant hook` itself is run by the launcher, and is here for its help. */
import type { Command } from 'commander';
import { InputError } from '../../workspace/input-error.js';
import { resolveRoot } from '../../workspace/root.js';
import { examples, rootOf } from '../cli/conventions.js';
import { print } from '../cli/output.js';

export function addResidentCommands(program: Command): void {
  const root = (): string => resolveRoot(rootOf(program), process.cwd());
  program
    .command('hook <event>')
    .summary("Answer one of an agent's hooks")
    .description("Answer one of an agent's hooks, whose payload is on stdin. `sextant hooks install` sets that up.")
    .option('--client <name>', 'claude-code, codex, cursor, gemini, or sextant for any other agent')
    .addHelpText('after', examples('sextant hook PostToolUse --client claude-code < payload.json'))
    .action(() => {
      throw new InputError(
        'invalid_argument',
        '`hook` must be the first word. Its payload says which worktree it is about.',
      );
    });

  const resident = program
    .command('resident')
    .summary('Run or stop the server behind the hooks')
    .description(
      "Run this worktree's server for hooks. A hook starts it when it is needed, and it exits after 30 idle minutes.",
    )
    .allowExcessArguments(false)
    .addHelpText('after', examples('sextant resident stop'))
    .action(async () => {
      await (await import('./resident.js')).runResident(root());
      // A hook that is still connected must not keep it alive.
      process.exit();
    });
  resident
    .command('stop')
    .description('Stop it, and its language servers.')
    .addHelpText('after', examples('sextant resident stop'))
    .action(async () => {
      const { askResident } = await import('../../app/hooks/resident-link.js');
      const said = await askResident({ root: root(), stop: true }, AbortSignal.timeout(10_000));
      await print(said ? `Stopped process ${said.pid}.` : 'None is running for this worktree.');
    });
}

export function addAllowEditCommand(hooks: Command): void {
  hooks
    .command('allow-edit <file>')
    .description('Let the next edit of a file pass the read guard.')
    .addHelpText('after', examples('sextant hooks allow-edit src/server.ts'))
    .action(async (file: string) => {
      const { sendHookEvent } = await import('./send.js');
      const { notice } = await sendHookEvent({ kind: 'allow_edit', file, session: '', cwd: process.cwd() });
      await print(notice ?? 'This folder is in no git worktree, so no edit is guarded.');
    });
}
