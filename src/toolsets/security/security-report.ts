import { SEVERITIES } from '../../analysis/security/model.js';
import { choice, pathList, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const SCOPE = {
  min_severity: choice(SEVERITIES).optional().describe('Default medium'),
  path: text().optional().describe('Only this file or folder'),
};

export const securityReport = defineTool({
  name: 'security_report',
  toolset: 'security',
  title: 'Security report',
  description:
    'Injection, secrets, weak cryptography and vulnerable dependencies, the most exposed first, each with its evidence, and a score. Offline. rule_guide says how to fix one.',
  input: { ...SCOPE, sarif: pathList().optional().describe("Other scanners' SARIF files to include"), ...SECTIONS },
  report: async (args, context) => (await import('./findings-report.js')).findingsReport(args, context),
});
