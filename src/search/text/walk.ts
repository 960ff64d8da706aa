/** Lists a folder. Invariant: it reaches the same files as ripgrep does with the flags of `ripgrep.ts`. */
import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { type IgnoreRules, isIgnored, rulesInside, withIgnoreFile } from '../../workspace/ignore-rules.js';
import { childOf, pathWithin } from '../../workspace/paths.js';
import { gitFolderOf, realPathOf } from '../../workspace/repositories/git-folder.js';
import { enclosingWorktree } from '../../workspace/root.js';
import { readText } from '../../workspace/source-text.js';
import type { Reach } from './model.js';

export interface WalkEntry {
  readonly path: string;
  readonly isFolder: boolean;
}

export interface Walk {
  readonly entries: readonly WalkEntry[];
  readonly unread: readonly string[];
}

/** The `.gitignore` files above a folder. */
export interface Surroundings {
  readonly isInGit: boolean;
  /** It is then searched as if nothing lay above it, since the caller has named it. */
  readonly isIgnored: boolean;
  readonly rules: IgnoreRules;
  /** The folder's path, as the rules spell it. */
  readonly path: string;
}

function excludesOf(top: string): string | undefined {
  const own = gitFolderOf(top);
  const common = own && realPathOf(join(own, readText(own, 'commondir')?.trim() ?? '.'));
  return common && readText(common, 'info/exclude');
}

/** Adds a folder's own rules. In git, those of an enclosing repository end at a nested one. */
function rulesIn(absolute: string, path: string, inherited: IgnoreRules, isInGit: boolean): IgnoreRules {
  const isTop = existsSync(join(absolute, '.git'));
  const texts = [isTop ? excludesOf(absolute) : undefined, readText(absolute, '.gitignore')];
  let rules = isTop && isInGit ? [] : inherited;
  for (const text of texts) if (text !== undefined) rules = withIgnoreFile(rules, path, text);
  return rules;
}

export function surroundingsOf(folder: string): Surroundings {
  const worktree = enclosingWorktree(folder);
  const isInGit = worktree !== undefined;
  const top = worktree ?? parse(folder).root;
  let rules: IgnoreRules = [];
  let path = '';
  for (const name of pathWithin(top, folder)?.split('/').filter(Boolean) ?? []) {
    rules = rulesIn(join(top, path), path, rules, isInGit);
    path = childOf(path, name);
    if (isIgnored(rules, `${path}/`)) return { isInGit, isIgnored: true, rules: [], path: '' };
    rules = rulesInside(rules, path);
  }
  return { isInGit, isIgnored: false, rules, path };
}

/** Leaves out the entries that `isWanted` refuses, and all that lies in such a folder. */
export function walk(reach: Reach, isWanted: (entry: WalkEntry) => boolean): Walk {
  if (reach.only !== undefined) return { entries: [{ path: reach.only, isFolder: false }], unread: [] };
  const around = surroundingsOf(reach.folder);
  const entries: WalkEntry[] = [];
  const unread: string[] = [];
  const enter = (folder: string, spelled: string, inherited: IgnoreRules): void => {
    const absolute = join(reach.folder, folder);
    let children: Dirent[];
    try {
      children = readdirSync(absolute, { withFileTypes: true });
    } catch {
      return void unread.push(folder);
    }
    const hasRules = children.some(({ name }) => name === '.git' || name === '.gitignore');
    const own = hasRules ? rulesIn(absolute, spelled, inherited, around.isInGit) : inherited;
    const rules = reach.includesIgnored ? [] : own;
    for (const child of children) {
      const entry = { path: childOf(folder, child.name), isFolder: child.isDirectory() };
      const path = childOf(spelled, child.name);
      if (child.name === '.git' || !(entry.isFolder || child.isFile()) || !isWanted(entry)) continue;
      if (isIgnored(rules, entry.isFolder ? `${path}/` : path)) continue;
      entries.push(entry);
      if (entry.isFolder && reach.isRecursive) enter(entry.path, path, rulesInside(rules, path));
    }
  };
  enter('', around.path, around.rules);
  return { entries, unread };
}
