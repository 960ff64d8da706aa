/**
 * What routes and commands do to memory, and no agent's tool does: above all, promoting and forgetting.
 *
 * They are declared as tools, for the same argument checks, permissions and answers, and are in no catalogue.
 */
import { MAX_TRIPLES } from '../../analysis/memory/limits.js';
import { integer, listOf, longText, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool, defineWritingTool } from '../../toolkit/define-tool.js';
import type { Caller } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { DEPTH, MEMORY_SCOPE, OF_MEMORY, RECALL_BUDGET, TRIPLES } from './arguments.js';

const MAX_PAGE = 500;
const listing = (): Promise<typeof import('./reports/listing.js')> => import('./reports/listing.js');
const writing = (): Promise<typeof import('./reports/writing.js')> => import('./reports/writing.js');

const PAGE = {
  q: text().optional().describe('Only the facts that a recall of this finds'),
  limit: integer(1, MAX_PAGE).optional().describe(`Default 100, at most ${MAX_PAGE}`),
  after: text().optional().describe('The "next" of the page before'),
};
const FACT_IDS = listOf(text()).describe('As a list or a recall gives them');

/** Whoever calls one of these checks this first, as the catalogue does for a tool. */
export function requireMemory({ switchedOff }: Pick<Caller, 'switchedOff'>): void {
  if (switchedOff.has('memory'))
    throw new InputError('switched_off', 'Memory is switched off here, by --allow-memory or SEXTANT_ALLOW_MEMORY.');
}

export const listChatFacts = defineTool({
  ...OF_MEMORY,
  name: 'session_memory',
  title: "Read this chat's facts",
  description: "This chat's private facts, the newest first.",
  input: PAGE,
  report: async (args, context) => (await listing()).factsReport('session', args, context),
});

export const listDurableFacts = defineTool({
  ...OF_MEMORY,
  name: 'memory',
  title: 'Read the durable facts',
  description: "The repository's durable facts, the newest first.",
  input: PAGE,
  report: async (args, context) => (await listing()).factsReport('repository', args, context),
});

export const recallChat = defineTool({
  ...OF_MEMORY,
  ...RECALL_BUDGET,
  name: 'session_memory_recall',
  title: "Recall from this chat's facts",
  description: 'As recall_context, and never from durable memory.',
  input: { query: longText().describe('The task, in a sentence'), depth: DEPTH, ...SECTIONS },
  report: async (args, context, format) => (await import('./reports/reading.js')).recallReport(args, context, format),
});

export const saveChatFacts = defineWritingTool({
  ...OF_MEMORY,
  name: 'session_memory_save',
  title: 'Save facts for this chat',
  description: "Saves triples in this chat's private memory.",
  input: TRIPLES,
  plan: async (args, context) => (await writing()).planSave('session', args, context),
  commit: async (plan, context) => (await writing()).commitSave(plan, context),
});

export const promoteFacts = defineWritingTool({
  ...OF_MEMORY,
  name: 'session_memory_promote',
  title: 'Promote facts of this chat',
  description: `Copies 1 to ${MAX_TRIPLES} of this chat's facts into durable memory, where every reader of the repository sees them.`,
  input: { fact_ids: FACT_IDS },
  plan: async (args, context) => (await writing()).planPromotion(args.fact_ids, context),
  commit: async (plan, context) => (await writing()).commitPromotion(plan, context),
});

export const closeChat = defineWritingTool({
  ...OF_MEMORY,
  name: 'session_memory_close',
  title: "Close and delete this chat's memory",
  description: "Deletes this chat's facts, vectors and jobs, and refuses its further writes. What it promoted stays.",
  input: {},
  plan: (args) => Promise.resolve(args),
  commit: async (_, context) => (await writing()).commitClosing(context),
});

export const forgetFacts = defineWritingTool({
  ...OF_MEMORY,
  name: 'memory_forget',
  title: 'Forget facts',
  description: 'Deletes facts for good.',
  input: {
    fact_ids: FACT_IDS.optional(),
    entity: text().optional().describe('Every fact that names it'),
    memory_scope: MEMORY_SCOPE.describe('Default repository'),
  },
  check({ fact_ids = [], entity }) {
    if (fact_ids.length === 0 && entity === undefined)
      throw new InputError('missing_argument', 'Nothing to forget; give the ids of facts, or an entity.');
  },
  plan: (args) => Promise.resolve(args),
  commit: async (args, context) => (await writing()).commitForgetting(args, context),
});

export const indexDurable = defineWritingTool({
  ...OF_MEMORY,
  name: 'memory_index',
  title: 'Embed the durable entities',
  description: 'Embeds the entities that have no vector of the present model. Call it again while "complete" is false.',
  input: {},
  plan: (args) => Promise.resolve(args),
  commit: async (_, context) => (await writing()).commitIndexing(context),
});

export const listChatJobs = defineTool({
  ...OF_MEMORY,
  name: 'session_memory_jobs',
  title: "Read this chat's jobs",
  description: "How this chat's offload jobs stand, the newest first.",
  input: {},
  report: async (_, context) => (await import('./reports/offloading.js')).jobsReport(context, context.caller.session),
});
