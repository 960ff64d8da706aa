import { SECTIONS } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const checksHealth = defineTool({
  name: 'checks_health',
  toolset: 'checks',
  title: 'State of the checks',
  description:
    'Which checkers apply here, which are installed and how to add the rest, what has degraded, and their p50 and p99. Runs none.',
  input: SECTIONS,
  isAnsweredByResident: true,
  report: async (_, context) => (await import('./health-report.js')).healthReport(context),
});
