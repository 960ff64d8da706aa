import { OPERATION_KINDS } from '../../analysis/security/model.js';
import { choice, PAGING } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { SCOPE } from './security-report.js';

export const securitySymbols = defineTool({
  name: 'security_symbols',
  toolset: 'security',
  title: 'Sensitive functions',
  description:
    'The functions to review: those with findings or sensitive calls, with the entry points that reach them and whether a test does.',
  input: { ...SCOPE, kind: choice(OPERATION_KINDS).optional().describe('Only those with such a call'), ...PAGING },
  report: async (args, context) => (await import('./symbols-report.js')).symbolsReport(args, context),
});
