import { choice, text } from '../../toolkit/arguments.js';
import { defineWritingTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';

export const markDiagnostic = defineWritingTool({
  name: 'mark_diagnostic',
  toolset: 'checks',
  title: 'Mark a finding',
  description:
    'Record your judgement of a finding. false_positive and suppressed hide it, deferred stops it blocking, flagged makes it block, clear takes a mark back. It lasts until the line changes.',
  input: {
    id: text().describe('As diagnostics gives it'),
    status: choice(['false_positive', 'suppressed', 'deferred', 'flagged', 'clear']).describe('The judgement'),
    reason: text().optional().describe('Needed to hide a finding'),
    file: text().optional().describe('Needed if this server has not checked it'),
  },
  isAnsweredByResident: true,
  check({ status, reason }) {
    if (reason === undefined && (status === 'false_positive' || status === 'suppressed'))
      throw new InputError('missing_argument', `mark_diagnostic needs a "reason" to mark a finding ${status}.`);
  },
  plan: async (args, context) => (await import('./marking.js')).planMark(args, context),
  commit: async (plan, context) => (await import('./marking.js')).commitMark(plan, context),
});
