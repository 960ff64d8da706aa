import { defineWritingTool } from '../../toolkit/define-tool.js';
import { OF_MEMORY, TRIPLES } from './arguments.js';

export const upsertGraphTriples = defineWritingTool({
  ...OF_MEMORY,
  name: 'upsert_graph_triples',
  title: 'Save durable facts',
  description:
    "Save facts for every later chat, only when the user asks you to. Never secrets or code structure. Predicates are UPPER_SNAKE_CASE; replace drops the subject's other values of that predicate. A problem is a subject_type OpenIssue with AFFECTS, HAS_STATUS and HAS_NOTE.",
  input: TRIPLES,
  plan: async (args, context) => (await import('./reports/writing.js')).planSave('repository', args, context),
  commit: async (plan, context) => (await import('./reports/writing.js')).commitSave(plan, context),
});
