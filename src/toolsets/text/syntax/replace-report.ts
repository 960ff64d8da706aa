/** Writes a planned replacement, or shows it. */
import type { WriteContext } from '../../../toolkit/define-tool.js';
import { detail, section, type Listing, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import { clipped, counted, someOf } from '../../../toolkit/wording.js';
import type { LineChange } from '../../../workspace/rewriting/line-changes.js';
import { writeAll } from '../../../workspace/rewriting/transaction.js';
import { noMatchParts } from './hints.js';
import type { Plan } from './replace-plan.js';
import { filesNotice } from './scan.js';

const MAX_LINE_LENGTH = 200;
// Of a long line, what is shown before its first difference.
const LEAD_LENGTH = 40;
const MAX_LINES_A_SIDE = 30;
const MAX_NAMED_FILES = 30;

function firstDifference(a = '', b = ''): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

function shownLines(lines: readonly string[], others: readonly string[]): string[] {
  const shown = lines.slice(0, MAX_LINES_A_SIDE).map((line, position) => {
    const start = firstDifference(line, others[position]) - LEAD_LENGTH;
    const isLong = Math.max(line.length, others[position]?.length ?? 0) > MAX_LINE_LENGTH;
    return clipped(isLong && start > 0 ? `…${line.slice(start)}` : line, MAX_LINE_LENGTH);
  });
  return lines.length > shown.length ? [...shown, `… ${counted(lines.length - shown.length, 'more line')}`] : shown;
}

function changeRow({ path, at, ...change }: LineChange & { readonly path: string }): Row {
  const [removed, added] = [shownLines(change.removed, change.added), shownLines(change.added, change.removed)];
  const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
  const number = String(at + 1);
  const text = `${number} ${lines.join(`\n  ${' '.repeat(number.length)} `)}`;
  return { group: path, text, data: { file: path, line: at + 1, removed, added } };
}

function diffOf({ files }: Plan): Listing {
  const changes = files.flatMap(({ path, lines }) => lines.map((change) => ({ ...change, path })));
  return { name: 'changes', sections: [section('changes', '', changes, changeRow)] };
}

function noticesOf({ found, files, links, broken }: Plan): Notice[] {
  const overlapped = files.reduce((sum, { rewrite }) => sum + rewrite.overlapped, 0);
  const dropped = `${counted(overlapped, 'match', 'matches')} left out, in text that another's replacement overwrites`;
  return [
    ...filesNotice('broken', 'with a new syntax error', broken),
    ...found.notices,
    ...filesNotice(undefined, 'left alone, as links', links),
    ...(overlapped > 0 ? [{ note: dropped }] : []),
  ];
}

export function carryOut(plan: Plan, { project, signal }: WriteContext): Part[] {
  const { args, found, files, token } = plan;
  const replacements = files.reduce((sum, { rewrite }) => sum + rewrite.rewritten, 0);
  const extent = `${counted(replacements, 'replacement')} in ${counted(files.length, 'file')}`;
  const data = { applied: false, replacements, files_changed: files.length };
  if (found.hits.length === 0) return [{ text: '', data }, ...noMatchParts(args, found), ...found.notices];
  if (files.length === 0) return [{ text: 'nothing to write: no match would change', data }, ...noticesOf(plan)];
  if (!args.apply) {
    const text = `preview: ${extent}; to write them, repeat with apply=true token=${token}`;
    return [{ text, data: { ...data, token } }, diffOf(plan), ...noticesOf(plan)];
  }
  signal?.throwIfAborted();
  writeAll(project.root, files);
  // No listing, since the call that continued one would apply the rule again.
  const paths = files.map(({ path }) => path);
  return [
    { text: `applied: ${extent}`, data: { ...data, applied: true } },
    detail(someOf(paths, MAX_NAMED_FILES), { files: paths.slice(0, MAX_NAMED_FILES) }),
    ...noticesOf(plan),
  ];
}
