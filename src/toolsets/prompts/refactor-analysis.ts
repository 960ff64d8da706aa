import type { Prompt } from '../../toolkit/prompt.js';

export const refactorAnalysis: Prompt = {
  name: 'refactor-analysis',
  title: 'Plan a refactoring',
  description: 'What depends on a symbol, what tests it, and the edits that would change it safely.',
  arguments: [{ name: 'symbol', description: 'A name, Class.method, file:line or id', required: true }],
  needs: [],
  goal: 'Work out what refactoring the symbol below would take. Edit nothing yet.',
  steps: [
    'Ask `get_symbol_context` for it with verbosity "full". Note its contract, its risk, its tests, and the public callers that no test reaches.',
    'Follow its users with `get_call_graph`, direction "callers" and depth 3. Single out those that are exported, or that handle credentials, permissions or outside input.',
    'For an interface, a base class or a method of one, get what must stay in step with it from `get_implementations`.',
    'Get the places to edit from `change_checklist`, with change "rename", "signature" or "remove" as fits. Read each site that is listed as only possible, and decide whether it counts.',
    'Give its file to `verify_plan` for the commands that would show a mistake.',
  ],
  reply:
    'Reply with the smallest series of edits that leaves every caller working, each with its file and lines. Then give the commands to run, the tests to write first, and what the graph could not see.',
};
