import { defineWritingTool } from '../../toolkit/define-tool.js';
import { OF_MEMORY, TURNS } from './arguments.js';

export const offloadTurns = defineWritingTool({
  ...OF_MEMORY,
  name: 'offload_turns',
  title: 'Offload older turns',
  description:
    "Hand over the turns before your last 5-10 exchanges. A local model extracts their facts into this chat's private memory in the background. Returns a job id at once; recall_context finds the facts and says how the job went.",
  input: TURNS,
  plan: (args) => Promise.resolve(args),
  commit: async (args, context) => (await import('./reports/offloading.js')).commitOffload(args, context),
});
