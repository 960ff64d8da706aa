/**
 * The worktrees that share a repository.
 *
 * Invariant: a folder counts only if git's common folder names it and it names that folder in turn. Whoever can write
 * just one of the two therefore gains nothing.
 */
import { readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { comparePaths, pathWithin } from '../paths.js';
import { enclosingWorktree, isFolder, isTooWide } from '../root.js';
import { readText } from '../source-text.js';
import { gitFolderOf, realPathOf } from './git-folder.js';

export interface Worktree {
  /** The real path of the worktree's top. */
  readonly top: string;
  /** What stands there for the root that was asked about: the top, or the same subfolder of it. */
  readonly root: string;
  /** Undefined when HEAD is detached, or is not kept in a file. */
  readonly branch: string | undefined;
}

interface Claim {
  readonly gitFolder: string;
  readonly top: string;
}

function mainClaim(common: string): Claim[] {
  // A sparse checkout moves these settings to the second file.
  const config = ['config', 'config.worktree'].map((name) => readText(common, name) ?? '').join('\n');
  if (/^\s*bare\s*=\s*true\s*$/im.test(config)) return [];
  // A submodule's data lies in its parent's, and names the way back.
  const named = /^\s*worktree\s*=\s*"?(.+?)"?\s*$/im.exec(config)?.[1];
  const top = named ?? (basename(common) === '.git' ? '..' : undefined);
  return top === undefined ? [] : [{ gitFolder: common, top: resolve(common, top) }];
}

function linkedClaims(common: string): Claim[] {
  const folder = join(common, 'worktrees');
  try {
    return readdirSync(folder).flatMap((name) => {
      const gitFolder = join(folder, name);
      const marker = readText(gitFolder, 'gitdir')?.trimEnd();
      return marker ? { gitFolder, top: dirname(resolve(gitFolder, marker)) } : [];
    });
  } catch {
    return [];
  }
}

function branchIn(gitFolder: string): string | undefined {
  // With reftables, the file holds the placeholder ".invalid".
  return /^ref: refs\/heads\/([^.].*)/.exec(readText(gitFolder, 'HEAD') ?? '')?.[1];
}

function confirmedWorktrees(top: string): Claim[] {
  const own = gitFolderOf(top);
  const common = own && realPathOf(resolve(own, readText(own, 'commondir')?.trim() ?? ''));
  if (!common) return [];
  const confirmed = [...mainClaim(common), ...linkedClaims(common)].flatMap(({ gitFolder, top: claimed }) => {
    const real = realPathOf(claimed);
    return real !== undefined && gitFolderOf(real) === gitFolder ? { gitFolder, top: real } : [];
  });
  return confirmed.some((each) => each.top === top) ? confirmed : [];
}

/** The worktrees of a root's repository, its own included, by path. Empty outside git. `root` is a real path. */
export function worktreesOf(root: string): Worktree[] {
  const ownTop = enclosingWorktree(root);
  if (ownTop === undefined) return [];
  const subfolder = pathWithin(ownTop, root) ?? '';
  return confirmedWorktrees(ownTop)
    .map(({ gitFolder, top }) => ({ top, root: join(top, subfolder), branch: branchIn(gitFolder) }))
    .filter((each) => realPathOf(each.root) === each.root && isFolder(each.root) && !isTooWide(each.root))
    .sort((a, b) => comparePaths(a.top, b.top));
}
