/** The `sextant` command. Invariant: a failure is one line on stderr, and the exit code tells its kind. */
import { Command, CommanderError } from 'commander';
import { failureOf, logStackIfDebugging } from '../../app/errors.js';
import { VERSION } from '../../app/version.js';
import { allowJitTuning } from '../../indexer/jit.js';
import { addResidentCommands } from '../hooks/commands.js';
import { addAdvisoriesCommand } from './advisories/command.js';
import { addCacheCommand } from './cache-command.js';
import { examples } from './conventions.js';
import { addDashboardCommands } from './dashboard/commands.js';
import { addSbomCommand } from './dependencies/sbom-command.js';
import { addEmbedCommand } from './embed-command.js';
import { addSecurityCommand } from './health/security-command.js';
import { addHooksCommand } from './hooks-command.js';
import { addIndexCommands } from './index-commands.js';
import { addInstallCommands } from './install-commands.js';
import { addMcpCommand } from './mcp-command.js';
import { addArchitectureCommand } from './records/architecture-command.js';
import { addRecordsCommand } from './records/backup-command.js';
import { addIdentitiesCommand } from './records/identities-command.js';
import { addModelCommands } from './records/model-commands.js';
import { addMemoryCommand } from './records/memory-command.js';
import { addRepoCommand } from './repo-command.js';
import { addReviewCommand } from './review-command.js';
import { addRuntimeCommand } from './runtime-command.js';
import { addServeCommands, withServeSpelledOut } from './serve-commands.js';
import { addAddCommand } from './settings/add-command.js';
import { addConfigCommand } from './settings/config-command.js';
import { addShortCommands } from './short-commands.js';
import { addTeamCommand } from './team/command.js';
import { addTierCommands } from './tier-commands.js';
import { addToolCommands } from './tool-commands.js';

const FAILED_CALL = 1;
const WRONG_INVOCATION = 2;
// The remedy for these is in the command line, not in the repository.
const INVOCATION_CODES = new Set([
  'invalid_argument',
  'missing_argument',
  'unknown_argument',
  'bad_regex',
  'bad_glob',
  'multiline_pattern',
  'unknown_tool',
  'unknown_repo',
  'ambiguous_repo',
  'bad_root',
  'no_root',
  'bad_setting',
]);

async function run(words: readonly string[]): Promise<void> {
  const program = new Command('sextant')
    .description('A code graph for AI coding agents: what to read, who calls what, and what a change touches.')
    .version(VERSION)
    .option('--root <dir>', 'the folder to index (default: the enclosing git worktree)')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: () => {} })
    .exitOverride()
    .addHelpText('after', examples('sextant callers QuerySet.filter', 'sextant callers --help'));
  await addShortCommands(program.commandsGroup('Questions:'), words);
  addToolCommands(program.commandsGroup('Other commands:'));
  addDashboardCommands(program);
  addReviewCommand(program);
  addSecurityCommand(program);
  addIdentitiesCommand(program);
  addRecordsCommand(program);
  addModelCommands(program);
  addRuntimeCommand(program);
  addAdvisoriesCommand(program);
  addSbomCommand(program);
  addArchitectureCommand(program);
  addMemoryCommand(program);
  addInstallCommands(program, addMcpCommand(program));
  addHooksCommand(program);
  addServeCommands(program);
  await addTeamCommand(program, words);
  addIndexCommands(program);
  addRepoCommand(program);
  addTierCommands(program);
  addResidentCommands(program);
  addCacheCommand(program);
  addConfigCommand(program);
  addAddCommand(program);
  addEmbedCommand(program);
  program.helpCommand(true);
  await program.parseAsync(words, { from: 'user' });
}

function report(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return 0;
    // Without a command, the help has been printed instead.
    if (error.code !== 'commander.help') console.error(`sextant: ${usageMessage(error)}`);
    return WRONG_INVOCATION;
  }
  const { code, message } = failureOf(error);
  logStackIfDebugging(error);
  console.error(`sextant: ${message}`);
  return INVOCATION_CODES.has(code) ? WRONG_INVOCATION : FAILED_CALL;
}

function usageMessage({ message }: CommanderError): string {
  const line = message.replace(/^error: /, '').replace(/\s*[\r\n]\s*/g, ' ');
  return line.endsWith('?)') ? line : `${line.replace(/\.$/, '')}; see --help.`;
}

allowJitTuning();
// A write reports its own failure. Without a listener, Node would throw it a second time.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
process.on('uncaughtException', (error) => process.exit(report(error)));
void run(withServeSpelledOut(process.argv.slice(2))).catch((error: unknown) => (process.exitCode = report(error)));
