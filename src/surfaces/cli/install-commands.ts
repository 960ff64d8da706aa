/** The commands that connect agents: `mcp install`, `mcp uninstall`, `mcp agents-md` and `doctor`. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../workspace/input-error.js';
import type { Scope } from '../install/client.js';
import type { InstallOptions, Selection } from '../install/install.js';
import type { Report } from '../install/report.js';
import { addToList, examples, rootOf, type JsonFlag } from './conventions.js';
import { allowOnly, REPO_HELP, WORKTREE_HELP, type BridgeFlags, type McpFlags } from './mcp-command.js';
import { print } from './output.js';

export interface SelectionFlags {
  readonly scope: Scope;
  readonly only?: string[];
  readonly dryRun?: boolean;
}

interface Flags extends JsonFlag, SelectionFlags, BridgeFlags {
  readonly profile?: string[];
  readonly reset?: boolean;
  readonly remove?: boolean;
  readonly file: string;
  readonly timeout: number;
}

const ONLY = 'claude-code, codex, cursor, gemini, vscode, windsurf, opencode, claude-desktop or pi';
const PROFILE = 'core, all, or toolsets to serve beside core';
const DRY_RUN = 'say what would change, and write nothing';
const MAX_TIMEOUT_SECONDS = 3600;

export async function deliver({ text, failure }: Report): Promise<void> {
  if (text !== '') await print(text);
  if (failure !== undefined) throw new InputError('setup_failed', failure);
}

function secondsIn(written: string): number {
  const seconds = Number(written);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give seconds, up to ${MAX_TIMEOUT_SECONDS}.`);
}

/** The flags of a command that edits clients' settings. */
export function withSelection(command: Command, clients: string): Command {
  return command
    .addOption(new Option('--scope <scope>', 'whose settings').choices(['user', 'project']).default('user'))
    .option('--only <a,b>', `these clients, found or not: ${clients}`, addToList)
    .option('--dry-run', DRY_RUN);
}

export function selectionOf(program: Command, { scope, only, dryRun = false }: SelectionFlags): Selection {
  return { scope, only, dryRun, root: rootOf(program) };
}

async function installWithKey(options: InstallOptions & { readonly server: string }): Promise<void> {
  const [{ installForTeam }, { secretIfGiven }] = await Promise.all([
    import('../install/team/install.js'),
    import('./team/secrets.js'),
  ]);
  await deliver(
    await installForTeam(options, () => secretIfGiven({ label: 'Personal key', variable: 'SEXTANT_API_TOKEN' })),
  );
}

export function addInstallCommands(program: Command, mcp: Command): void {
  const editor = (name: string): Command => withSelection(mcp.command(name), ONLY);
  // `mcp` reads its own flags before or after a subcommand.
  const profileOf = ({ profile }: Flags): string[] | undefined => {
    const { toolsets } = mcp.opts<McpFlags>();
    return toolsets ? [...toolsets, ...(profile ?? [])] : profile;
  };

  editor('install')
    .summary('Connect your MCP clients to this installation')
    .description("Add Sextant to each MCP client that is found. The server's own flags, below, go into the entry.")
    .option('--profile <a,b|all>', `${PROFILE} (default: what the entry has, or core)`, addToList)
    .option('--reset', 'write the entry anew, without what was added to it by hand')
    .option('--server <url>', 'use this team server; your key comes from SEXTANT_API_TOKEN, a prompt or stdin')
    .option('--repo <name>', `with --server, for Claude Code: ${REPO_HELP}`)
    .option('--worktree', `with --server, for Claude Code: ${WORKTREE_HELP}`)
    .addHelpText(
      'after',
      examples('sextant mcp install', 'sextant mcp install --only codex --profile all --scope project'),
    )
    .action(async (flags: Flags) => {
      const { install } = await import('../install/install.js');
      const { repos, output, typed, allowCatalog, allowMemory, team } = mcp.opts<McpFlags>();
      const chosenOutput = mcp.getOptionValueSource('output') === 'cli' ? output !== 'text' && output : undefined;
      const server = {
        '--repos': repos?.join(),
        '--output': chosenOutput,
        '--typed': typed,
        '--allow-catalog': allowCatalog?.toString(),
        '--allow-memory': allowMemory?.toString(),
      };
      const options = { ...selectionOf(program, flags), profile: profileOf(flags), reset: flags.reset ?? false };
      if (flags.server !== undefined) {
        allowOnly(mcp, '--server', ['toolsets']);
        return installWithKey({
          ...options,
          server: flags.server,
          flags: { '--repo': flags.repo, '--worktree': flags.worktree },
        });
      }
      if (flags.repo !== undefined || flags.worktree || team)
        throw new InputError('missing_argument', 'For a team server, give its address with --server.');
      return deliver(install({ ...options, flags: server }));
    });

  editor('uninstall')
    .description("Take Sextant out of your MCP clients' settings")
    .addHelpText('after', examples('sextant mcp uninstall --only cursor'))
    .action(async (flags: Flags) => {
      const { uninstall } = await import('../install/install.js');
      await deliver(uninstall(selectionOf(program, flags)));
    });

  mcp
    .command('agents-md')
    .summary("Write rules for agents into the project's AGENTS.md")
    .description('Write when to use which tool into AGENTS.md, between two markers. The next run replaces that block.')
    .argument('[dir]', 'the project (default: the enclosing git worktree)')
    .option('--file <path>', 'the file, from the root', 'AGENTS.md')
    .option('--profile <a,b|all>', `${PROFILE} (default: core)`, addToList)
    .option('--remove', 'take the block out')
    .option('--dry-run', DRY_RUN)
    .addHelpText('after', examples('sextant mcp agents-md', 'sextant mcp agents-md --file CLAUDE.md --profile all'))
    .action(async (folder: string | undefined, flags: Flags) => {
      const { writeRules } = await import('../install/agents-md.js');
      const { file, remove = false, dryRun = false } = flags;
      await deliver(
        writeRules({ root: folder ?? rootOf(program), profile: profileOf(flags) ?? [], file, remove, dryRun }),
      );
    });

  // `mcp` has an action of its own, so the parser would take a mistyped subcommand for a spare argument.
  mcp.allowExcessArguments().hook('preAction', async (_, { args: [word], parent }) => {
    if (parent === mcp || word === undefined) return;
    const { remedyFor } = await import('../../app/wording.js');
    const names = mcp.commands.map((command) => command.name());
    throw new InputError('invalid_argument', `Unknown command "mcp ${word}"; ${remedyFor(word, names)}`);
  });

  program
    .command('doctor')
    .summary('Check that each MCP client can start Sextant')
    .description("Start each client's entry, call a tool, and say what is wrong and how to mend it.")
    .option('--only <a,b>', `these clients: ${ONLY}`, addToList)
    .option('--timeout <seconds>', 'how long each entry may take', secondsIn, 30)
    .option('--json', 'print the checks as JSON')
    .addHelpText('after', examples('sextant doctor'))
    .action(async ({ only, timeout, json = false }: Flags) => {
      const { doctor } = await import('../install/doctor.js');
      await deliver(await doctor({ only, root: rootOf(program), limitMs: timeout * 1000, json }));
    });
}
