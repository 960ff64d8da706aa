import { RECORD_TYPES, STATUSES } from '../../analysis/architecture/model.js';
import { choice, flag, PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const architectureSearch = defineTool({
  name: 'architecture_search',
  toolset: 'architecture',
  title: 'Find architecture records',
  description:
    'Find decisions (ADRs), standards, RFCs and overviews, each with its status, whether it binds, and the lines to read. Without a query, lists them all.',
  input: {
    query: text().optional().describe('Words, or an id such as ADR-7'),
    type: choice(RECORD_TYPES).optional().describe('Only this type'),
    status: choice(STATUSES).optional().describe('Only this status'),
    component: text().optional().describe('Only those of this component'),
    binding_only: flag().optional().describe('Only rules in force'),
    ...PAGING,
  },
  report: async (args, context) => (await import('./answers/lists.js')).searchReport(args, context),
});
