import { longText, SECTIONS } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { DEPTH, MEMORY_SCOPE, OF_MEMORY, RECALL_BUDGET } from './arguments.js';

export const recallContext = defineTool({
  ...OF_MEMORY,
  ...RECALL_BUDGET,
  name: 'recall_context',
  title: 'Recall facts for a task',
  description:
    "At the start of a task or after compaction: the remembered facts that bear on it. It reads this chat's private memory, or with memory_scope repository what was saved for every chat.",
  input: {
    query: longText().describe('The task, in a sentence'),
    memory_scope: MEMORY_SCOPE,
    depth: DEPTH,
    ...SECTIONS,
  },
  report: async (args, context, format) => (await import('./reports/reading.js')).recallReport(args, context, format),
});
