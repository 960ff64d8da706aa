import { choice, SECTIONS } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const licenseReport = defineTool({
  name: 'license_report',
  toolset: 'security',
  title: 'Licence report',
  description:
    "The licences of the locked dependencies against the repository's own, with the reason and source of each verdict. Reads lock files and installed packages, never the network. Not legal advice.",
  input: {
    verdict: choice(['conflict', 'review', 'unknown', 'compatible'])
      .optional()
      .describe('Only these. By default compatible ones are only counted'),
    ...SECTIONS,
  },
  async report({ verdict }, { project }) {
    const { licenceReport } = await import('./licences/report.js');
    return licenceReport(project, verdict);
  },
});
