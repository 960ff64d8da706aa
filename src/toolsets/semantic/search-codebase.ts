import { longText } from '../../toolkit/arguments.js';
import { defineToolForSeveral } from '../../toolkit/define-tool.js';
import { REPO_IDS, SEARCH_OPTIONS } from './search-arguments.js';

export const searchCodebase = defineToolForSeveral({
  name: 'search_codebase',
  toolset: 'semantic',
  title: 'Search by meaning',
  description:
    'Find code by what it does, when you do not know its names. Gives the best chunks with their lines and text.',
  input: {
    query: longText().describe('A description in plain words'),
    repo_ids: REPO_IDS.describe('Names or folders; default this one'),
    ...SEARCH_OPTIONS,
  },
  async report({ query, ...options }, context, format) {
    const { searchReport } = await import('./search-report.js');
    return searchReport({ query: { text: query, isCode: false }, reach: 'default', ...options }, context, format);
  },
});
