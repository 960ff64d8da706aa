import type { Project } from '../../indexer/derived/project.js';
import { watchHead } from '../../workspace/git-head.js';
import { GitError } from '../../workspace/git.js';
import { findCommit } from '../../workspace/revisions/commits.js';

const NO_COMMIT = 'uncommitted';

function followHead({ root }: Project): { commit(): Promise<string> } {
  const currentHead = watchHead(root);
  let known: { head: string; commit: string } | undefined;
  const ask = (): Promise<string | undefined> =>
    findCommit(root, 'HEAD').catch((error: unknown) => (error instanceof GitError ? undefined : Promise.reject(error)));
  return {
    async commit() {
      const head = currentHead();
      if (known?.head !== head) known = { head, commit: (head === '' ? undefined : await ask()) ?? NO_COMMIT };
      return known.commit;
    },
  };
}

/** The commit that is checked out. The files may differ from it. */
export function revisionOf(project: Project): Promise<string> {
  return project.held(followHead).commit();
}
