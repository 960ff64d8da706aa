/** `call` and `tools`, which reach every tool by its name. */
import { text as readAll } from 'node:stream/consumers';
import type { Command } from 'commander';
import { inheritedSessionId } from '../../app/caller.js';
import { InputError } from '../../workspace/input-error.js';
import { examples, rootOf, type JsonFlag } from './conventions.js';
import { print } from './output.js';

export async function printAnswer(
  program: Command,
  tool: string,
  args: Readonly<Record<string, unknown>>,
  { json }: JsonFlag,
): Promise<void> {
  const { withSession } = await import('./with-repository.js');
  await withSession(
    rootOf(program),
    (session, options) =>
      session.call(tool, args, {
        ...options,
        format: json ? 'json' : 'text',
        session: inheritedSessionId(),
        client: 'cli',
        surface: 'cli',
      }),
    ({ text, data }) => print(json ? JSON.stringify(data) : text),
  );
}

function parseArguments(json: string): Record<string, unknown> {
  const remedy = `pass one JSON object in quotes, such as '{"symbol":"main"}'.`;
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch (error) {
    throw new InputError('invalid_argument', `The arguments are not JSON (${(error as Error).message}); ${remedy}`);
  }
  if (typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed)) return { ...parsed };
  throw new InputError('invalid_argument', `The arguments are not an object; ${remedy}`);
}

export function addToolCommands(program: Command): void {
  program
    .command('call')
    .summary('Call any tool with JSON arguments')
    .description('Call any tool of any toolset, as an agent would.')
    .argument('<tool>', 'a name from `sextant tools`')
    .argument('[json]', 'the arguments as one object, or - to read them from stdin', '{}')
    .option('--json', 'print the answer as JSON')
    .addHelpText('after', examples(`sextant call get_call_graph '{"symbol":"QuerySet.filter","depth":2}'`))
    .action(async (tool: string, json: string, flags: JsonFlag) =>
      printAnswer(program, tool, parseArguments(json === '-' ? await readAll(process.stdin) : json), flags),
    );

  program
    .command('tools')
    .summary('List the tools and toolsets')
    .description('List every tool with its arguments, by toolset. An argument marked ? is optional.')
    .option('--json', 'print descriptions and JSON Schemas')
    .addHelpText('after', examples('sextant tools --json'))
    .action(async ({ json }: JsonFlag) => {
      const { toolsJson, toolsText } = await import('./tool-list.js');
      await print(json ? toolsJson() : toolsText());
    });
}
