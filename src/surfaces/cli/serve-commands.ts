/** `serve`, the commands that manage a server, and code-dev-intel's spellings of them. */
import { type Command, Option } from 'commander';
import { InputError } from '../../workspace/input-error.js';
import type { Outcome } from '../http/lifetime/commands.js';
import type { ServeFlags } from '../http/settings.js';
import { addToList, addWhole, examples, portNumber, wholeNumber, withSwitches, type JsonFlag } from './conventions.js';
import { print } from './output.js';

interface Flags extends ServeFlags, JsonFlag {
  readonly workspaceRoot?: string;
  readonly stdio?: boolean;
  readonly timeout?: number;
  readonly verbose?: boolean;
}

const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_TIMER_MS = 2 ** 31 - 1;
const SUMMARIES = {
  ensure: 'Start the HTTP server in the background, unless it runs',
  status: 'Say whether the HTTP server runs; exits with 1 if not',
  stop: 'Save the index and end the HTTP server',
} as const;

/** Every command takes them all, so that a script can pass one list to each. */
function withFlags(command: Command): Command {
  return withSwitches(command)
    .option('--port <n>', 'the port, or 0 for any free one (default: 4545)', portNumber)
    .option('--host <address>', 'where to listen; any but loopback needs an API key or --team (default: 127.0.0.1)')
    .option('--toolsets <a,b|all>', 'toolsets beside core, for an MCP client whose URL names none', addToList)
    .option('--repos <a,b>', 'the only registered repositories that it may see; . is its root', addToList)
    .option('--allowed-workspace-root <glob>', 'further folders that a call may name; repeatable', addWhole)
    .option('--allowed-origin <origin>', 'an origin whose pages may call it, or *; repeatable', addToList)
    .option('--allowed-host <name>', 'a further name by which it is reached; repeatable', addToList)
    .option('--allow-write', 'let calls change the files of a repository, as ast_grep_replace does')
    .option('--api-key-file <file>', 'holds the key that requests must carry; or set SEXTANT_API_KEY')
    .addOption(new Option('--output <form>', 'json adds structuredContent over MCP').choices(['text', 'json']))
    .option('--typed', 'run the compiler tier in the background; needs `sextant trust`')
    .option('--workspaceRoot <dir>', "as --root, with code-dev-intel's toolset and defaults")
    .option('--timeout <ms>', 'how long ensure, status and stop wait (default: 30000)', wholeNumber(1, MAX_TIMER_MS))
    .option('--verbose', 'with --json, also print the outcome in words on stderr')
    .option('--json', 'print the outcome as JSON');
}

function flagsOf(command: Command): Flags {
  const flags = command.optsWithGlobals<Flags>();
  const { root, workspaceRoot, stdio = false } = flags;
  if (root !== undefined && workspaceRoot !== undefined && root !== workspaceRoot)
    throw new InputError('invalid_argument', '--root and --workspaceRoot both choose the folder; give one.');
  const isCodeDevIntel = command.name() === 'start' || stdio || workspaceRoot !== undefined;
  return { ...flags, root: root ?? workspaceRoot, isCodeDevIntel };
}

async function show({ text, data, warning, isFailure }: Outcome, { json, verbose }: Flags): Promise<void> {
  if (warning !== undefined) console.error(`sextant: ${warning}`);
  if (json && verbose) console.error(`sextant: ${text}`);
  await print(json ? JSON.stringify(data) : text);
  if (isFailure) process.exitCode = 1;
}

function addServer(command: Command): Command {
  return withFlags(command)
    .option('--stdio', "serve MCP on stdin and stdout instead, with code-dev-intel's toolset and defaults")
    .action(async () => {
      const flags = flagsOf(command);
      if (flags.team) {
        if (flags.stdio) throw new InputError('invalid_argument', 'For a team over stdio, run `sextant mcp --team`.');
        const { runTeamServer } = await import('../http/team/run.js');
        await runTeamServer(flags, ({ url, port }) =>
          show({ text: `The team server listens on ${url}`, data: { url, port } }, flags),
        );
      } else if (flags.stdio) await (await import('../http/lifetime/stdio.js')).runOverStdio(flags);
      else {
        const { runServer } = await import('../http/lifetime/run.js');
        const { outcomeOf } = await import('../http/lifetime/commands.js');
        await runServer(flags, (state) => show(outcomeOf('listening', state), flags));
      }
      // Stdin, or a program that is stuck, would keep the process alive.
      process.exit(0);
    });
}

function addControl(parent: Command, name: keyof typeof SUMMARIES): Command {
  const command = parent.command(name).description(SUMMARIES[name]);
  return command.action(async () => {
    const flags = flagsOf(command);
    // It would start a server without accounts, and without the key that `--team` excuses.
    if (flags.team) {
      const remedy = 'run `sextant serve --team` under a service manager, ask its /ready, and end it with SIGTERM.';
      throw new InputError('invalid_argument', `\`${name}\` does not manage a team server; ${remedy}`);
    }
    const commands = await import('../http/lifetime/commands.js');
    await show(await commands[name](flags, AbortSignal.timeout(flags.timeout ?? DEFAULT_TIMEOUT_MS)), flags);
  });
}

export function addServeCommands(program: Command): void {
  const serve = addServer(program.command('serve'))
    .option('--team', 'serve organisations, with accounts and an audit log; see docs/team.md')
    .summary('Serve the tools over HTTP')
    .description('Serve MCP at /mcp, each tool at /tools/NAME, and read routes under /api/v1, until interrupted.')
    .addHelpText('after', examples('sextant serve --port 4545', 'sextant serve status --json'));
  for (const name of ['ensure', 'status', 'stop'] as const) addControl(serve, name);
  serve
    .command('detached <flags>', { hidden: true })
    .description('What `ensure` runs.')
    .action(async (flags: string) => {
      await (await import('../http/lifetime/run.js')).runDetached(JSON.parse(flags) as ServeFlags);
      process.exit(0);
    });
  program
    .command('worker')
    .summary("Run a team server's jobs")
    .description('Take sync, embedding and model jobs from the database of SEXTANT_DATABASE_URL, until interrupted.')
    .addHelpText('after', examples('sextant worker'))
    .action(async () => {
      await (await import('../http/team/run.js')).runWorker(() => print('The worker is running.'));
      process.exit(0);
    });
  for (const name of ['ensure', 'stop'] as const)
    withFlags(addControl(program, name)).addHelpText('after', examples(`sextant ${name} --port 4545`));
  addServer(program.command('start', { hidden: true })).description("As serve, with code-dev-intel's defaults.");
}

/** code-dev-intel serves when it is given flags alone, and its `status` takes a port, which `repo_status` does not. */
export function withServeSpelledOut(words: readonly string[]): readonly string[] {
  const has = (flag: RegExp): boolean => words.some((word) => flag.test(word));
  if (words[0] === 'status' && has(/^--(?:port|host|workspaceRoot)(?:=|$)/)) return ['serve', ...words];
  const isFlagsAlone = words.every((word, at) => word[0] === '-' || /^--(?!stdio$)[^=]+$/.test(words[at - 1] ?? ''));
  return isFlagsAlone && has(/^--(?:stdio|workspaceRoot)(?:=|$)/) ? ['start', ...words] : words;
}
