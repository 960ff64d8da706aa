/** A schema leaves an obvious argument undescribed, to spare a model's context. Help and the manual describe them all. */
import { describeTool } from '../../app/tools/tool-description.js';
import type { ToolDescription } from '../../app/types.js';
import type { Tool } from '../../toolkit/tool.js';

/** An argument means the same in every tool that has it. */
const MEANINGS: Readonly<Record<string, string>> = {
  column: 'A column of that line, from 1',
  diff: 'A unified diff, applied or not',
  direction: 'Which side to show; both by default',
  explain: 'Show the signals behind each score',
  file: 'A path from the root',
  files: 'Paths from the root',
  head: 'The git ref to compare with base, in place of the working tree',
  include: 'What to show beside the declarations',
  kinds: 'Only these kinds: class, function, method...',
  language: 'Only symbols in this language',
  limit: 'The most rows of a list to show',
  line: 'A line of the file, from 1',
  max_lines: 'The most lines of source to show',
  max_tokens: 'The budget of the answer: 256 to 20000, and 4000 by default',
  offset: 'Rows to skip; a list that was cut gives the value that continues it',
  repo: 'A registered repository, or the folder of another worktree',
  section: 'One list of the answer alone; a list that was cut gives its name',
  summary_only: 'Leave out the signatures',
  symbol: 'Name, Class.method, file:line or id',
  symbols: 'Names, Class.method, file:line or ids',
  task: 'What is to be done, in plain words, or a bug report or stack trace',
  verbosity: 'How much to say; outline by default',
};

export function describeForPeople(tool: Tool): ToolDescription {
  const described = describeTool(tool);
  const entries = Object.entries(described.inputSchema.properties).map(
    ([key, schema]) => [key, { ...schema, description: schema.description ?? MEANINGS[key] }] as const,
  );
  return { ...described, inputSchema: { ...described.inputSchema, properties: Object.fromEntries(entries) } };
}
