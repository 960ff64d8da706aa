import { storedText, text } from '../../toolkit/arguments.js';
import { defineWritingTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';

export const architectureLink = defineWritingTool({
  name: 'architecture_link',
  toolset: 'architecture',
  title: 'Link code to a record',
  description: 'Record that one symbol, file or folder carries out a record. The link is marked as yours.',
  input: {
    record: text().describe('ADR-7, its path, or a proposal id'),
    symbol: text().optional(),
    file: text().optional().describe('A file or folder, in place of symbol'),
    note: storedText(1000).optional().describe('How it carries the record out'),
  },
  aliases: { id: 'record', path: 'file' },
  check({ symbol, file }) {
    if ((symbol === undefined) === (file === undefined))
      throw new InputError('invalid_argument', 'A link names exactly one place; give either "symbol" or "file".');
  },
  needsSwitch: 'catalog',
  plan: async (args, context) => (await import('./answers/linking.js')).planLink(args, context),
  commit: async (plan, context) => (await import('./answers/linking.js')).commitLink(plan, context),
});
