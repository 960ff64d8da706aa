/** `sextant identities`: permanent ids, and the reviews that only a person may write. */
import type { Command } from 'commander';
import { examples, rootOf, type JsonFlag } from '../conventions.js';
import { print } from '../output.js';
import { printAnswer } from '../tool-commands.js';

interface ReviewFlags extends JsonFlag {
  readonly reason: string;
  readonly revision?: string;
  readonly indexedAt?: string;
}

export function addIdentitiesCommand(program: Command): void {
  const identities = program
    .command('identities')
    .summary('Show permanent ids, and review their matches')
    .description('Show permanent ids, and review their matches. The first use gives every symbol its id.')
    .addHelpText('after', examples('sextant identities', 'sextant identities Cart.total'));
  identities
    .command('list', { isDefault: true })
    .description('List renames, moves and open candidates, or show where one symbol has been.')
    .argument('[symbol]', 'a symbol or a permanent id')
    .option('--review-only', 'only those with open candidates')
    .option('--json', 'print the answer as JSON')
    .addHelpText('after', examples('sextant identities list --review-only'))
    .action((id: string | undefined, flags: JsonFlag & { reviewOnly?: boolean }) =>
      printAnswer(
        program,
        'code_identities',
        { id, review_only: flags.reviewOnly, limit: 500, max_tokens: 20_000 },
        flags,
      ),
    );
  identities
    .command('review')
    .description('Say how two symbols are related. same-symbol makes a retired id stand for a current symbol.')
    .argument('<from>', 'a permanent id or a symbol')
    .argument('<relation>', 'same-symbol, copy or distinct')
    .argument('<to>', 'a permanent id or a symbol')
    .requiredOption('--reason <text>', 'why')
    .option('--revision <commit>', 'refuse it unless this is still the revision')
    .option('--indexed-at <time>', 'refuse it if any file has changed since this indexed_at')
    .option('--json', 'print the review as JSON')
    .addHelpText(
      'after',
      examples('sextant identities review sym-3f9a1c07d2e45b68 same-symbol Cart.sum --reason "Rewritten"'),
    )
    .action(async (from: string, relation: string, to: string, { reason, revision, indexedAt, json }: ReviewFlags) => {
      const [{ withRepository }, { saveIdentityReview }] = await Promise.all([
        import('../with-repository.js'),
        import('../../../toolsets/identity/review-write.js'),
      ]);
      const review = { from, to, relation, reason, revision, indexed_at: indexedAt };
      await withRepository(
        rootOf(program),
        (repository, options) =>
          repository.inspect((context) => saveIdentityReview(review, context, { isOfPresentState: true }), options),
        ({ text, data }) => print(json ? JSON.stringify(data) : text),
      );
    });
}
