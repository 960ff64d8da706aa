import { CONFIDENCES, UNUSED_KINDS } from '../../analysis/unused/model.js';
import { choice, flag, PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const unusedCode = defineTool({
  name: 'unused_code',
  toolset: 'cleanup',
  title: 'Find unused code, dependencies and Helm values',
  description:
    'Code that no entry point, public API or framework reaches, code that only tests reach, unused dependencies and unused Helm values, each with its evidence. What is of high confidence can be deleted, all together; check the rest first.',
  input: {
    min_confidence: choice(CONFIDENCES).optional().describe('Default medium'),
    kind: choice(UNUSED_KINDS).optional().describe('Only this kind'),
    path: text().optional().describe('Only this file, folder or glob'),
    security_only: flag().optional().describe('Only dependencies, and code that holds a sensitive operation'),
    ...PAGING,
  },
  async report(question, context) {
    const { unusedReport } = await import('./unused-report.js');
    return unusedReport(question, context);
  },
});
