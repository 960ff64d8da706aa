import { SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const graphDiff = defineTool({
  name: 'graph_diff',
  toolset: 'navigate',
  title: 'Compare the graph of two revisions',
  description:
    'The symbols, signatures and edges (calls, imports, type uses) added, removed or changed between two revisions. Moved lines, comments and layout are no change. Reads git objects, and checks nothing out.',
  input: {
    base: text().describe('The earlier git ref; A...B starts at the merge base'),
    head: text().optional().describe('The later git ref; the working tree by default'),
    path: text().optional().describe('Only this file, folder or glob, and the edges into it'),
    ...SECTIONS,
  },
  async report(args, context) {
    const { graphDiffReport } = await import('./graph-diff-report.js');
    return graphDiffReport(context, args);
  },
});
