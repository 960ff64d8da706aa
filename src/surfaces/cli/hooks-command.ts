/** `sextant hooks`, which a person runs. A client runs `sextant hook`. */
import type { Command } from 'commander';
import { addAllowEditCommand } from '../hooks/commands.js';
import { addToList, examples, rootOf, type JsonFlag } from './conventions.js';
import { deliver, selectionOf, withSelection, type SelectionFlags } from './install-commands.js';

const ONLY = 'claude-code, codex, cursor, gemini or pi';

export function addHooksCommand(program: Command): void {
  const hooks = program
    .command('hooks')
    .description("Check an agent's edits as it makes them")
    .addHelpText('after', examples('sextant hooks install'));

  withSelection(hooks.command('install'), ONLY)
    .description("Add Sextant's hooks to each client that is found, and serve it the checks toolset")
    .addHelpText('after', examples('sextant hooks install', 'sextant hooks install --only codex --scope project'))
    .action(async (flags: SelectionFlags) => {
      const { installHooks } = await import('../install/hooks/install.js');
      await deliver(installHooks(selectionOf(program, flags)));
    });

  withSelection(hooks.command('uninstall'), ONLY)
    .description('Take back what `hooks install` added')
    .addHelpText('after', examples('sextant hooks uninstall --only cursor'))
    .action(async (flags: SelectionFlags) => {
      const { uninstallHooks } = await import('../install/hooks/install.js');
      await deliver(uninstallHooks(selectionOf(program, flags)));
    });

  hooks
    .command('status')
    .description("List each client's hooks, and what is wrong with them")
    .option('--only <a,b>', `these clients: ${ONLY}`, addToList)
    .option('--json', 'print the list as JSON')
    .addHelpText('after', examples('sextant hooks status'))
    .action(async ({ only, json = false }: SelectionFlags & JsonFlag) => {
      const { hookStatus } = await import('../install/hooks/examine.js');
      await deliver(hookStatus({ only, root: rootOf(program), json }));
    });

  hooks
    .command('plugin')
    .description('Write a Claude Code plugin with the server, the hooks and a skill')
    .argument('[dir]', "where to write it (default: in Sextant's data folder)")
    .addHelpText('after', examples('sextant hooks plugin'))
    .action(async (folder: string | undefined) => {
      const { writePlugin } = await import('../install/hooks/plugin.js');
      await deliver(writePlugin(folder));
    });
  addAllowEditCommand(hooks);
}
