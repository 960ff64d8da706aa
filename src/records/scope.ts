import { relative, resolve, sep } from 'node:path';
import { gitFolderOf, realPathOf } from '../workspace/repositories/git-folder.js';
import { enclosingWorktree } from '../workspace/root.js';
import { readText } from '../workspace/source-text.js';
import { sha256Of } from '../workspace/strings/sha256.js';

/** Git's common directory, and where the root is in its worktree, since records hold paths from the root. */
function placeOf(root: string): string[] {
  const top = enclosingWorktree(root);
  const own = top && gitFolderOf(top);
  if (!top || !own) return [root];
  const common = realPathOf(resolve(own, readText(own, 'commondir')?.trim() ?? '.')) ?? own;
  return [common, relative(top, root).replaceAll(sep, '/')];
}

/** The key of a repository's records, which its worktrees share. Stored rows hold it, so its recipe never changes. */
export function localScopeOf(root: string): string {
  return `local:${sha256Of(placeOf(root).join('\0'), 24)}`;
}

export const TEAM_SCOPE_PREFIX = 'team:';

/** Its reader has a team server's routes, and none of the commands that work on this machine's records. */
export function isTeamScope(scope: string): boolean {
  return scope.startsWith(TEAM_SCOPE_PREFIX);
}
