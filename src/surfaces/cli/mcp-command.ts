import { type Command, Option } from 'commander';
import type { SwitchFlags } from '../../app/caller.js';
import { InputError } from '../../workspace/input-error.js';
import { addToList, examples, rootOf, withSwitches } from './conventions.js';

export interface McpFlags extends SwitchFlags {
  readonly toolsets?: string[];
  readonly repos?: string[];
  readonly output: 'text' | 'json';
  readonly typed?: boolean;
  readonly team?: boolean;
}

export interface BridgeFlags {
  readonly server?: string;
  readonly repo?: string;
  readonly worktree?: boolean;
}

export const WORKTREE_HELP = 'answer from the working tree while it differs from what the server has synced';
export const REPO_HELP = "the server's name for this checkout (default: SEXTANT_REPO, or from its git remote)";

/** Throws for a flag of `mcp` that was given and is not among those that `mode` has a use for. */
export function allowOnly(mcp: Command, mode: string, names: readonly (keyof McpFlags)[]): void {
  const idle = mcp.options.find((option) => {
    const name = option.attributeName();
    return mcp.getOptionValueSource(name) === 'cli' && !names.some((each) => each === name);
  });
  if (idle) throw new InputError('invalid_argument', `${idle.long} has no meaning with ${mode}.`);
}

function addBridgeCommand(program: Command, mcp: Command): void {
  mcp
    .command('bridge')
    .summary("Pass a chat's MCP messages on to a team server")
    .description(
      'Serve MCP on stdin and stdout from a team server. The chat comes from SEXTANT_SESSION_ID or CLAUDE_CODE_SESSION_ID, and the key from SEXTANT_API_TOKEN or the file that `mcp install --server` wrote.',
    )
    .option('--server <url>', 'the team server (default: SEXTANT_SERVER_URL)')
    .option('--repo <name>', REPO_HELP)
    .option('--worktree', `${WORKTREE_HELP} (default: SEXTANT_BRIDGE_WORKTREE)`)
    .addHelpText('after', examples('sextant mcp bridge --server https://sextant.example.com --toolsets memory'))
    .action(async ({ server, repo, worktree }: BridgeFlags) => {
      allowOnly(mcp, 'the bridge', ['toolsets']);
      const { runBridge } = await import('../remote/bridge/bridge.js');
      await runBridge({ server, repo, worktree, root: rootOf(program), toolsets: mcp.opts<McpFlags>().toolsets ?? [] });
      process.exit(0);
    });
}

export function addMcpCommand(program: Command): Command {
  const mcp = withSwitches(program.command('mcp'))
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
    .option('--team', "serve one chat from a team server's own store, with a personal key")
    .addHelpText('after', examples('sextant mcp --toolsets all --root ~/code/shop'))
    .action(async ({ toolsets = [], repos, output, typed = false, team, ...switches }: McpFlags) => {
      if (team) {
        allowOnly(mcp, '--team', ['team', 'toolsets', 'output', 'allowCatalog', 'allowMemory']);
        await (await import('../mcp/team-stdio.js')).serveTeamOverStdio({ toolsets, output, ...switches });
      } else {
        const { serveOverStdio } = await import('../mcp/stdio.js');
        await serveOverStdio({ root: rootOf(program), toolsets, repos, output, typed, ...switches });
      }
      // Stdin may still be open, and would keep the process alive.
      process.exit(0);
    });
  addBridgeCommand(program, mcp);
  return mcp;
}
