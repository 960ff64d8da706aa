/** The files of a commit and of the working tree, as far as they lie below the root. */
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { recordsOf, runGit } from '../git.js';
import { isReachedDirectly } from '../paths.js';
import type { Content } from '../texts.js';
import { readBlobs } from './blobs.js';

// Windows allows a command line of 32,000 characters. For more paths than fit, the whole tree is listed.
const MAX_PATH_CHARACTERS = 24_000;

export async function pathsBetween(root: string, from: string, to: string): Promise<string[]> {
  if (from === to) return [];
  const options = ['-r', '-z', '--name-only', '--no-renames', '--no-ext-diff', '--no-textconv', '--relative'];
  return recordsOf(await runGit(root, ['diff-tree', ...options, from, to, '--']));
}

export interface Version {
  /** Undefined for a link or a submodule, which the workspace does not list as a file. */
  readonly content: Content;
  /** Tells apart two contents that were not read. */
  readonly id?: string;
}

/** Those of the paths that the commit has. */
export async function versionsAt(
  root: string,
  commit: string,
  paths: readonly string[],
  maxBytes: number,
): Promise<Map<string, Version>> {
  if (paths.length === 0) return new Map();
  const wanted = new Set(paths);
  const named = paths.join(' ').length > MAX_PATH_CHARACTERS ? [] : paths;
  const listed = await runGit(root, ['--literal-pathspecs', 'ls-tree', '-r', '-z', '--long', commit, '--', ...named]);
  const entries = recordsOf(listed).flatMap((record) => {
    const [, mode = '', id = '', size, path = ''] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(record) ?? [];
    return wanted.has(path) ? { path, id, isFile: mode.startsWith('100'), isLarge: Number(size) > maxBytes } : [];
  });
  const readable = entries.filter(({ isFile, isLarge }) => isFile && !isLarge).map(({ id }) => id);
  const blobs = await readBlobs(root, readable);
  return new Map(
    entries.map(({ path, id, isFile }) => [path, { id, content: isFile ? (blobs.get(id) ?? 'unread') : undefined }]),
  );
}

/** Only a regular file that is reached through no link has content. `root` is a real path. */
export function contentOnDisk(root: string, path: string, maxBytes: number): Content {
  const file = join(root, path);
  let size: number;
  try {
    const stats = lstatSync(file);
    if (!stats.isFile() || !isReachedDirectly(file)) return undefined;
    size = stats.size;
  } catch {
    return undefined;
  }
  try {
    return size > maxBytes ? 'unread' : readFileSync(file);
  } catch {
    return 'unread';
  }
}
