import { choice, pathList, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const diagnostics = defineTool({
  name: 'diagnostics',
  toolset: 'checks',
  title: 'Check the code',
  description:
    'Errors and warnings from language servers, linters and scanners. Call after edits, and fix every blocker before you finish. Unavailable, unconfirmed, partial or stale is not clean.',
  input: {
    mode: choice(['delta', 'all', 'full'])
      .optional()
      .describe(
        'delta (default): new since you last asked, or this turn with hooks; all: old ones too; full: a fresh scan of every file',
      ),
    paths: pathList().optional().describe('Only these files or folders'),
    client: text().optional().describe('Any name, to keep your own delta on a shared server'),
    ...SECTIONS,
  },
  isAnsweredByResident: true,
  report: async (args, context) => (await import('./diagnostics-report.js')).diagnosticsReport(args, context),
});
