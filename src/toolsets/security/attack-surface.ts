import { EXPOSURE_KINDS } from '../../analysis/exposure/model.js';
import { OPERATION_KINDS } from '../../analysis/security/model.js';
import { choice, flag, PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const attackSurface = defineTool({
  name: 'attack_surface',
  toolset: 'security',
  title: 'Entry points',
  description:
    'HTTP routes, MCP tools and commands, with handler, guards and the sensitive operations that each reaches, the worst first.',
  input: {
    query: text().optional().describe('Part of a route, a handler or a file'),
    kind: choice(EXPOSURE_KINDS).optional().describe('Only these'),
    reaching: choice(OPERATION_KINDS).optional().describe('Only those that reach such an operation'),
    unguarded: flag().optional().describe('Only those with no guard or check in sight'),
    ...PAGING,
  },
  report: async (args, context) => (await import('./surface-report.js')).surfaceReport(args, context),
});
