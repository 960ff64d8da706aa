import { askGit, GitError, recordsOf, runGit, settingsWithoutFilters } from './git.js';
import { createInstalledCheck } from './installed-packages.js';
import { comparePaths, folderOf, pathWithin } from './paths.js';
import { enclosingWorktree } from './root.js';

export interface GitState {
  /** Undefined before the first commit. */
  readonly commit: string | undefined;
  /** Undefined on a detached HEAD. */
  readonly branch: string | undefined;
  /** Uncommitted paths, untracked and deleted ones too. A nested repository counts as one path. */
  readonly changed: readonly string[];
}

const STATUS = [
  'status',
  '--porcelain=v2',
  '-z',
  '--branch',
  '--no-ahead-behind',
  '--no-renames',
  '--untracked-files=all',
  // To look inside a submodule, git would run that submodule's own filters.
  '--ignore-submodules=dirty',
  '--',
  '.',
];

/** How many fields precede the path in a changed, an unmerged and an untracked record. */
const FIELDS_BEFORE_PATH: Readonly<Record<string, number>> = { '1': 8, u: 10, '?': 1 };

function changedPaths(root: string, prefix: string, records: readonly string[]): string[] {
  const isInstalled = createInstalledCheck(root);
  const paths = new Set<string>();
  for (const record of records) {
    const fields = FIELDS_BEFORE_PATH[record.charAt(0)];
    if (fields === undefined) continue;
    const path = record.split(' ').slice(fields).join(' ').slice(prefix.length).replace(/\/$/, '');
    if (!record.startsWith('?') || !isInstalled(folderOf(path))) paths.add(path);
  }
  return [...paths].sort(comparePaths);
}

function headerOf(records: readonly string[], name: string, placeholder: string): string | undefined {
  const start = `# branch.${name} `;
  const value = records.find((record) => record.startsWith(start))?.slice(start.length);
  return value === placeholder ? undefined : value;
}

/** Undefined when git cannot speak for the root: there is no repository, it ignores the root, or git fails. */
export async function readGitState(root: string): Promise<GitState | undefined> {
  const worktree = enclosingWorktree(root);
  if (worktree === undefined) return undefined;
  const prefix = worktree === root ? '' : `${pathWithin(worktree, root)}/`;
  try {
    if (prefix !== '' && (await askGit(root, ['check-ignore', '-q', '.'])) !== undefined) return undefined;
    const settings = [...(await settingsWithoutFilters(root)), 'status.relativePaths=false'];
    const records = recordsOf(await runGit(root, STATUS, settings));
    return {
      commit: headerOf(records, 'oid', '(initial)'),
      branch: headerOf(records, 'head', '(detached)'),
      changed: changedPaths(root, prefix, records),
    };
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** In ISO 8601. Undefined when git fails. */
export async function commitDateOf(root: string, commit: string): Promise<string | undefined> {
  try {
    return (await runGit(root, ['log', '-1', '--no-show-signature', '--format=%cI', commit, '--'])).trim();
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
