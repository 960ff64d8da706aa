import { integer, PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const hotspots = defineTool({
  name: 'hotspots',
  toolset: 'repos',
  title: 'Rank the files where change is riskiest',
  description:
    'Source files ranked by recent commits and fixes, weighed by size, number of users and distance from tests, each with its reasons. Use once, to see where bugs are likely and tests would pay.',
  input: {
    path: text().optional().describe('Only this folder'),
    days: integer(1).optional().describe("Days before HEAD's date. Default 365"),
    ...PAGING,
  },
  async report({ path, days }, context) {
    const { hotspotsReport } = await import('./history/hotspots-report.js');
    return hotspotsReport(path, days, context);
  },
});
