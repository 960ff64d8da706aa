/** The lines that a few commits added and removed. It compares contents, which is too slow for a whole history. */
import type { Checkout } from './checkout.js';
import { diffOptions } from './commit-records.js';
import type { Commit } from './model.js';

export interface LineCount {
  added: number;
  removed: number;
}

// Windows allows a command line of 32,000 characters. With more paths, git compares all and the rest is dropped here.
const MAX_NAMED_PATHS = 100;

/** By commit id, over the files whose names today are wanted. A commit to binary files alone is absent. */
export async function lineCountsOf(
  checkout: Checkout,
  commits: readonly Commit[],
  isWanted: (path: string) => boolean,
): Promise<Map<string, LineCount>> {
  const counts = new Map<string, LineCount>();
  if (commits.length === 0) return counts;
  const namesIn = ({ paths, pathsThen, renames }: Commit): string[] => [
    ...pathsThen.filter((_, at) => isWanted(paths[at] ?? '')),
    ...renames.flatMap(({ from, path }) => (isWanted(path) ? from : [])),
  ];
  const wanted = new Map(commits.map((commit) => [commit.id, new Set(namesIn(commit))]));
  const names = [...new Set([...wanted.values()].flatMap((each) => [...each]))];
  const options = diffOptions(checkout, false, names.length <= MAX_NAMED_PATHS ? names : undefined);
  const output = await checkout.run(
    ['diff-tree', '--stdin', '--numstat', ...options],
    `${[...wanted.keys()].join('\n')}\n`,
  );

  const fields = output.split('\0');
  let id = '';
  for (let at = 0; at < fields.length; at++) {
    const [, added, removed, name] = /^(\d+|-)\t(\d+|-)\t(.*)$/s.exec(fields[at] ?? '') ?? [];
    if (name === undefined) {
      id = fields[at] ?? '';
      continue;
    }
    // A rename has no name in this field, and its old and new names in the next two.
    const path = name === '' ? (fields[(at += 2)] ?? '') : name;
    if (added === '-' || !wanted.get(id)?.has(path)) continue;
    const sum = counts.get(id) ?? { added: 0, removed: 0 };
    counts.set(id, { added: sum.added + Number(added), removed: sum.removed + Number(removed) });
  }
  return counts;
}
