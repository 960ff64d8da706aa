/** Everyday tools under short names. Their arguments and flags come from the tools' own schemas. */
import { type Command, Option } from 'commander';
import type { ArgumentSchema, ToolDescription } from '../../app/types.js';
import { addToList, addWhole, examples } from './conventions.js';
import { printAnswer } from './tool-commands.js';

interface ShortCommand {
  readonly name: string;
  readonly tool: string;
  /** Stated here, so that the list of commands needs no tool to be loaded. */
  readonly summary: string;
  readonly example: string;
  /** How many of the tool's first arguments are given without a flag. The default is one. */
  readonly operands?: number;
  /** Whether the operand may be several words without quotes. For a list, each is an item. */
  readonly takesWords?: boolean;
  /** Whether the tool splits a list itself, as it does for paths that may hold a comma. */
  readonly splitsLists?: boolean;
  readonly fixed?: Readonly<Record<string, unknown>>;
}

const SHORT_COMMANDS: readonly ShortCommand[] = [
  {
    name: 'search',
    tool: 'search',
    summary: 'Find symbols by name or by words',
    example: 'parse header',
    takesWords: true,
  },
  {
    name: 'context',
    tool: 'get_symbol_context',
    summary: 'Explain a symbol, a package or a folder',
    example: 'QuerySet',
  },
  { name: 'read', tool: 'read_symbol', summary: 'Print the source of a symbol', example: 'QuerySet.filter' },
  { name: 'refs', tool: 'find_references', summary: 'List every use of a symbol', example: 'QuerySet.filter' },
  {
    name: 'callers',
    tool: 'get_call_graph',
    summary: 'List what calls a symbol',
    example: 'QuerySet.filter --depth 2',
    fixed: { direction: 'callers' },
  },
  {
    name: 'callees',
    tool: 'get_call_graph',
    summary: 'List what a symbol calls',
    example: 'QuerySet.filter --depth 2',
    fixed: { direction: 'callees' },
  },
  {
    name: 'impls',
    tool: 'get_implementations',
    summary: 'List what implements, extends or overrides a symbol',
    example: 'io.Reader',
  },
  { name: 'outline', tool: 'file_outline', summary: 'List what a file declares', example: 'src/server.ts' },
  {
    name: 'status',
    tool: 'repo_status',
    summary: 'Say what is indexed, and what is not',
    example: '--json',
    operands: 0,
  },
  { name: 'def', tool: 'find_definition', summary: 'Find where a symbol is declared', example: 'QuerySet.filter' },
  {
    name: 'path',
    tool: 'find_path',
    summary: 'Find the shortest call path between two symbols',
    example: 'Model.save SQLCompiler.execute_sql',
    operands: 2,
  },
  {
    name: 'history',
    tool: 'file_history',
    summary: 'Show the git history of a file, folder or symbol',
    example: 'src/server.ts --days 90',
  },
  { name: 'hotspots', tool: 'hotspots', summary: 'Rank the files where change is riskiest', example: 'src --days 90' },
  {
    name: 'overview',
    tool: 'repo_overview',
    summary: 'Describe the repository, with a reading tour',
    example: 'src/server',
  },
  {
    name: 'task',
    tool: 'minimal_context',
    summary: 'Say what to read for a task',
    example: 'fix the origin check of CSRF',
    takesWords: true,
  },
  {
    name: 'find',
    tool: 'search_codebase',
    summary: 'Find code by what it does',
    example: 'wait and try again after a failure',
    takesWords: true,
  },
  {
    name: 'handoff',
    tool: 'handoff_context',
    summary: 'Write a brief for a subagent',
    example: 'add a retry to the upload',
    takesWords: true,
  },
  {
    name: 'changes',
    tool: 'get_pr_context',
    summary: 'Say what a change touches and breaks',
    example: '--base main',
    splitsLists: true,
    operands: 0,
  },
  {
    name: 'verify',
    tool: 'verify_plan',
    summary: 'Print the commands that check a change',
    example: '--files src/server.ts',
    splitsLists: true,
    operands: 0,
  },
  {
    name: 'check',
    tool: 'diagnostics',
    summary: 'List the errors and warnings that a change has brought',
    example: '--mode full',
    splitsLists: true,
    operands: 0,
  },
  {
    name: 'checklist',
    tool: 'change_checklist',
    summary: 'List what a rename, a new signature or a removal must reach',
    example: 'QuerySet.filter --change signature',
  },
  {
    name: 'deps',
    tool: 'dependency_graph',
    summary: 'List what a file imports',
    example: 'src/server.ts --max-depth 2',
  },
  {
    name: 'impacted',
    tool: 'impacted_files',
    summary: 'List the files that import some changed files',
    example: 'src/server.ts src/store.ts',
    takesWords: true,
  },
  {
    name: 'diff',
    tool: 'graph_diff',
    summary: 'Compare the graph of two revisions',
    example: 'v1.0 v2.0 --path src/server',
    operands: 2,
  },
  {
    name: 'reviews',
    tool: 'list_reviews',
    summary: 'List the saved reviews and reports',
    example: '--status open',
    operands: 0,
  },
  {
    name: 'show-review',
    tool: 'get_review',
    summary: 'Show a saved review or report',
    example: 'rev-3f9a1c07d2e4 --status open',
  },
];

