import { type Command, Option } from 'commander';
import type { SwitchFlags } from '../../app/caller.js';
import { addToList, examples, rootOf, withSwitches } from './conventions.js';

export interface McpFlags extends SwitchFlags {
  readonly toolsets?: string[];
  readonly repos?: string[];
  readonly output: 'text' | 'json';
  readonly typed?: boolean;
}

export function addMcpCommand(program: Command): Command {
  return withSwitches(program.command('mcp'))
    .summary('Serve the tools to an agent over MCP')
    .description('Serve the tools over MCP on stdin and stdout, until the client goes. An MCP client starts this.')
    .option('--toolsets <a,b|all>', 'toolsets to serve beside core; `sextant tools` lists them', addToList)
    .option(
      '--repos <a,b>',
      'the only repositories that it may see, from `sextant repo list`; . is its root',
      addToList,
    )
    .addOption(new Option('--output <form>', 'json adds structuredContent').choices(['text', 'json']).default('text'))
    .option('--typed', 'run the compiler tier in the background; needs `sextant trust`')
    .addHelpText('after', examples('sextant mcp --toolsets all --root ~/code/shop'))
    .action(async ({ toolsets = [], repos, output, typed = false, ...switches }: McpFlags) => {
      const { serveOverStdio } = await import('../mcp/stdio.js');
      await serveOverStdio({ root: rootOf(program), toolsets, repos, output, typed, ...switches });
      // Stdin may still be open, and would keep the process alive.
      process.exit(0);
    });
}
