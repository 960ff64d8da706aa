import { PAGING } from '../../toolkit/arguments.js';
import { defineToolForSeveral } from '../../toolkit/define-tool.js';
import { section, type Row } from '../../toolkit/report.js';
import type { KnownRepository } from '../../toolkit/tool.js';
import { counted } from '../../toolkit/wording.js';
import { howToRegister, repositoryRow } from './repository-rows.js';

export const repoList = defineToolForSeveral({
  name: 'repo_list',
  toolset: 'repos',
  title: 'List repositories',
  description:
    'The repositories and worktrees that can be given as repo to any tool, and the default one. Indexes nothing.',
  input: PAGING,
  async report(_, { repositories, cacheFolder, isManaged }) {
    const { embeddingStatusAt } = await import('../../analysis/semantic/status.js');
    const shared = new Map(
      await Promise.all(repositories.map(async (each) => [each, await each.embeddingStatus?.()] as const)),
    );
    const rowOf = (each: KnownRepository): Row =>
      repositoryRow(
        each,
        each.isMissing ? undefined : (shared.get(each) ?? embeddingStatusAt(cacheFolder, each.folder)),
      );
    const heading = counted(repositories.length, 'repository', 'repositories');
    const rows = section('repositories', heading, repositories, rowOf, `no repository; ${howToRegister(isManaged)}`);
    return [{ name: 'repositories', sections: [rows] }];
  },
});
