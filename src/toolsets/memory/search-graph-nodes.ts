import { PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';
import { OF_MEMORY } from './arguments.js';

export const searchGraphNodes = defineTool({
  ...OF_MEMORY,
  name: 'search_graph_nodes',
  title: 'Find remembered entities',
  description:
    "Find entities in the repository's durable memory by name, alias, type or meaning. Then read their facts with query_subgraph.",
  input: {
    query: text().optional().describe('Words or a name'),
    type: text().optional().describe('Only this type, such as OpenIssue'),
    ...PAGING,
  },
  check({ query, type }) {
    if (query === undefined && type === undefined)
      throw new InputError('missing_argument', 'search_graph_nodes needs a "query", a "type" or both.');
  },
  report: async (args, context) => (await import('./reports/reading.js')).nodesReport(args, context),
});
