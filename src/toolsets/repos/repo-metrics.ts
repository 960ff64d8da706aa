import { SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const repoMetrics = defineTool({
  name: 'repo_metrics',
  toolset: 'repos',
  title: 'Repository metrics',
  description:
    'Figures for a repository or folder: files, lines, symbols, edges, calls resolved, documented share, test reach, fan-in and fan-out, largest functions and import cycles.',
  input: { path: text().optional().describe('A folder or file, to measure one part'), ...SECTIONS },
  report: async ({ path }, { snapshot }) => (await import('./orientation/metrics.js')).metricsReport(path, snapshot),
});
