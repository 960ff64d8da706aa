/** `sextant runtime`: what test runs have measured. */
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { addToList, examples, rootOf, type JsonFlag } from './conventions.js';
import { print } from './output.js';

interface ShowFlags extends JsonFlag {
  readonly coverage?: readonly string[];
  readonly junit?: readonly string[];
}

export function addRuntimeCommand(program: Command): void {
  program
    .command('runtime')
    .summary('Show what test runs have measured')
    .description('Show what test runs have measured. Sextant reads their reports, and runs no test itself.')
    .addHelpText('after', examples('sextant runtime show'))
    .command('show', { isDefault: true })
    .description('Sum up coverage and test reports: functions never executed, failed and flaky tests, staleness.')
    .option('--coverage <file>', 'an LCOV file or a Go cover profile, instead of the usual places', addToList)
    .option('--junit <file>', 'a JUnit XML report, instead of the usual places', addToList)
    .option('--json', 'print it as JSON')
    .addHelpText('after', examples('sextant runtime show', 'sextant runtime show --coverage /tmp/cover.out --json'))
    .action(async ({ coverage, junit, json }: ShowFlags) => {
      const [{ withRepository }, { summarizeRuns }] = await Promise.all([
        import('./with-repository.js'),
        import('../../app/runtime.js'),
      ]);
      // A shell completes a file from where it stands.
      const given = { coverage: coverage?.map((file) => resolve(file)), junit: junit?.map((file) => resolve(file)) };
      await withRepository(
        rootOf(program),
        (repository, options) => repository.inspect((context) => summarizeRuns(context, given), options),
        ({ text, data }) => print(json ? JSON.stringify(data) : text),
      );
    });
}
