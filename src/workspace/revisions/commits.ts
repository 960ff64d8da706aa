/**
 * Turns what people call a revision into a commit.
 *
 * Invariant: a user's ref reaches git once, after `--end-of-options`. Every other command gets a hash.
 */
import { askGit, GitError, runGit } from '../git.js';
import { InputError } from '../input-error.js';
import { nearestName } from '../nearest-name.js';

/** Undefined for a name that is no commit. */
export async function findCommit(root: string, ref: string): Promise<string | undefined> {
  const found = await askGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  // For `^main` git gives a hash with the caret before it.
  return /^[0-9a-f]+$/.exec(found?.trim() ?? '')?.[0];
}

async function isShallow(root: string): Promise<boolean> {
  return (await runGit(root, ['rev-parse', '--is-shallow-repository'])).trim() === 'true';
}

async function remedyFor(root: string, ref: string): Promise<string> {
  const names = (await runGit(root, ['for-each-ref', '--count=5000', '--format=%(refname:short)'])).split('\n');
  const nearest = names.find((name) => name.endsWith(`/${ref}`)) ?? nearestName(ref, names);
  if (nearest) return `did you mean "${nearest}"?`;
  if ((await findCommit(root, 'HEAD')) === undefined) return 'the repository has no commits yet.';
  if (await isShallow(root)) return 'this clone is shallow, so fetch it or run `git fetch --unshallow`.';
  return 'give a branch, a tag or a hash.';
}

export async function resolveCommit(root: string, ref: string): Promise<string> {
  const commit = await findCommit(root, ref);
  if (commit !== undefined) return commit;
  const shown = ref.slice(0, 80);
  throw new InputError('unknown_ref', `"${shown}" is not a commit in this repository; ${await remedyFor(root, shown)}`);
}

async function findMergeBase(root: string, one: string, other: string): Promise<string | undefined> {
  return one === other ? one : (await askGit(root, ['merge-base', one, other]))?.trim();
}

export interface Revision {
  readonly name: string;
  readonly commit: string;
}

export async function mergeBaseOf(root: string, one: Revision, other: Revision): Promise<string> {
  const commit = await findMergeBase(root, one.commit, other.commit);
  if (commit !== undefined) return commit;
  const cause = (await isShallow(root))
    ? ' in this shallow clone; run `git fetch --unshallow`.'
    : '; give a base that the branch grew from.';
  throw new InputError('no_merge_base', `"${one.name}" and "${other.name}" have no common ancestor${cause}`);
}

/** Where the checked-out branch left its upstream. Undefined when it has none, or shares no history with it. */
export async function forkFromUpstream(root: string): Promise<Revision | undefined> {
  try {
    const name = (await runGit(root, ['rev-parse', '--abbrev-ref', '@{upstream}'])).trim();
    const commit = await findMergeBase(root, '@{upstream}', 'HEAD');
    return commit === undefined ? undefined : { name, commit };
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
