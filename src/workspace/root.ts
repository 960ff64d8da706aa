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

/** Whether a real path is the home folder or the top of a file system, which are never taken for a project. */
export function isTooWide(folder: string): boolean {
  return dirname(folder) === folder || isHome(folder);
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** MCP clients start servers without a shell, so nobody else expands the tilde. */
export function absolutePathOf(written: string, cwd: string): string {
  return resolve(cwd, /^~(?:[\\/]|$)/.test(written) ? join(homedir(), written.slice(1)) : written);
}

/** The real path of the folder to index: the one asked for, or else the git worktree around `cwd`. */
export function resolveRoot(explicit: string | undefined, cwd: string): string {
  if (explicit === '') throw new InputError('bad_root', "--root is empty; pass your project's folder.");
  if (explicit !== undefined) return realFolder(absolutePathOf(explicit, cwd));
  const worktree = enclosingWorktree(realFolder(cwd));
  if (worktree === undefined) {
    throw new InputError('no_root', `${cwd} is not inside a git worktree; pass --root with the folder to index.`);
  }
  if (isTooWide(worktree)) {
    throw new InputError(
      'no_root',
      `The enclosing git worktree is all of ${worktree}; pass --root with the folder to index.`,
    );
  }
  return worktree;
}

/** What `resolveRoot` gives, or undefined where it refuses. */
export function usableRoot(explicit: string | undefined, cwd: string): string | undefined {
  try {
    return resolveRoot(explicit, cwd);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
