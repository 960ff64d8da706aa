/** The repositories that the switcher offers, from the answer of `repo_list`. */
import type { Answer } from '../api/answers';
import { folderName } from '../lib/format';
import { recalled } from '../lib/storage';
import { OWN_ROOT, type Repository } from './workspace';

interface Row {
  readonly name: string;
  readonly default?: true;
  readonly registered?: false;
  readonly worktrees?: readonly { readonly folder: string; readonly branch: string | null; readonly default?: true }[];
  /** Only on a team server. */
  readonly access?: 'READ' | 'WRITE' | 'ADMIN';
}

export interface RepositoryList extends Answer {
  readonly repositories: readonly Row[];
}

export function repositoriesIn(rows: readonly Row[], isManager: boolean): Repository[] {
  return rows.flatMap(({ name, default: isDefault, registered, worktrees = [], access = 'ADMIN' }) => {
    const label = registered === false ? folderName(name) : name;
    const rights = { mayWrite: access !== 'READ', mayAdminister: isManager || access === 'ADMIN' };
    const listed = { key: isDefault ? OWN_ROOT : name, name, label, ...rights };
    // A server that was started in another worktree of a registered repository is about that worktree.
    const own = isDefault ? undefined : worktrees.find((each) => each.default);
    if (!own) return [listed];
    return [
      { key: OWN_ROOT, name: own.folder, label: `${label} (${own.branch ?? folderName(own.folder)})`, ...rights },
      listed,
    ];
  });
}

/** What a link names stays chosen even if it is not listed, so that its page says why it cannot be shown. */
export function chosenAmong(
  repositories: readonly Repository[],
  named: string | undefined,
  isTeam: boolean,
): Repository | undefined {
  if (named === undefined)
    return repositories.find(({ key }) => key === (isTeam ? recalled('repo') : OWN_ROOT)) ?? repositories[0];
  const listed = repositories.find(({ key, name }) => key === named || name === named);
  return listed ?? { key: named, name: named, label: named, mayWrite: true, mayAdminister: !isTeam };
}
