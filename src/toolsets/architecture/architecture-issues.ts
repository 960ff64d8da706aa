import { PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const architectureIssues = defineTool({
  name: 'architecture_issues',
  toolset: 'architecture',
  title: 'Problems in architecture records',
  description:
    'Records that may conflict, broken supersession chains, unknown statuses, and links to code that has gone.',
  input: {
    kind: text().optional().describe('Only this kind, such as possible_conflict'),
    record: text().optional().describe('Only those of this record'),
    ...PAGING,
  },
  report: async (args, context) => (await import('./answers/lists.js')).issuesReport(args, context),
});
