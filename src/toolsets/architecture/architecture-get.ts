import { SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const architectureGet = defineTool({
  name: 'architecture_get',
  toolset: 'architecture',
  title: 'Read an architecture record',
  description:
    'One record: its status, whether it binds, its supersession chain, the code that carries it out, its issues, and the lines of its file to read.',
  input: {
    id: text().describe('ADR-7, its path, or a proposal id'),
    ...SECTIONS,
  },
  aliases: { record: 'id' },
  report: async (args, context) => (await import('./answers/record.js')).recordReport(args, context),
});
