import { choice, flag, PAGING, text } from '../../toolkit/arguments.js';
import { defineWritingTool } from '../../toolkit/define-tool.js';

export const finishControlledChange = defineWritingTool({
  name: 'finish_controlled_change',
  toolset: 'control',
  title: 'Check a declared change',
  description:
    'Call after editing. Compares all that changed since start_controlled_change, committed or not, with what was declared, and closes the intent. The verdict is in_scope, out_of_scope, violated or no_change, with the files and symbols. A second call repeats the recorded result.',
  input: {
    intent_id: text().describe('From start_controlled_change'),
    dry_run: flag().optional().describe('Compare only, and leave the intent active'),
    section: choice(['files', 'symbols']).optional().describe('As a cut list gives it'),
    ...PAGING,
  },
  async plan({ intent_id: id, dry_run: isDryRun = false }, context) {
    const { planFinish } = await import('./finish-report.js');
    return planFinish(id, isDryRun, context);
  },
  async commit(plan, context) {
    const { finishReport } = await import('./finish-report.js');
    return finishReport(plan, context);
  },
});
