import { BUDGET, PAGING, text } from '../../toolkit/arguments.js';
import { defineToolForSeveral } from '../../toolkit/define-tool.js';

export const ruleGuide = defineToolForSeveral({
  name: 'rule_guide',
  toolset: 'security',
  title: 'How to fix a finding',
  description:
    'Why a security rule matters and how to fix it, with a vulnerable and a fixed example. Without rule, lists the rules.',
  input: {
    rule: text().optional().describe("A finding's rule, or a CWE"),
    language: text().optional().describe("That of the finding's file"),
    offset: PAGING.offset,
    ...BUDGET,
  },
  report: async ({ rule, language }) => (await import('./guide-report.js')).guideReport(rule, language),
});
