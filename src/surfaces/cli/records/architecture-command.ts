/** `sextant architecture`: the records, and what people do with the proposals and links that agents save. */
import type { Command } from 'commander';
import { examples, rootOf, type JsonFlag } from '../conventions.js';

const actions = (): Promise<typeof import('./architecture-actions.js')> => import('./architecture-actions.js');

export function addArchitectureCommand(program: Command): void {
  const architecture = program
    .command('architecture')
    .summary('List decisions, and write out or withdraw proposals')
    .description(
      'List architecture records and their issues, and deal with the proposals and links that agents have saved.',
    )
    .addHelpText('after', examples('sextant architecture list', 'sextant architecture write prop-3f9a1c07d2e4'));
  const add = (usage: string, description: string, example = ''): Command =>
    architecture
      .command(usage)
      .description(description)
      .option('--json', 'print it as JSON')
      .addHelpText('after', examples(`sextant architecture ${usage.split(' ')[0]} ${example}`.trim()));
  const show = async (tool: string, args: Record<string, unknown>, flags: JsonFlag): Promise<void> =>
    (await actions()).show(rootOf(program), tool, args, flags);

  add('list [words...]', 'List the records, or those that match the words.', 'storage').action(
    (words: string[], flags: JsonFlag) => show('architecture_search', { query: words.join(' ') }, flags),
  );
  add('show <id>', 'Show a record or a proposal, with its code and its issues.', 'ADR-7').action(
    (id: string, flags: JsonFlag) => show('architecture_get', { id }, flags),
  );
  add('issues', 'List possible conflicts, broken chains, unknown statuses and links to missing code.').action(
    (flags: JsonFlag) => show('architecture_issues', {}, flags),
  );
  add('proposals', 'List the open proposals.')
    .option('--all', 'also those that were written out or withdrawn')
    .action((flags: JsonFlag & { all?: boolean }) =>
      show('architecture_proposals', { state: flags.all ? 'all' : 'open' }, flags),
    );
  add(
    'write <id>',
    "Write a proposal as a new file in its folder's style, for you to edit and commit.",
    'prop-3f9a1c07d2e4',
  )
    .option('--folder <dir>', 'the folder to write into, from the root')
    .option('--dry-run', 'print the file, and write nothing')
    .action(async (id: string, flags: JsonFlag & { folder?: string; dryRun?: boolean }) =>
      (await actions()).write(rootOf(program), id, flags),
    );
  add(
    'withdraw <id>',
    'Withdraw a proposal. It is kept, and no longer shown as background.',
    'prop-3f9a1c07d2e4',
  ).action(async (id: string, flags: JsonFlag) => (await actions()).withdraw(rootOf(program), id, flags));
  add('unlink <id>', 'Remove a saved link between a record and code.', 'link-3f9a1c07d2e4').action(
    async (id: string, flags: JsonFlag) => (await actions()).unlink(rootOf(program), id, flags),
  );
}
