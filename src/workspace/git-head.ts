/** Reads files as they are in a commit, and notices when HEAD has moved. */
import { join, resolve } from 'node:path';
import { decodeText } from './decoding.js';
import { stampOf } from './file-bytes.js';
import { recordsOf, runGit, runGitForBytes } from './git.js';
import { enclosingWorktree } from './root.js';
import { readText } from './source-text.js';

/** Reads a file again only when it may have changed. Git replaces a file to change it, which gives it a new stamp. */
function rereader(folder: string): (path: string) => string | undefined {
  let known: { stamp: string; text: string | undefined } | undefined;
  return (path) => {
    const stamp = `${path} ${stampOf(`${folder}/${path}`)}`;
    if (known?.stamp !== stamp) known = { stamp, text: readText(folder, path) };
    return known.text;
  };
}

/** Gives a function whose result changes whenever HEAD may have moved. It only looks at a few files. */
export function watchHead(root: string): () => string {
  const top = enclosingWorktree(root) ?? root;
  const own = resolve(top, /^gitdir: (.+)/.exec(readText(top, '.git') ?? '')?.[1] ?? '.git');
  const common = resolve(own, readText(own, 'commondir')?.trim() ?? '');
  const tables = [join(common, 'packed-refs'), ...[own, common].map((each) => join(each, 'reftable/tables.list'))];
  const [readHead, readTip] = [rereader(own), rereader(common)];
  return () => {
    const head = readHead('HEAD') ?? '';
    const branch = /^ref: (.+)/.exec(head)?.[1];
    // A branch that has a file of its own is in no table, which is the usual case and the quickest.
    const tip = branch === undefined ? '' : (readTip(branch) ?? tables.map(stampOf).join());
    return head + tip;
  };
}

export interface Blob {
  readonly id: string;
  readonly size: number;
}

// Windows allows a command line of 32,000 characters.
const PATHS_A_COMMAND = 100;

/** The regular files among some paths of a commit. */
export async function blobsAt(root: string, commit: string, paths: readonly string[]): Promise<Map<string, Blob>> {
  const blobs = new Map<string, Blob>();
  for (let start = 0; start < paths.length; start += PATHS_A_COMMAND) {
    const batch = paths.slice(start, start + PATHS_A_COMMAND);
    const listed = await runGit(root, ['--literal-pathspecs', 'ls-tree', '-z', '--long', commit, '--', ...batch]);
    for (const record of recordsOf(listed)) {
      const [, id, size, path] = /^100\d+ blob (\w+) +(\d+)\t(.*)$/s.exec(record) ?? [];
      if (id !== undefined && path !== undefined) blobs.set(path, { id, size: Number(size) });
    }
  }
  return blobs;
}

/** Undefined for a binary file. */
export async function textOfBlob(root: string, { id }: Blob): Promise<string | undefined> {
  return decodeText(await runGitForBytes(root, ['cat-file', 'blob', id], ''));
}
