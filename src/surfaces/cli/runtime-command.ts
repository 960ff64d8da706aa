/** `sextant runtime`: what test runs have measured. */
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import type { GivenReports } from '../../analysis/runtime/runs.js';
import type { Answer } from '../../app/types.js';
import { addToList, examples, rootOf, type JsonFlag } from './conventions.js';
import { REPO_HELP } from './mcp-command.js';
import { print } from './output.js';

interface Flags extends JsonFlag, GivenReports {
  readonly server?: string;
  readonly repo?: string;
  readonly commit?: string;
}

/** A shell completes a file from where it stands. */
function reportsIn({ coverage, junit }: Flags): GivenReports {
  return { coverage: coverage?.map((file) => resolve(file)), junit: junit?.map((file) => resolve(file)) };
}

function printer({ json }: Flags): (answer: Answer) => Promise<void> {
  return ({ text, data }) => print(json ? JSON.stringify(data) : text);
}

function withReports(command: Command): Command {
  return command
    .option('--coverage <file>', 'an LCOV file or a Go cover profile, instead of the usual places', addToList)
    .option('--junit <file>', 'a JUnit XML report, instead of the usual places', addToList)
    .option('--json', 'print it as JSON');
}

export function addRuntimeCommand(program: Command): void {
  const runtime = program
    .command('runtime')
    .summary('Show what test runs have measured')
    .description('Show what test runs have measured. Sextant reads their reports, and runs no test itself.')
    .addHelpText('after', examples('sextant runtime show'));

  withReports(runtime.command('show', { isDefault: true }))
    .description('Sum up coverage and test reports: functions never executed, failed and flaky tests, staleness.')
    .addOption(
      new Option('--server <url>', 'sum up what was uploaded to this team server').conflicts(['coverage', 'junit']),
    )
    .addOption(new Option('--repo <name>', `as --server, for this repository there`).conflicts(['coverage', 'junit']))
    .addHelpText('after', examples('sextant runtime show', 'sextant runtime show --coverage /tmp/cover.out --json'))
    .action(async (flags: Flags) => {
      const [{ server, repo }, root] = [flags, rootOf(program)];
      if (server !== undefined || repo !== undefined) {
        const { showUploads } = await import('../remote/test-uploads.js');
        return printer(flags)(await showUploads({ server, repo, root }));
      }
      const [{ withRepository }, { summarizeRuns }] = await Promise.all([
        import('./with-repository.js'),
        import('../../app/runtime.js'),
      ]);
      return withRepository(
        root,
        (repository, options) => repository.inspect((context) => summarizeRuns(context, reportsIn(flags)), options),
        printer(flags),
      );
    });

  withReports(runtime.command('upload'))
    .summary('Send the reports of a test run to a team server')
    .description(
      'Send the reports of a test run to a team server, with the key in SEXTANT_API_TOKEN. It keeps only counts.',
    )
    .option('--server <url>', 'the team server (default: SEXTANT_SERVER_URL)')
    .option('--repo <name>', REPO_HELP)
    .option('--commit <ref>', 'what the tests ran on (default: HEAD)')
    .addHelpText('after', examples('sextant runtime upload --server https://sextant.example.com'))
    .action(async (flags: Flags) => {
      const { uploadRun } = await import('../remote/test-uploads.js');
      const { server, repo, commit } = flags;
      await printer(flags)(await uploadRun({ server, repo, root: rootOf(program) }, reportsIn(flags), commit));
    });
}
