/** `triage` and `briefing`: reviews that the user's language model writes. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { SEVERITIES } from '../../../analysis/security/model.js';
import { examples, rootOf, type JsonFlag } from '../conventions.js';
import type { TriageFlags } from './model-run.js';

function count(word: string): number {
  if (/^[1-9]\d*$/.test(word)) return Number(word);
  throw new InvalidArgumentError('Give a whole number, 1 or more.');
}

export function addModelCommands(program: Command): void {
  program
    .command('triage')
    .summary('Have your language model judge the security findings')
    .description(
      'Save a review with a comment for each security finding, and the opinion of the model that `sextant config llm` chose. The lines around each finding are sent to it, without secrets.',
    )
    .argument('[path]', 'only this file or folder')
    .addOption(new Option('--min-severity <severity>', 'the lowest to triage (default: medium)').choices(SEVERITIES))
    .option('--limit <n>', 'how many findings the model is asked about (default: 25)', count)
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('sextant triage src/server --min-severity high'))
    .action(async (path: string | undefined, flags: TriageFlags) =>
      (await import('./model-run.js')).runTriage(rootOf(program), path, flags),
    );
  program
    .command('briefing')
    .summary('Have your language model describe the repository')
    .description(
      'Save a short report on the repository, worded by the model that `sextant config llm` chose. Its overview, hotspots and security findings are sent to it.',
    )
    .option('--json', 'print the result as JSON')
    .addHelpText('after', examples('sextant briefing'))
    .action(async (flags: JsonFlag) => (await import('./model-run.js')).runBriefing(rootOf(program), flags));
}
