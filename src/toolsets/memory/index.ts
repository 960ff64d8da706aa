import { offloadTurns } from './offload-turns.js';
import { querySubgraph } from './query-subgraph.js';
import { recallContext } from './recall-context.js';
import { searchGraphNodes } from './search-graph-nodes.js';
import { upsertGraphTriples } from './upsert-graph-triples.js';

export const MEMORY_TOOLS = [searchGraphNodes, querySubgraph, recallContext, upsertGraphTriples, offloadTurns];
