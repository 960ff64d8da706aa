import { longText } from '../../toolkit/arguments.js';
import { defineToolForSeveral } from '../../toolkit/define-tool.js';
import { REPO_IDS, SEARCH_OPTIONS } from './search-arguments.js';

export const findSimilarCode = defineToolForSeveral({
  name: 'find_similar_code',
  toolset: 'semantic',
  title: 'Find similar code',
  description: 'Find code that does what a snippet does, as before you write a helper that may exist.',
  input: {
    code: longText().describe('The snippet'),
    repo_ids: REPO_IDS.describe('Names or folders; default all'),
    ...SEARCH_OPTIONS,
  },
  async report({ code, ...options }, context, format) {
    const { searchReport } = await import('./search-report.js');
    return searchReport({ query: { text: code, isCode: true }, reach: 'all', ...options }, context, format);
  },
});
