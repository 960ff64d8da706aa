import { choice, PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const architectureProposals = defineTool({
  name: 'architecture_proposals',
  toolset: 'architecture',
  title: 'List proposals',
  description: 'The saved drafts of records. None is a decision. Search them before proposing.',
  input: {
    query: text().optional().describe('Words of the title or body'),
    state: choice(['open', 'written', 'withdrawn', 'all']).optional().describe('Default open'),
    ...PAGING,
  },
  report: async (args, context) => (await import('./answers/lists.js')).proposalsReport(args, context),
});
