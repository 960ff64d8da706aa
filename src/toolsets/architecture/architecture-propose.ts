import { choice, pathList, storedText } from '../../toolkit/arguments.js';
import { defineWritingTool } from '../../toolkit/define-tool.js';

export const architecturePropose = defineWritingTool({
  name: 'architecture_propose',
  toolset: 'architecture',
  title: 'Propose a decision',
  description:
    'Save a draft decision outside the repository. It binds nobody until a person commits and accepts it. Search architecture_proposals first, and tell the user what you proposed.',
  input: {
    title: storedText(200).describe('The decision, in one line'),
    body: storedText(20_000).describe('Markdown: context, decision, consequences'),
    type: choice(['adr', 'standard', 'rfc']).optional().describe('Default adr'),
    status: choice(['proposed', 'draft']).optional().describe('Default proposed'),
    components: pathList().optional().describe('The components that it is about'),
    supersedes: pathList().optional().describe('Ids of records that it would replace'),
    implements: pathList().optional().describe('Symbols or paths that carry it out, or records that it carries out'),
  },
  needsSwitch: 'catalog',
  plan: async (args, context) => (await import('./answers/proposing.js')).planProposal(args, context),
  commit: async (plan, context) => (await import('./answers/proposing.js')).commitProposal(plan, context),
});
