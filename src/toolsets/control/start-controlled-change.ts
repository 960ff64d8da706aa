import { BUDGET, text } from '../../toolkit/arguments.js';
import { defineWritingTool } from '../../toolkit/define-tool.js';
import { pathList } from './path-list.js';

export const startControlledChange = defineWritingTool({
  name: 'start_controlled_change',
  toolset: 'control',
  title: 'Declare a change',
  description:
    'Call before editing. Records what the change may and must not touch, and pins the tree as it is now, uncommitted edits included. Gives the intent_id for get_implementation_context and finish_controlled_change. It edits and locks no file.',
  input: {
    description: text().describe('What the change is for'),
    allowed_files: pathList().describe('Files, folders or globs that it is meant to change or create'),
    allowed_related: pathList().optional().describe('Those that may have to follow, such as tests and docs'),
    do_not_touch: pathList().optional().describe('Those that must stay as they are'),
    ...BUDGET,
  },
  async plan({ description, allowed_files: allowed, allowed_related: related = [], do_not_touch = [] }, context) {
    const { planStart } = await import('../../analysis/control/start.js');
    const boundaries = { allowed, related, do_not_touch };
    return context.wait(() => planStart(context.project, context.snapshot, description.trim(), boundaries));
  },
  async commit(plan, context) {
    const { startReport } = await import('./start-report.js');
    return startReport(plan, context);
  },
});
