import { integer, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineToolForSeveral } from '../../toolkit/define-tool.js';

const DEFAULT_PER_REPO = 3;
const MAX_PER_REPO = 50;

export const searchAllRepos = defineToolForSeveral({
  name: 'search_all_repos',
  toolset: 'repos',
  title: 'Search all repositories',
  description:
    'Find which repository declares a name: the best few matches of search in each. Then give its repo to other tools.',
  input: {
    query: text().describe('A name or a few words'),
    repo_prefix: text().optional().describe('Only names that start so, as acme/'),
    per_repo: integer(1, MAX_PER_REPO).optional().describe(`Matches from each; default ${DEFAULT_PER_REPO}`),
    ...SECTIONS,
  },
  async report({ query, repo_prefix: prefix, per_repo: perRepo = DEFAULT_PER_REPO }, context) {
    const { reportOnAll } = await import('./search-all-report.js');
    return reportOnAll(context, { query, prefix, perRepo });
  },
});
