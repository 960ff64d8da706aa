import { PAGING } from '../../toolkit/arguments.js';
import { defineToolForSeveral } from '../../toolkit/define-tool.js';
import { section } from '../../toolkit/report.js';
import { counted } from '../../toolkit/wording.js';
import { HOW_TO_REGISTER, repositoryRow } from './repository-rows.js';

export const repoList = defineToolForSeveral({
  name: 'repo_list',
  toolset: 'repos',
  title: 'List repositories',
  description:
    'The repositories and worktrees that can be given as repo to any tool, and the default one. Indexes nothing.',
  input: PAGING,
  report(_, { repositories }) {
    const heading = counted(repositories.length, 'repository', 'repositories');
    const rows = section('repositories', heading, repositories, repositoryRow, `no repository; ${HOW_TO_REGISTER}`);
    return [{ name: 'repositories', sections: [rows] }];
  },
});
