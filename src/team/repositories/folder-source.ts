/** A mounted folder as it is on the disk. Invariant: it is only read, and none of its own git configuration is used to run anything. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { GitError, recordsOf } from '../../workspace/git.js';
import { listFiles } from '../../workspace/listing.js';
import type { Checkout } from '../snapshots/checkout.js';
import type { FolderPolicy } from './folder-policy.js';
import type { Source } from './source.js';

const AUTHOR = { NAME: 'Sextant', EMAIL: 'sextant@localhost' };

// Settings given with -c do not reach the git that serves a folder. Without --strict it would try other paths too.
const SERVE = '--upload-pack=git -c core.fsmonitor= upload-pack --strict';

/** Undefined for a repository that has no commit. */
async function fetchHead(gitFolder: string, into: Checkout, signal: AbortSignal): Promise<string | undefined> {
  // A mount seldom belongs to the server's user, and git takes this setting only from a file.
  const settings = join(into.folder, 'gitconfig');
  await writeFile(settings, '[safe]\n\tdirectory = *\n');
  const options = { signal, env: { GIT_ALLOW_PROTOCOL: 'file', GIT_CONFIG_GLOBAL: settings } };
  const head = [SERVE, '--', gitFolder, 'HEAD'];
  if (!/\tHEAD$/m.test(await into.git(['ls-remote', ...head], options))) return undefined;
  await into.git(['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--update-shallow', ...head], options);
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
    // To add a repository inside this one, git would run `status` there, with that one's own filters.
    const submodules = recordsOf(await git(['ls-files', '-z', '--stage']))
      .filter((entry) => entry.startsWith('160000'))
      .map((entry) => entry.slice(entry.indexOf('\t') + 1));
    if (submodules.some((path) => path.includes('\uFFFD'))) throw new GitError("a submodule's name is not UTF-8");
    const untracked = recordsOf(await git(['ls-files', '-z', '--others', '--exclude-standard']));
    const nested = [...submodules, ...untracked.filter((path) => path.endsWith('/')).map((path) => path.slice(0, -1))];
    const paths = ['.', ...nested.map((path) => `:(exclude,literal)${path}`)];
    await git(['add', '--all', '--pathspec-from-file=-', '--pathspec-file-nul'], paths.join('\0'));
  }
  return (await git(['write-tree'])).trim();
}

/** What differs from the folder's own last commit becomes a commit on top of that. The same files give the same one. */
async function commitOf(
  folder: string,
  head: string | undefined,
  into: Checkout,
  signal: AbortSignal,
): Promise<string> {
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

export function folderSource(location: string, policy: FolderPolicy): Source {
  const judge = async (): Promise<[string, string | undefined]> => {
    const folder = await policy.folder(location);
    return [folder, await policy.gitFolderOf(folder)];
  };
  return {
    peek: () => Promise.resolve(undefined),
    async fetch(into, signal) {
      const [folder, gitFolder] = await judge();
      const head = gitFolder === undefined ? undefined : await fetchHead(gitFolder, into, signal);
      const commit = await commitOf(folder, head, into, signal);
      // It may have been changed while it was being read.
      await judge();
      return commit;
    },
  };
}
