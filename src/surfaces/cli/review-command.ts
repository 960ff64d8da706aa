/** `review`: the analysis of `get_pr_context`, uncut, for people and CI. */
import { type Command, Option } from 'commander';
import { addToList, addWhole, examples, rootOf } from './conventions.js';
import type { ReviewFlags } from './review-run.js';

export function addReviewCommand(program: Command): void {
  program
    .command('review')
    .summary('Review a change in full, and fail on what it breaks')
    .description(
      'Say what a change breaks, touches and leaves untested, with no list cut. The default is the current change.',
    )
    .option('--base <ref>', 'compare with the point where the branch left this ref')
    .option('--head <ref>', 'review this ref in place of the working tree')
    .addOption(new Option('--diff <file>', 'review a unified diff; - reads it from stdin').conflicts(['base', 'head']))
    .option('--coverage <file>', 'an LCOV file or a Go cover profile (default: the usual places)', addWhole)
    .option('--junit <file>', 'a JUnit XML report (default: the usual places)', addWhole)
    .addOption(new Option('--format <format>', 'how to print it').choices(['text', 'markdown', 'json']).default('text'))
    .addOption(new Option('--json', 'the same as --format json').conflicts('format'))
    .option(
      '--fail-on <a,b>',
      'exit with 1 on: broken, untested, security, license, or a risk of at least low, medium or high',
      addToList,
    )
    .option('--offline', 'changes nothing, as a review never uses the network')
    .addHelpText('after', examples('sextant review --base origin/main --format markdown --fail-on broken'))
    .action(async (flags: ReviewFlags) => {
      const { runReview } = await import('./review-run.js');
      await runReview(rootOf(program), flags);
    });
}
