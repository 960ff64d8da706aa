/** The folders whose files were never scanned. None of them is entered to find that out. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { SnapshotStatus } from '../../graph/snapshot.js';
import { childOf, comparePaths, folderOf } from '../../workspace/paths.js';
import type { Decision } from './decisions.js';
import { unlistedVerdicts } from './unlisted.js';

function subfoldersOf(root: string, folder: string): string[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && entry.name !== '.git')
      .map(({ name }) => childOf(folder, name));
  } catch {
    // The listing has recorded a folder that cannot be read.
    return [];
  }
}

/** The outermost ones, by path. `listed` holds every path that has a decision already. */
export async function prunedFolders(status: SnapshotStatus, listed: ReadonlySet<string>): Promise<Decision[]> {
  const entered = new Set(['']);
  for (const path of listed)
    for (let folder = folderOf(path); !entered.has(folder); folder = folderOf(folder)) entered.add(folder);
  const pruned: Decision[] = [];
  // A folder with no listed file and no rule against it may hold a pruned one further down.
  for (let open = [...entered]; open.length > 0;) {
    const unlisted = open
      .flatMap((folder) => subfoldersOf(status.root, folder))
      .filter((path) => !entered.has(path) && !listed.has(path));
    const verdicts = await unlistedVerdicts(
      status,
      unlisted.map((path) => ({ path, isFolder: true })),
    );
    for (const [path, verdict] of verdicts) pruned.push({ path, ...verdict });
    open = unlisted.filter((path) => !verdicts.has(path));
  }
  return pruned.sort((a, b) => comparePaths(a.path, b.path));
}
