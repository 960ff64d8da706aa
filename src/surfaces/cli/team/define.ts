/** Makes commander's commands from their declarations. */
import type { Command } from 'commander';
import { InputError } from '../../../workspace/input-error.js';
import { examples, type JsonFlag } from '../conventions.js';
import { print } from '../output.js';
import { GROUPS, TEAM_COMMANDS } from './commands/index.js';
import type { TeamCommand } from './declaration.js';
import { printable } from './printing.js';
import { Remote, type RemoteFlags } from './remote.js';
import type { Values } from './routes.js';
import { readSecrets } from './secrets.js';

function valuesOf(command: Command): Values {
  const given: (readonly [string, unknown])[] = [
    ...Object.entries(command.opts()),
    ...command.registeredArguments.map((each, at) => [each.name(), command.processedArgs[at]] as const),
  ];
  const routeName = (name: string): string => name.replace(/-|(?=[A-Z])/g, '_').toLowerCase();
  return Object.fromEntries(given.flatMap(([name, value]) => (value === undefined ? [] : [[routeName(name), value]])));
}

/** The server names a route and its arguments, where the user wrote a command and flags. */
function inOwnWords(error: unknown, { options }: Command): unknown {
  if (!(error instanceof InputError) || !/^(?:(?:missing|invalid)_argument|last_owner)$/.test(error.code)) return error;
  const flagOf = (quoted: string, name: string): string =>
    options.find((option) => option.name() === name.replaceAll('_', '-'))?.long ?? quoted;
  const message = error.message
    .replace(/^\w+ needs the argument/, 'This command needs')
    .replace(/^\w+: /, '')
    .replace(/"(\w+)"/, flagOf);
  return new InputError(error.code, message);
}

async function run(declared: TeamCommand, command: Command): Promise<void> {
  const flags = command.optsWithGlobals<RemoteFlags & JsonFlag>();
  const remote = new Remote(flags);
  // A missing or unsafe address is told before a password is asked for.
  if (!declared.isLocal) remote.requireServer();
  const values = { ...declared.fixed, ...valuesOf(command), ...(await readSecrets(declared.secrets ?? {})) };
  const asked = 'route' in declared ? remote.ask(declared.route, values) : declared.run(values, remote);
  const answer = await asked.catch((error: unknown) => Promise.reject(inOwnWords(error, command)));
  await print(flags.json ? JSON.stringify(answer) : printable(declared.show(answer, values, remote)));
}

function commandAt(parent: Command, word: string): Command {
  return parent.commands.find((each) => each.name() === word) ?? parent.command(word).description(GROUPS[word] ?? '');
}

function define(team: Command, declared: TeamCommand): void {
  const { usage, summary, flags = {}, secrets = {}, example } = declared;
  const isArgument = (word: string): boolean => /^[<[]/.test(word);
  const words = usage.split(' ');
  const command = words
    .filter((word) => !isArgument(word))
    .reduce(commandAt, team)
    .description(summary);
  for (const argument of words.filter(isArgument)) command.argument(argument);
  for (const [spelling, help] of Object.entries(flags)) command.option(spelling, help);
  const sources = Object.values(secrets).map(({ label, variable }) => `  ${label}: ${variable}`);
  if (sources.length > 0)
    command.addHelpText('after', `\nFrom its variable, or else a prompt or a line of stdin:\n${sources.join('\n')}`);
  if (example !== undefined) command.addHelpText('after', examples(`sextant team ${example}`));
  command.action(() => run(declared, command));
}

export function defineTeamCommands(team: Command): void {
  team
    .description('Sign in to a team server, and administer it. See docs/team-accounts.md.')
    .option('--server <url>', 'default: SEXTANT_SERVER_URL, or the server that you last signed in to')
    .option('--org <slug>', 'default: SEXTANT_ORG, or your only organisation')
    .option('--json', "print the server's answer as JSON")
    .addHelpText(
      'after',
      examples('sextant team login ada@example.com --server https://sextant.example.com', 'sextant team whoami'),
    );
  for (const declared of TEAM_COMMANDS) define(team, declared);
}
