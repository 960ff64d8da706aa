/**
 * Reads the commits that lead to HEAD, reusing an earlier reading.
 *
 * Invariant: `order` and the records that it names are the same whatever was read before.
 */
import { createHash } from 'node:crypto';
import type { ProgressListener } from '../../indexer/progress.js';
import { GitError } from '../../workspace/git.js';
import type { Checkout } from './checkout.js';
import { readRecords, type CommitRecord } from './commit-records.js';
import { MAX_COMMITS } from './model.js';

export interface Tip {
  readonly head: { readonly id: string; readonly time: number };
  /** Of what else a record depends on: the root's place, `.mailmap`, and whether renames must be exact. */
  readonly basis: string;
  /** Of a shallow clone's boundary. Empty for a clone that has none. */
  readonly boundary: string;
  readonly isShallow: boolean;
  readonly isCapped: boolean;
  readonly isPartial: boolean;
  /** An object that git could not read when it looked for edited renames. */
  readonly missingObject: string | undefined;
}

export interface Log {
  /** Newest first, without merges, and with one more than the cap if there is one more. */
  readonly order: readonly string[];
  /** Those of HEAD's commits, then some of other branches. */
  readonly records: readonly CommitRecord[];
  /** How many of the records are HEAD's. */
  readonly reached: number;
}

export interface Reading {
  readonly tip: Tip;
  /** A function, since a saved log is decoded only for those who need it. */
  readonly log: () => Log;
}

// After more new commits than this, listing all ids again costs little beside reading them.
const MAX_STRAIGHT_RUN = 200;
// Records that HEAD does not reach are kept for the way back from another branch.
const MAX_RECORDS = MAX_COMMITS + 2000;

function digestOf(...parts: readonly unknown[]): string {
  return createHash('sha1').update(JSON.stringify(parts)).digest('hex');
}

function linesOf(output: string): string[] {
  return output.split('\n').slice(0, -1);
}

async function isPartialClone(checkout: Checkout): Promise<boolean> {
  const pattern = String.raw`^(extensions\.partialclone|remote\..*\.promisor)$`;
  return linesOf((await checkout.ask(['config', '--get-regexp', pattern])) ?? '').some(
    (line) => !line.endsWith(' false'),
  );
}

/** The commits after `base`, if they follow it in a line without a merge. */
async function straightRun(checkout: Checkout, base: string, head: string): Promise<string[] | undefined> {
  const args = ['rev-list', '--ignore-missing', '--parents', `--max-count=${MAX_STRAIGHT_RUN}`, head, `^${base}`, '--'];
  const commits = linesOf(await checkout.run(args)).map((line) => line.split(' '));
  const isStraight = commits.every((ids) => ids.length === 2) && commits.at(-1)?.[1] === base;
  return isStraight ? commits.map(([id = '']) => id) : undefined;
}

async function orderOf(checkout: Checkout, head: string, earlier: Reading | undefined): Promise<readonly string[]> {
  const run = earlier && (await straightRun(checkout, earlier.tip.head.id, head));
  if (earlier && run) return [...run, ...earlier.log().order].slice(0, MAX_COMMITS + 1);
  return linesOf(await checkout.run(['rev-list', '--no-merges', `--max-count=${MAX_COMMITS + 1}`, head, '--']));
}

async function readWithout(
  missingObject: string | undefined,
  checkout: Checkout,
  earlier: Reading | undefined,
  report: ProgressListener,
): Promise<Reading | undefined> {
  const [verified, isPartial] = await Promise.all([
    checkout.ask(['rev-parse', '--verify', '--quiet', 'HEAD']),
    isPartialClone(checkout),
  ]);
  if (verified === undefined) return undefined;
  const id = verified.trim();
  const cutOff = new Set(checkout.boundary());
  const isExact = isPartial || missingObject !== undefined;
  const basis = digestOf(checkout.prefix, checkout.mailmap(), isExact);
  const boundary = cutOff.size === 0 ? '' : digestOf(...cutOff);
  const usable = earlier?.tip.basis === basis ? earlier : undefined;
  const continued = usable?.tip.boundary === boundary ? usable : undefined;
  if (continued?.tip.head.id === id) return continued;

  const [order, dated] = await Promise.all([
    orderOf(checkout, id, continued),
    checkout.run(['rev-list', '--timestamp', '--max-count=1', id, '--']),
  ]);
  const wanted = order.slice(0, MAX_COMMITS).filter((each) => !cutOff.has(each));
  const known = new Map(usable?.log().records.map((record) => [record.id, record]));
  const unseen = wanted.filter((each) => !known.has(each));
  const tell = (done: number): void => report({ phase: 'history', done, total: unseen.length });
  tell(0);
  for (const record of await readRecords(checkout, unseen, isExact, tell)) known.set(record.id, record);
  tell(unseen.length);

  const reached = wanted.flatMap((each) => known.get(each) ?? []);
  for (const each of wanted) known.delete(each);
  const log = { order, records: [...reached, ...known.values()].slice(0, MAX_RECORDS), reached: reached.length };
  const head = { id, time: Number.parseInt(dated) * 1000 || 0 };
  const isShallow = order.some((each) => cutOff.has(each));
  const isCapped = order.length > MAX_COMMITS;
  return { tip: { head, basis, boundary, isShallow, isCapped, isPartial, missingObject }, log: () => log };
}

/** Undefined before the first commit, and `earlier` itself when that still holds. */
export async function readLog(
  checkout: Checkout,
  earlier: Reading | undefined,
  report: ProgressListener,
): Promise<Reading | undefined> {
  const missed = earlier?.tip.missingObject;
  try {
    const isStillMissing = missed !== undefined && (await checkout.ask(['cat-file', '-e', missed])) === undefined;
    return await readWithout(isStillMissing ? missed : undefined, checkout, earlier, report);
  } catch (error) {
    // Only edited renames need the contents of files. If a commit or a tree is missing, this fails again.
    const missing = error instanceof GitError ? /\b[0-9a-f]{40,64}\b/.exec(error.message)?.[0] : undefined;
    if (missing === undefined) throw error;
    return readWithout(missing, checkout, earlier, report);
  }
}
