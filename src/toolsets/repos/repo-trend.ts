import { integer, PAGING } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const repoTrend = defineTool({
  name: 'repo_trend',
  toolset: 'repos',
  title: 'Health over time',
  description:
    'Is it getting better? Technical debt, security score, copies, unused code, test reach and docs at each commit, and what the latest change made worse or better.',
  input: { backfill: integer(0, 1000).optional().describe('Also measure this many of the latest commits'), ...PAGING },
  report: async ({ backfill = 0 }, context) => (await import('./orientation/trend.js')).trendReport(backfill, context),
});
