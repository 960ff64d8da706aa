import { STEP_KINDS } from '../../analysis/health/step.js';
import { choice, PAGING } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const cleanupPlan = defineTool({
  name: 'cleanup_plan',
  toolset: 'cleanup',
  title: 'What to fix next',
  description:
    'Ranked steps: dead code, unused or vulnerable dependencies, licence conflicts, copies and untested hotspots, each with value, effort, safety, targets and how to verify it.',
  input: { kind: choice(STEP_KINDS).optional().describe('Only these steps'), ...PAGING },
  report: async ({ kind }, context) => (await import('./plan-report.js')).planReport(kind, context),
});
