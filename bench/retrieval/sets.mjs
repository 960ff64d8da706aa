// The pinned sets. Their repositories are other people's work, so they are cloned into the user's cache.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, run } from '../accuracy/corpora.mjs';
import { git, tasksAfter } from './tasks.mjs';

const TASKS_A_SET = 200;

export const DEFAULT_CLONES = join(cacheFolder, '.clones');
export const SETS = JSON.parse(readFileSync(new URL('sets.json', import.meta.url), 'utf8'));

/** A checkout of the pinned commit that has no other ref, since the later commits hold the answers. */
export function openSet(name, clones, folder) {
  const { repository, commit, digest } = SETS[name];
  const clone = join(clones, name);
  if (!existsSync(clone)) run('git', ['clone', '--quiet', '--bare', `https://github.com/${repository}.git`, clone]);
  const tasks = tasksAfter(clone, commit, TASKS_A_SET);
  const found = createHash('sha256')
    .update(tasks.map(({ id }) => id).join())
    .digest('hex')
    .slice(0, digest.length);
  if (found !== digest)
    throw new Error(`The tasks of ${clone} have the digest ${found}, but sets.json pins ${digest}.`);
  const root = join(folder, name);
  if (existsSync(root) && git(root, 'rev-parse', 'HEAD').trim() === commit) return { name, root, clone, tasks };
  rmSync(root, { recursive: true, force: true });
  run('git', ['clone', '--quiet', '--shared', '--no-checkout', '--no-tags', clone, root]);
  git(root, 'checkout', '--quiet', '--detach', commit);
  git(root, 'remote', 'remove', 'origin');
  for (const ref of git(root, 'for-each-ref', '--format=%(refname)').split('\n').filter(Boolean))
    git(root, 'update-ref', '-d', ref);
  return { name, root, clone, tasks };
}
