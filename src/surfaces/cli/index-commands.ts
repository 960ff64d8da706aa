/** The commands that work on the index as a whole. Each loads what it needs only when it runs. */
import { type Command, Option } from 'commander';
import type { IndexSummary } from '../../app/types.js';
import { logTierProblem } from '../tier-problems.js';
import { examples, rootOf, type JsonFlag } from './conventions.js';
import { print, printJsonLines } from './output.js';
import { configReport, indexReport } from './reports.js';

interface TypedFlag {
  readonly typed?: boolean;
}

const TYPED_HELP = 'run the compiler tier on the files that are not typed yet; needs `sextant trust`';

function logTierProblems({ typed }: IndexSummary): void {
  typed?.problems.forEach(logTierProblem);
}

export function addIndexCommands(program: Command): void {
  program
    .command('index')
    .summary('Build or update the index')
    .description('Build or update the index. Every other command does so too, so this is never required.')
    .option('--typed', TYPED_HELP)
    .option('--json', 'print the summary as JSON')
    .addHelpText('after', examples('sextant index --root ~/code/shop'))
    .action(async ({ json, typed }: JsonFlag & TypedFlag) => {
      const { withRepository } = await import('./with-repository.js');
      await withRepository(
        rootOf(program),
        (repository, options) => repository.index({ ...options, typed }),
        (summary) => {
          logTierProblems(summary);
          return print(json ? JSON.stringify(summary) : indexReport(summary, process.uptime()));
        },
      );
    });

  program
    .command('export')
    .summary('Print the whole graph')
    .description('Print every symbol and edge, sorted, one JSON object a line.')
    .addOption(new Option('--format <format>', 'the form of the output').choices(['jsonl']).default('jsonl'))
    .option('--typed', TYPED_HELP)
    .addHelpText('after', examples('sextant export --format jsonl > graph.jsonl'))
    .action(async ({ typed }: TypedFlag) => {
      const { withRepository } = await import('./with-repository.js');
      await withRepository(
        rootOf(program),
        async (repository, options) => {
          const summary = typed ? await repository.index({ ...options, typed }) : undefined;
          return { summary, records: await repository.export(options) };
        },
        ({ summary, records }) => {
          if (summary) logTierProblems(summary);
          return printJsonLines(records);
        },
      );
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
