import { PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const getFileChunks = defineTool({
  name: 'get_file_chunks',
  toolset: 'semantic',
  title: "A file's chunks",
  description: 'One file as the chunks that search_codebase ranks, in order, with their lines and text.',
  input: {
    filename: text().describe('A path, as search_codebase gives it'),
    repo_id: text().optional().describe('As repo'),
    ...PAGING,
  },
  repoArgument: 'repo_id',
  async report({ filename, max_tokens: maxTokens }, context) {
    return (await import('./file-reports.js')).chunksReport(filename, maxTokens, context);
  },
});
