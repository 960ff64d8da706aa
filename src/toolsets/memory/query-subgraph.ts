import { MAX_ENTRIES } from '../../analysis/memory/limits.js';
import { pathList, SECTIONS } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';
import { DEPTH, OF_MEMORY, RECALL_BUDGET } from './arguments.js';

export const querySubgraph = defineTool({
  ...OF_MEMORY,
  ...RECALL_BUDGET,
  name: 'query_subgraph',
  title: 'Read the facts around entities',
  description:
    "The facts around named entities in the repository's durable memory, each with its source. One whose code has changed or gone is flagged.",
  // Like a path, a name may hold spaces and commas.
  input: { entities: pathList().describe(`1 to ${MAX_ENTRIES} names or aliases`), depth: DEPTH, ...SECTIONS },
  aliases: { entity: 'entities', name: 'entities', names: 'entities', node: 'entities', nodes: 'entities' },
  check({ entities: { length } }) {
    if (length === 0 || length > MAX_ENTRIES)
      throw new InputError('invalid_argument', `query_subgraph takes 1 to ${MAX_ENTRIES} "entities", not ${length}.`);
  },
  report: async (args, context, format) => (await import('./reports/reading.js')).subgraphReport(args, context, format),
});