/** Text that is no number is passed on, for the tool to refuse in its own words. */
function numberOrText(text: string): number | string {
  return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
}

/** A default is only shown. The tool applies it, as it does for every other surface. */
function optionsFor(key: string, schema: ArgumentSchema, { splitsLists }: ShortCommand): Option[] {
  const name = key.replaceAll('_', '-');
  const choices = (schema.items ?? schema).enum;
  const notes = [
    ...(choices ? [`choices: ${choices.join(', ')}`] : []),
    ...(schema.default === undefined ? [] : [`default: ${JSON.stringify(schema.default)}`]),
  ];
  const help = `${schema.description ?? ''}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`.trim();
  switch (schema.type) {
    case 'boolean':
      return [
        new Option(`--${name}`, help),
        new Option(`--no-${name}`, `the opposite of --${name}`).hideHelp(schema.default !== true),
      ];
    case 'array':
      return [new Option(`--${name} <a,b>`, help).argParser(splitsLists ? addWhole : addToList)];
    case 'string':
      return [new Option(`--${name} <text>`, help)];
    default:
      return [new Option(`--${name} <n>`, help).argParser(numberOrText)];
  }
}

function wordsFor({ type }: ArgumentSchema, words: readonly string[]): unknown {
  if (words.length === 0) return undefined;
  return type === 'array' ? words : words.join(' ');
}

function define(program: Command, command: Command, short: ShortCommand, tool: ToolDescription): void {
  const { properties, required = [] } = tool.inputSchema;
  const free = Object.entries(properties).filter(([key]) => !(key in (short.fixed ?? {})));
  const operands = free.splice(0, short.operands ?? 1);
  for (const [key, { description }] of operands) {
    const name = short.takesWords ? `${key}...` : key;
    command.argument(required.includes(key) ? `<${name}>` : `[${name}]`, description);
  }
  const flags = free.flatMap(([key, schema]) => optionsFor(key, schema, short).map((option) => ({ key, option })));
  for (const { option } of flags) command.addOption(option);
  command
    .description(`${short.summary}. Short for \`sextant call ${tool.name}\`:\n\n${tool.description}`)
    .option('--json', 'print the answer as JSON')
    .addHelpText('after', examples(`sextant ${short.name} ${short.example}`))
    .action(() => {
      const given = [
        ...operands.map(([key, schema], at): [string, unknown] => [
          key,
          short.takesWords ? wordsFor(schema, command.args) : command.args[at],
        ]),
        ...flags.map(({ key, option }): [string, unknown] => [key, command.getOptionValue(option.attributeName())]),
      ];
      const args = Object.fromEntries(given.filter(([, value]) => value !== undefined));
      return printAnswer(program, tool.name, { ...args, ...short.fixed }, command.opts());
    });
}

/** Loading the tools takes time, so only a command that is named among `words` is defined in full. */
export async function addShortCommands(program: Command, words: readonly string[]): Promise<void> {
  for (const short of SHORT_COMMANDS) {
    const command = program.command(short.name).summary(short.summary);
    if (!words.includes(short.name)) continue;
    const [{ loadTool }, { describeForPeople }] = await Promise.all([
      import('../../app/tools/load-tool.js'),
      import('./argument-help.js'),
    ]);
    define(program, command, short, describeForPeople(await loadTool(short.tool)));
  }
}
