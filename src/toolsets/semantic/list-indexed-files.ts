import { PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const listIndexedFiles = defineTool({
  name: 'list_indexed_files',
  toolset: 'semantic',
  title: 'List searched files',
  description: 'The files that search_codebase covers with their chunk counts, and how far embedding has come.',
  input: {
    file_filter: text().optional().describe('Only paths that contain it'),
    repo_id: text().optional().describe('As repo'),
    ...PAGING,
  },
  repoArgument: 'repo_id',
  async report({ file_filter: filter }, context) {
    return (await import('./file-reports.js')).filesReport(filter, context);
  },
});
