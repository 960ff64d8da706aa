import type { Prompt } from '../../toolkit/prompt.js';

export const bugInvestigation: Prompt = {
  name: 'bug-investigation',
  title: 'Investigate a bug',
  description: 'How execution gets to a faulty place, what changed there lately, and the lines to inspect.',
  arguments: [{ name: 'symbol', description: 'Where the bug shows: a symbol or file:line', required: true }],
  needs: [],
  goal: 'A bug shows at the place below. Narrow down where it comes from.',
  steps: [
    'Read the place with `read_symbol`. If you were given a stack trace or a description instead, get the place from `minimal_context`.',
    'Walk up to the entry points that lead there with `get_call_graph`, direction "callers" and depth 3.',
    'Where a call on the way goes through an interface or a base class, see what can really run with `get_implementations`.',
    'See how much the suspects have changed lately, and which tests reach them, with `get_symbol_context` and verbosity "full".',
    {
      needs: 'repos',
      text: 'Give each suspect to `file_history` as the symbol, for the commits that changed its lines.',
    },
  ],
  reply:
    'Reply with a short list of ranges to inspect, as file:start-end, likeliest first, each with the reason. Say which links of the call chain are only possible.',
};
