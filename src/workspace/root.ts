import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { InputError } from './input-error.js';
import { errorCodeOf, isMissing } from './system-error.js';

/** In a linked worktree or a submodule `.git` is a file. Git itself passes over a `.git` folder without a HEAD. */
export function isWorktreeTop(folder: string): boolean {
  const marker = join(folder, '.git');
  try {
    const stats = statSync(marker, { throwIfNoEntry: false });
    return stats !== undefined && (stats.isFile() || existsSync(join(marker, 'HEAD')));
  } catch {
    return false;
  }
}

export function enclosingWorktree(folder: string): string | undefined {
  if (isWorktreeTop(folder)) return folder;
  const parent = dirname(folder);
  return parent === folder ? undefined : enclosingWorktree(parent);
}

function realFolder(path: string): string {
  let problem = 'is not a folder';
  try {
    if (statSync(path).isDirectory()) return realpathSync.native(path);
  } catch (error) {
    problem = isMissing(error) ? 'does not exist' : `cannot be opened (${errorCodeOf(error)})`;
  }
  throw new InputError('bad_root', `The root ${path} ${problem}; pass your project's folder as --root.`);
}

function isHome(folder: string): boolean {
  try {
    return realpathSync.native(homedir()) === folder;
  } catch {
    return false;
  }
}

/** The real path of the folder to index: the one asked for, or else the git worktree around `cwd`. */
export function resolveRoot(explicit: string | undefined, cwd: string): string {
  if (explicit === '') throw new InputError('bad_root', "--root is empty; pass your project's folder.");
  if (explicit !== undefined) {
    // MCP clients start servers without a shell, so nobody else expands the tilde.
    const expanded = /^~(?:[\\/]|$)/.test(explicit) ? join(homedir(), explicit.slice(1)) : explicit;
    return realFolder(resolve(cwd, expanded));
  }
  const worktree = enclosingWorktree(realFolder(cwd));
  if (worktree === undefined) {
    throw new InputError('no_root', `${cwd} is not inside a git worktree; pass --root with the folder to index.`);
  }
  if (dirname(worktree) === worktree || isHome(worktree)) {
    throw new InputError(
      'no_root',
      `The enclosing git worktree is all of ${worktree}; pass --root with the folder to index.`,
    );
  }
  return worktree;
}
