import { SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const repoOverview = defineTool({
  name: 'repo_overview',
  toolset: 'repos',
  title: 'Repository overview',
  description:
    'Use once in an unfamiliar repository: languages, a reading tour with line ranges, subsystems and their dependencies, entry points, hubs and import cycles.',
  input: { path: text().optional().describe('A folder, to look at one part'), ...SECTIONS },
  defaultTokens: 1500,
  report: async ({ path }, context) => (await import('./orientation/overview.js')).overviewReport(path, context),
});
