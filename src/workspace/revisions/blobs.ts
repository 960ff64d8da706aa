/** Reads git's objects as the bytes that were committed. No filter runs. */
import { GitError, runGitForBytes } from '../git.js';

/** By id, in one run of git. Throws `GitError` for an object that is absent, as it may be in a partial clone. */
export async function readBlobs(root: string, ids: Iterable<string>): Promise<Map<string, Uint8Array>> {
  const wanted = [...new Set(ids)];
  const blobs = new Map<string, Uint8Array>();
  if (wanted.length === 0) return blobs;
  const output = await runGitForBytes(root, ['cat-file', '--batch'], `${wanted.join('\n')}\n`);
  let offset = 0;
  for (const id of wanted) {
    const start = output.indexOf('\n', offset) + 1;
    const size = /^\w+ blob (\d+)\n$/.exec(output.toString('latin1', offset, start))?.[1];
    if (size === undefined) throw new GitError(`this clone lacks the object ${id}`);
    blobs.set(id, output.subarray(start, start + Number(size)));
    offset = start + Number(size) + 1;
  }
  return blobs;
}
