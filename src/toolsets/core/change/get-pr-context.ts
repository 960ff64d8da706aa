import { SECTIONS } from '../../../toolkit/arguments.js';
import { defineTool } from '../../../toolkit/define-tool.js';
import { CHANGE_ARGUMENTS, checkChangeArguments } from './change-arguments.js';

export const getPrContext = defineTool({
  name: 'get_pr_context',
  toolset: 'core',
  title: 'Review a change',
  description:
    'Call before finishing an edit, or to review one: references it broke, changed symbols and signatures, their users, risk, tests, untested public code. With no arguments, your current change; or give a unified diff, files, or base and head.',
  input: { ...CHANGE_ARGUMENTS, ...SECTIONS },
  check: checkChangeArguments,
  async report(args, context) {
    const { essentialsWithin, reviewReport } = await import('./review/report.js');
    const { parts } = await reviewReport(context, args);
    return args.max_tokens === undefined || args.section !== undefined
      ? parts
      : essentialsWithin(parts, args.max_tokens);
  },
});
