/** The commits that changed a symbol's lines, which git traces back from where they stand in HEAD. */
import { diffArrays } from 'diff';
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { blobsAt, textOfBlob } from '../../workspace/git-head.js';
import { GitError } from '../../workspace/git.js';
import type { Checkout } from './checkout.js';
import type { LineCount } from './line-counts.js';
import type { History } from './model.js';

type Range = readonly [first: number, last: number];

// Comparing takes time in the square of this.
const MAX_EDITED_LINES = 2000;

/** Where the symbols stood before the edits that are not committed. New ones are left out. */
function rangesIn(before: string[], now: readonly string[], symbols: readonly CodeSymbol[]): Range[] {
  const changes = diffArrays(before, [...now], { maxEditLength: MAX_EDITED_LINES });
  if (!changes) throw new GitError('the file has too many uncommitted edits');
  // For each line of today, the line that it was or the lines that it replaced.
  const origins: (Range | undefined)[] = [];
  let [line, replaced] = [1, undefined as Range | undefined];
  for (const { added, removed, count } of changes) {
    if (!removed) for (let at = 0; at < count; at++) origins.push(added ? replaced : [line + at, line + at]);
    replaced = removed ? [line, line + count - 1] : undefined;
    if (!added) line += count;
  }
  return symbols.flatMap(({ name, startLine, endLine }): Range[] => {
    const found = origins.slice(startLine - 1, endLine).filter((origin) => origin !== undefined);
    const [first, last] = [found[0]?.[0], found.at(-1)?.[1]];
    if (first === undefined || last === undefined) return [];
    // A new function often takes over its neighbour's closing bracket, which does not make it old.
    const isMostlyOld = found.length * 2 > endLine - startLine + 1;
    return isMostlyOld || before.slice(first - 1, last).some((text) => text.includes(name)) ? [[first, last]] : [];
  });
}

async function trace(
  checkout: Checkout,
  history: History,
  head: string,
  ranges: string[],
): Promise<Map<string, LineCount>> {
  const oldest = history.isCapped ? history.commits.at(-1) : undefined;
  const options = ['--format=%H', '--no-color', '--no-ext-diff', '--no-textconv', '--no-show-signature', '-M'];
  const output = await checkout.run([
    'log',
    ...options,
    ...ranges,
    head,
    ...(oldest ? ['--not', `${oldest.id}^@`] : []),
  ]);
  const counts = new Map<string, LineCount>();
  let [count, isInHunk] = [{ added: 0, removed: 0 }, false];
  for (const line of output.split('\n')) {
    const isCommit = /^[0-9a-f]{40,}$/.test(line);
    if (isCommit) counts.set(line, (count = { added: 0, removed: 0 }));
    if (isCommit || line.startsWith('diff ')) isInHunk = false;
    else if (line.startsWith('@@')) isInHunk = true;
    else if (isInHunk && line.startsWith('+')) count.added++;
    else if (isInHunk && line.startsWith('-')) count.removed++;
  }
  return counts;
}

// Each page of an answer asks again, and a long-lived file takes git seconds.
const traces = new WeakMap<History, Map<string, ReadonlyMap<string, LineCount>>>();

/** By commit id, for declarations of one file. Empty for code that is not committed. Throws `GitError`. */
export async function symbolCommits(
  checkout: Checkout,
  history: History,
  snapshot: Snapshot,
  declarations: readonly CodeSymbol[],
): Promise<ReadonlyMap<string, LineCount>> {
  const [head, path] = [history.head?.id, declarations[0]?.file.path];
  if (head === undefined || path === undefined) return new Map();
  if (history.isPartial) throw new GitError('a partial clone lacks the old contents');
  const { root } = snapshot.status;
  const blob = (await blobsAt(root, head, [path])).get(path);
  const before = blob && (await textOfBlob(root, blob))?.replace(/\n$/, '').split('\n');
  const ranges = before ? rangesIn(before, snapshot.linesOf(path), declarations) : [];
  if (ranges.length === 0) return new Map();

  const options = ranges.map(([first, last]) => `-L${first},${last}:${checkout.prefix}${path}`);
  const known = traces.get(history) ?? new Map<string, ReadonlyMap<string, LineCount>>();
  const counts = known.get(options.join()) ?? (await trace(checkout, history, head, options));
  traces.set(history, known.set(options.join(), counts));
  return counts;
}
