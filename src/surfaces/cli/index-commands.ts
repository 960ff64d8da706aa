/** The commands that work on the index as a whole. Each loads what it needs only when it runs. */
import type { Command } from 'commander';
import type { IndexSummary } from '../../app/types.js';
import { addExportCommand } from '../export/command.js';
import { logTierProblem } from '../tier-problems.js';
import { examples, rootOf, TYPED_HELP, type JsonFlag } from './conventions.js';
import { print } from './output.js';
import { indexReport } from './reports.js';

interface TypedFlag {
  readonly typed?: boolean;
}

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

  addExportCommand(program);
}
