/** `sextant memory`: what people do with what agents remember. */
import type { Command } from 'commander';
import { examples, rootOf } from '../conventions.js';
import type { MemoryFlags } from './memory-actions.js';

const actions = (): Promise<typeof import('./memory-actions.js')> => import('./memory-actions.js');

export function addMemoryCommand(program: Command): void {
  const memory = program
    .command('memory')
    .summary('See, promote and forget what agents remember')
    .description("See, promote and forget what agents remember: the repository's durable facts, and each chat's own.")
    .addHelpText('after', examples('sextant memory list', 'sextant memory chats'));
  const add = (usage: string, description: string, ...lines: string[]): Command =>
    memory
      .command(usage)
      .description(description)
      .option('--json', 'print it as JSON')
      .addHelpText('after', examples(...lines.map((line) => `sextant memory ${line}`)));

  add('list [words...]', 'List facts, the newest first, or those that the words find.', 'list', 'list retry limit')
    .option('--session <id>', "a chat's facts, instead of the durable ones")
    .option('--limit <n>', 'facts to a page (default: 100)')
    .option('--after <cursor>', 'continue from the page before')
    .action(async (words: string[], flags: MemoryFlags) => (await actions()).list(rootOf(program), words, flags));

  add('chats', 'List the chats that have memory, and when each expires.', 'chats').action(async (flags: MemoryFlags) =>
    (await actions()).chats(rootOf(program), flags),
  );

  add(
    'promote <ids...>',
    "Copy 1 to 50 of a chat's facts into durable memory.",
    'promote fact-3f9a1c07d2e4b6a8 --session ID',
  )
    .option('--session <id>', 'the chat (default: the one that runs this command)')
    .action(async (ids: string[], flags: MemoryFlags) => (await actions()).promote(rootOf(program), ids, flags));

  add('forget [ids...]', 'Delete facts for good.', 'forget fact-3f9a1c07d2e4b6a8', 'forget --all --session ID')
    .option('--entity <name>', 'every fact that names it')
    .option('--session <id>', "from a chat's facts, instead of the durable ones")
    .option('--all', "all of that chat's memory, which is then closed")
    .action(async (ids: string[], flags: MemoryFlags) => (await actions()).forget(rootOf(program), ids, flags));

  add('jobs', 'Show how offload jobs stand, and take up any whose process has died.', 'jobs')
    .option('--session <id>', "only this chat's")
    .action(async (flags: MemoryFlags) => (await actions()).jobs(rootOf(program), flags));

  add('index', 'Embed the durable entities that have no vector of the present model.', 'index').action(
    async (flags: MemoryFlags) => (await actions()).index(rootOf(program), flags),
  );

  memory
    .command('work')
    .description('Run the unfinished offload jobs, and exit. Offloading starts this by itself.')
    .addHelpText('after', examples('sextant memory work'))
    .action(async () => (await actions()).work(rootOf(program)));
}
