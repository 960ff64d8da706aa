/** The commands that work on the index as a whole. Each loads what it needs only when it runs. */
import { type Command, Option } from 'commander';
import { examples, rootOf, type JsonFlag } from './conventions.js';
import { print, printJsonLines } from './output.js';
import { configReport, indexReport } from './reports.js';

export function addIndexCommands(program: Command): void {
  program
    .command('index')
    .summary('Build or update the index')
    .description('Build or update the index. Every other command does so too, so this is never required.')
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', examples('sextant index --root ~/code/shop'))
    .action(async ({ json }: JsonFlag) => {
      const { withRepository } = await import('./with-repository.js');
      await withRepository(
        rootOf(program),
        (repository, options) => repository.index(options),
        (summary) => print(json ? JSON.stringify(summary) : indexReport(summary, process.uptime())),
      );
    });

  program
    .command('export')
    .summary('Print the whole graph')
    .description('Print every symbol and edge, sorted, one JSON object a line.')
    .addOption(new Option('--format <format>', 'the form of the output').choices(['jsonl']).default('jsonl'))
    .addHelpText('after', examples('sextant export --format jsonl > graph.jsonl'))
    .action(async () => {
      const { withRepository } = await import('./with-repository.js');
      await withRepository(rootOf(program), (repository, options) => repository.export(options), printJsonLines);
    });

  program
    .command('config')
    .description('Check the configuration')
    .command('inspect')
    .description('Validate .sextant.yaml, and print the effective settings and the files they select.')
    .option('--json', 'print the report as JSON')
    .addHelpText('after', examples('sextant config inspect'))
    .action(async ({ json }: JsonFlag) => {
      const { inspectConfig } = await import('../../app/config-report.js');
      const report = await inspectConfig(rootOf(program));
      await print(json ? JSON.stringify(report) : configReport(report));
    });
}
