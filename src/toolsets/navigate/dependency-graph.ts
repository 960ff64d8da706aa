import { flag, integer, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const dependencyGraph = defineTool({
  name: 'dependency_graph',
  toolset: 'navigate',
  title: 'Follow imports',
  description:
    'What a file imports, directly and transitively, with the imports that could not be followed and why. For the other direction use impacted_files.',
  input: {
    file: text().describe('A source file, or a folder for all of its files'),
    max_depth: integer(1).optional().describe('Import hops; default 5'),
    include_external: flag().optional().describe('Also list packages and built-in modules'),
    include_assets: flag().optional().describe('Styles, JSON, images and embedded files; default true'),
    ...SECTIONS,
  },
  subjectArguments: [],
  async report(question, context) {
    const { dependencyReport } = await import('./modules/dependency-report.js');
    return dependencyReport(question, context);
  },
});
