/** Why a path that is on disk was never listed. */
import { join, relative, resolve } from 'node:path';
import { groupedBy, slicesOf } from '../../facts/grouping.js';
import type { SnapshotStatus } from '../../graph/snapshot.js';
import { GitError, runGit } from '../../workspace/git.js';
import {
  ignoringLine,
  rulesInside,
  withIgnoreFile,
  type IgnoreLine,
  type IgnoreRules,
} from '../../workspace/ignore-rules.js';
import { createInstalledCheck } from '../../workspace/installed-packages.js';
import { childOf, folderOf, pathWithin } from '../../workspace/paths.js';
import { enclosingWorktree } from '../../workspace/root.js';
import { readText } from '../../workspace/source-text.js';
import type { Verdict } from './decisions.js';

export interface DiskPath {
  readonly path: string;
  readonly isFolder: boolean;
}

// Well below the longest command line of any system.
const PATHS_A_COMMAND = 100;

/** Only git knows all the rules that it listed by, such as the user's own and those in `.git/info/exclude`. */
async function linesFromGit(
  root: string,
  top: string,
  paths: readonly DiskPath[],
): Promise<(IgnoreLine | undefined)[]> {
  const lines: (IgnoreLine | undefined)[] = [];
  for (const some of slicesOf(paths, PATHS_A_COMMAND)) {
    // The leading dot keeps a name that starts with a colon from being read as a command to git.
    const batch = some.map(({ path }) => `./${relative(top, join(root, path))}`);
    const args = ['check-ignore', '--verbose', '--non-matching', '--no-index', '--', ...batch];
    const output = await runGit(top, args, ['core.quotePath=false']).catch((error: unknown) => {
      if (error instanceof GitError && error.exitCode === 1) return '';
      throw error;
    });
    const records = output.split('\n');
    for (const at of batch.keys()) {
      const [, file, line, pattern = '!'] = /^(.+?):(\d+):(.*)\t/.exec(records[at] ?? '') ?? [];
      const absolute = resolve(top, file ?? '');
      const shown = pathWithin(top, absolute) === undefined ? absolute : relative(root, absolute).replaceAll('\\', '/');
      lines.push(pattern.startsWith('!') ? undefined : { place: `${shown}:${line}`, pattern });
    }
  }
  return lines;
}

function linesFromFiles(root: string, paths: readonly DiskPath[]): (IgnoreLine | undefined)[] {
  const known = new Map<string, IgnoreRules | IgnoreLine>();
  /** The rules inside a folder, or the line that keeps a walk out of it. */
  function enter(folder: string): IgnoreRules | IgnoreLine {
    let found = known.get(folder);
    if (found) return found;
    found = folder === '' ? [] : enter(folderOf(folder));
    if (folder !== '' && !('place' in found)) found = ignoringLine(found, `${folder}/`) ?? rulesInside(found, folder);
    if (!('place' in found)) found = withIgnoreFile(found, folder, readText(root, childOf(folder, '.gitignore')) ?? '');
    known.set(folder, found);
    return found;
  }
  return paths.map(({ path, isFolder }) => {
    const found = enter(isFolder ? path : folderOf(path));
    if ('place' in found) return found;
    return isFolder ? undefined : ignoringLine(found, path);
  });
}

/** For each path that an ignore file or an installed package accounts for. */
export async function unlistedVerdicts(
  { root, listedBy }: SnapshotStatus,
  paths: readonly DiskPath[],
): Promise<Map<string, Verdict>> {
  const verdicts = new Map<string, Verdict>();
  const isInstalled = createInstalledCheck(root);
  const others: DiskPath[] = [];
  for (const each of paths) {
    if (!isInstalled(each.isFolder ? each.path : folderOf(each.path))) others.push(each);
    else
      verdicts.set(each.path, {
        outcome: 'skipped',
        reason: 'installed_package',
        detail: 'a package manager fills the folder',
      });
  }
  for (const [top, group] of groupedBy(others, ({ path }) => enclosingWorktree(join(root, folderOf(path))))) {
    const isListedByGit = top !== undefined && (listedBy === 'git' || Boolean(pathWithin(root, top)));
    const fromGit = isListedByGit
      ? await linesFromGit(root, top, group).catch((error: unknown) => {
          // The listing walks where git fails, too.
          if (error instanceof GitError) return undefined;
          throw error;
        })
      : undefined;
    const lines = fromGit ?? linesFromFiles(root, group);
    for (const [at, { path }] of group.entries()) {
      const line = lines[at];
      if (line)
        verdicts.set(path, { outcome: 'skipped', reason: 'ignored', detail: `${line.place} has "${line.pattern}"` });
    }
  }
  return verdicts;
}
