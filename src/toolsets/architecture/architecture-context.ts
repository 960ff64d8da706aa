import { listOf, longText, pathList, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const architectureContext = defineTool({
  name: 'architecture_context',
  toolset: 'architecture',
  title: 'Rules for a change',
  description:
    'Call before designing or changing code. Gives the rules in force (accepted ADRs, active standards) apart from background, and why each applies. Tell the user of records that may conflict; never choose between them.',
  input: {
    files: pathList().optional(),
    symbols: listOf(text()).optional(),
    components: pathList().optional().describe('As records name them'),
    task: longText().optional(),
    ...SECTIONS,
  },
  report: async (args, context) => (await import('./answers/context.js')).contextReport(args, context),
});
