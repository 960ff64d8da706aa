/** A mounted folder as it is on the disk. Invariant: it is only read, and none of its own git configuration is used to run anything. */
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GitError } from '../../workspace/git.js';
import { listFiles } from '../../workspace/listing.js';
import type { Checkout } from '../snapshots/checkout.js';
import type { Source } from './source.js';

const AUTHOR = { NAME: 'Sextant', EMAIL: 'sextant@localhost' };

/** Undefined for a folder that is not the top of a repository, or has no commit. */
async function fetchHead(folder: string, into: Checkout, signal: AbortSignal): Promise<string | undefined> {
  if (!existsSync(join(folder, '.git'))) return undefined;
  // A mount seldom belongs to the server's user, and git takes this setting only from a file.
  const settings = join(into.folder, 'gitconfig');
  await writeFile(settings, '[safe]\n\tdirectory = *\n');
  const env = { GIT_ALLOW_PROTOCOL: 'file', GIT_CONFIG_GLOBAL: settings };
  if ((await into.git(['ls-remote', '--', folder, 'HEAD'], { signal, env })) === '') return undefined;
  await into.git(
    ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--update-shallow', '--', folder, 'HEAD'],
    { signal, env },
  );
  return (await into.git(['rev-parse', '--verify', 'FETCH_HEAD^{commit}'], { signal })).trim();
}

async function treeOnDisk(
  folder: string,
  head: string | undefined,
  into: Checkout,
  signal: AbortSignal,
): Promise<string> {
  const env = { GIT_DIR: into.gitFolder, GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(into.folder, 'gitindex') };
  const git = (args: readonly string[], input = ''): Promise<string> =>
    into.git(['-C', folder, ...args], { signal, env, input });
  if (head === undefined) {
    const paths = [...(await listFiles(folder)).files.keys()];
    await git(['update-index', '--add', '--remove', '-z', '--stdin'], paths.map((path) => `${path}\0`).join(''));
  } else {
    await git(['read-tree', head]);
    await git(['add', '--all']);
  }
  return (await git(['write-tree'])).trim();
}

/** What differs from the folder's own last commit becomes a commit on top of that. The same files give the same one. */
async function commitOf(folder: string, into: Checkout, signal: AbortSignal): Promise<string> {
  const head = await fetchHead(folder, into, signal);
  const tree = await treeOnDisk(folder, head, into, signal);
  const [headTree, seconds = '0'] =
    head === undefined ? [] : (await into.git(['log', '-1', '--format=%T %ct', head], { signal })).trim().split(' ');
  if (head !== undefined && tree === headTree) return head;
  const fields = Object.entries({ ...AUTHOR, DATE: `@${seconds} +0000` });
  const env = Object.fromEntries(
    ['AUTHOR', 'COMMITTER'].flatMap((role) => fields.map(([name, value]) => [`GIT_${role}_${name}`, value])),
  );
  const parents = head === undefined ? [] : ['-p', head];
  return (
    await into.git(['commit-tree', ...parents, '-m', 'Files that are not committed', tree], { signal, env })
  ).trim();
}

export function folderSource(folder: string): Source {
  return {
    peek: () => Promise.resolve(undefined),
    fetch: (into, signal) =>
      existsSync(folder) ? commitOf(folder, into, signal) : Promise.reject(new GitError('the folder is not there')),
  };
}
