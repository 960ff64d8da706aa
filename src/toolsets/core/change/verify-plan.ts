import { BUDGET, integer, text } from '../../../toolkit/arguments.js';
import { DEFAULT_TOKENS } from '../../../toolkit/budget.js';
import { defineTool } from '../../../toolkit/define-tool.js';
import { CHANGE_ARGUMENTS, checkChangeArguments } from './change-arguments.js';

export const verifyPlan = defineTool({
  name: 'verify_plan',
  toolset: 'core',
  title: 'What to run',
  description:
    'Commands to run before you finish: the tests that reach a change, closest first, then build and lint. No arguments: your current change.',
  input: { ...CHANGE_ARGUMENTS, section: text().optional(), offset: integer(0).optional(), ...BUDGET },
  check: checkChangeArguments,
  async report({ diff, files, base, head, max_tokens: maxTokens = DEFAULT_TOKENS }, context) {
    const { planReport } = await import('./plan-report.js');
    return planReport({ diff, files, base, head }, maxTokens, context);
  },
});
