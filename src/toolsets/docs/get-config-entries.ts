import { integer, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const getConfigEntries = defineTool({
  name: 'get_config_entries',
  toolset: 'docs',
  title: 'List configuration',
  description:
    'The structure of YAML and Go templates, with line ranges: Kubernetes resources, CI jobs, Compose services, keys, and Helm includes and values with their uses. It shows no values; read_symbol does.',
  input: {
    file: text().optional().describe('A file or folder'),
    query: text().optional().describe('A kind, name, key path or id, such as Deployment or image.tag'),
    depth: integer(1).optional().describe('List every key to this depth, in place of the outline'),
    ...SECTIONS,
  },
  subjectArguments: [],
  async report(question, context) {
    const { CONFIGURATION, reportOn } = await import('./reports.js');
    return reportOn(CONFIGURATION, question, context);
  },
});
