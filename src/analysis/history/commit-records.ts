/**
 * Asks git what some commits did.
 *
 * Invariant: a record depends on no later commit, so it holds for every HEAD that descends from its commit.
 */
import { Pacer } from '../../indexer/progress.js';
import { ownCopyOf } from '../../workspace/strings/own-copy.js';
import type { Checkout } from './checkout.js';

/** A letter of git's (added, deleted, modified, type changed) and a path, or a rename with its new and old paths. */
export type Change = readonly [status: string, path: string, from?: string];

export interface CommitRecord {
  readonly id: string;
  readonly time: number;
  readonly author: string;
  readonly subject: string;
  readonly body: string;
  readonly changes: readonly Change[];
}

const MAX_SUBJECT_LENGTH = 300;
const MAX_BODY_LENGTH = 1000;
// Finding edited renames compares each deleted file with each added one. Exact renames have no limit.
const MAX_RENAME_CANDIDATES = 200;
const HEADER = ['%H', '%ct', '%aN', '%s', '%b'];
const TRAILER = /^(?:[a-z]+(?:-[a-z]+)*-(?:by|id|on|to|with)|cc|git-svn-id): .*|^\(cherry picked from commit \w+\)$/gim;

/** Control characters could move a terminal's cursor, or start a line that looks like part of an answer. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').trim();
}

function clip(text: string, limit: number): string {
  return ownCopyOf(text.length > limit ? text.slice(0, limit).replace(/[\uD800-\uDBFF]$/, '') : text);
}

function bodyOf(text: string): string {
  const prose = text.replaceAll('\r', '').replace(TRAILER, '');
  return clip(prose.replace(/\n{3,}/g, '\n\n').trim(), MAX_BODY_LENGTH);
}

/** Is given each field of git's output in turn. Position alone tells a path or a message from a header. */
function* parser(found: (record: CommitRecord) => void): Generator<void, never, string> {
  let field = yield;
  for (;;) {
    const id = ownCopyOf(field);
    const time = Number(yield) * 1000 || 0;
    const author = clip(oneLine(yield), MAX_SUBJECT_LENGTH);
    const subject = clip(oneLine(yield), MAX_SUBJECT_LENGTH);
    const body = bodyOf(yield);
    const changes: Change[] = [];
    found({ id, time, author, subject, body, changes });
    while (/^[A-Z]/.test((field = (yield).trimStart()))) {
      const path = ownCopyOf(yield);
      changes.push(field.startsWith('R') ? ['R', ownCopyOf(yield), path] : [field, path]);
    }
  }
}

/** The options of `diff-tree` that say which files a commit changed under the root, or among some of its paths. */
export function diffOptions({ prefix }: Checkout, hasExactRenames: boolean, paths: readonly string[] = ['']): string[] {
  const places = paths.map((path) => prefix + path).filter((path) => path !== '');
  return [
    '-r',
    '-z',
    '--root',
    '--no-ext-diff',
    '--no-textconv',
    '--ignore-submodules=all',
    hasExactRenames ? '-M100%' : '-M',
    `-l${MAX_RENAME_CANDIDATES}`,
    // Empty files are all alike, which makes none the successor of another.
    '--no-rename-empty',
    ...(prefix === '' ? [] : [`--relative=${prefix}`]),
    '--',
    ...places,
  ];
}

export async function readRecords(
  checkout: Checkout,
  ids: readonly string[],
  hasExactRenames: boolean,
  report: (done: number) => void,
): Promise<CommitRecord[]> {
  const records: CommitRecord[] = [];
  if (ids.length === 0) return records;
  const fields = parser((record) => records.push(record));
  fields.next();
  const args = ['diff-tree', '--stdin', '--always', '--name-status', `--format=${HEADER.join('%x00')}`];
  const pacer = new Pacer(checkout.signal);
  let unfinished = '';
  for await (const text of checkout.stream(
    [...args, ...diffOptions(checkout, hasExactRenames)],
    `${ids.join('\n')}\n`,
  )) {
    const pieces = text.split('\0');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() ?? '';
    for (const piece of pieces) fields.next(piece);
    if (!pacer.isDue) continue;
    report(records.length);
    await pacer.pause();
  }
  return records;
}
