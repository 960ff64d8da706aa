import { BUDGET, flag, integer, longText, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

const DEFAULT_TOKENS = 1500;

export const minimalContext = defineTool({
  name: 'minimal_context',
  toolset: 'core',
  title: 'What to read for a task',
  description:
    'Start a task here. Give it in plain words, or paste a bug report or stack trace: returns the symbols to read, best first, with line ranges and tests.',
  input: {
    task: longText(),
    path: text().optional().describe('Folder or glob'),
    conventions: flag().optional().describe('Add the house style'),
    explain: flag().optional(),
    offset: integer(0).optional(),
    ...BUDGET,
  },
  defaultTokens: DEFAULT_TOKENS,
  async report({ max_tokens: maxTokens = DEFAULT_TOKENS, ...rest }, context) {
    return (await import('./task/reading-report.js')).readingReport({ ...rest, maxTokens }, context);
  },
});
