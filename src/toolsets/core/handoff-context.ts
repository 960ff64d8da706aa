import { BUDGET, listOf, longText, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

const DEFAULT_TOKENS = 1200;
const MAX_TOKENS = 4000;

export const handoffContext = defineTool({
  name: 'handoff_context',
  toolset: 'core',
  title: 'Brief a subagent',
  description:
    "A brief to paste into a subagent's prompt: where to start reading, the rules in force, the tests and the house style. Pass the files or symbols that you delegate.",
  input: { task: longText(), files: listOf(text()).optional(), symbols: listOf(text()).optional(), ...BUDGET },
  defaultTokens: DEFAULT_TOKENS,
  maxTokens: MAX_TOKENS,
  async report({ task, files = [], symbols = [], max_tokens: maxTokens = DEFAULT_TOKENS }, context) {
    const { briefReport } = await import('./task/brief.js');
    return briefReport({ task, files, symbols, maxTokens: Math.min(maxTokens, MAX_TOKENS) }, context);
  },
});
