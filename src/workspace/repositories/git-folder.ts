/** Where git keeps a worktree's own data, and whether there are other worktrees. It starts no process. */
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { enclosingWorktree } from '../root.js';
import { readText } from '../source-text.js';

export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** The real path that the `.git` of a worktree's top claims. Anyone can write such a file, so it proves nothing. */
export function gitFolderOf(top: string): string | undefined {
  return realPathOf(resolve(top, /^gitdir: (.+)/.exec(readText(top, '.git') ?? '')?.[1] ?? '.git'));
}

/** Gives a function that says whether the root's repository has several worktrees now, for at most one `stat`. */
export function watchForWorktrees(root: string): () => boolean {
  const top = enclosingWorktree(root) ?? root;
  const own = gitFolderOf(top) ?? join(top, '.git');
  if (existsSync(join(own, 'commondir'))) return () => true;
  const linked = join(own, 'worktrees');
  let known = { stamp: '', hasAny: false };
  return () => {
    try {
      const stats = statSync(linked, { throwIfNoEntry: false });
      if (!stats) return false;
      const stamp = `${stats.ino} ${stats.nlink} ${stats.mtimeMs}`;
      if (stamp !== known.stamp) known = { stamp, hasAny: readdirSync(linked).length > 0 };
      return known.hasAny;
    } catch {
      return false;
    }
  };
}
