import { longText } from '../../toolkit/arguments.js';
import { defineToolForSeveral } from '../../toolkit/define-tool.js';
import { REPO_IDS, SEARCH_OPTIONS } from './search-arguments.js';

export const multiRepoSearch = defineToolForSeveral({
  name: 'multi_repo_search',
  toolset: 'semantic',
  title: 'Search all repositories by meaning',
  description: 'search_codebase over every repository, in one ranking.',
  input: {
    query: longText().describe('A description in plain words'),
    repo_ids: REPO_IDS.describe('Names or folders; default all'),
    ...SEARCH_OPTIONS,
  },
  async report({ query, ...options }, context, format) {
    const { searchReport } = await import('./search-report.js');
    return searchReport({ query: { text: query, isCode: false }, reach: 'all', ...options }, context, format);
  },
});
