/**
 * An adapter's answer, and how it is cut to a budget.
 *
 * Invariant: the text is the JSON of the data, and whatever is left out is counted and can be asked for.
 */
import { BYTES_PER_TOKEN, clampedTokens, type Paging } from '../../toolkit/budget.js';
import type { Data, Notice } from '../../toolkit/report.js';
import type { Answer } from '../../toolkit/tool.js';
import { quoted } from '../../toolkit/wording.js';
import { worktreeFact } from '../../toolkit/worktree-label.js';
import { InputError } from '../../workspace/input-error.js';

export interface ReplyList {
  /** The value of `section` that asks for it alone. */
  readonly name: string;
  readonly total: number;
  /** The most rows shown unless it is asked for by name. */
  readonly preview: number;
  /** The most rows in one answer, even then. */
  readonly pageSize?: number;
  /** The fields that hold these rows. */
  fieldsOf(start: number, end: number): Data;
}

export interface Reply {
  readonly fields: Data;
  /** The first is the one that `offset` applies to, and the earlier have the first claim on the budget. */
  readonly lists: readonly ReplyList[];
  readonly notices: readonly Notice[];
}

export function listOfRows<Row>(
  name: string,
  rows: readonly Row[],
  { preview = Infinity, fieldsOf = (shown: readonly Row[]): Data => ({ [name]: shown }) } = {},
): ReplyList {
  return { name, total: rows.length, preview, fieldsOf: (start, end) => fieldsOf(rows.slice(start, end)) };
}

interface Slice {
  readonly list: ReplyList;
  readonly start: number;
  readonly limit: number;
  end: number;
}

function slicesOf({ lists }: Reply, { section, offset }: Omit<Paging, 'limit'>): Slice[] {
  const named = lists.find(({ name }) => name === section);
  if (section !== undefined && !named) {
    const names = lists.map(({ name }) => name).join(', ');
    throw new InputError('invalid_argument', `This answer has no section ${quoted(section)}; use one of: ${names}.`);
  }
  const focus = named ?? (offset > 0 ? lists[0] : undefined);
  if (!focus) return lists.map((list) => ({ list, start: 0, end: 0, limit: Math.min(list.total, list.preview) }));
  const start = Math.min(offset, focus.total);
  return [{ list: focus, start, end: start, limit: Math.min(focus.total, start + (focus.pageSize ?? Infinity)) }];
}

function dataOf({ fields, notices }: Reply, slices: readonly Slice[], extra: Data): Data {
  const more = slices
    .filter(({ list, end }) => end < list.total)
    .map(({ list: { name, total }, end }) => ({
      list: name,
      total,
      omitted: total - end,
      continue_with: { section: name, offset: end },
    }));
  const states = new Set(notices.flatMap(({ state }) => state ?? []));
  if (more.length > 0 || 'needs_max_tokens' in extra) states.add('truncated');
  const notes = notices.flatMap(({ note }) => note || []);
  return {
    ...fields,
    ...Object.fromEntries(slices.flatMap(({ list, start, end }) => Object.entries(list.fieldsOf(start, end)))),
    ...(more.length > 0 && { more }),
    ...(notes.length > 0 && { notes }),
    ...extra,
    states: [...states].sort(),
  };
}

/** Gives each slice in turn as many rows as fit. */
function fill(slices: readonly Slice[], fits: () => boolean): void {
  for (const slice of slices) slice.end = slice.limit;
  if (fits()) return;
  for (const slice of slices) slice.end = slice.start;
  for (const slice of slices) {
    let [least, most] = [slice.start, slice.limit];
    // The whole list is tried first, since it needs no entry in `more`.
    for (slice.end = most; least < most; slice.end = Math.ceil((least + most) / 2)) {
      if (fits()) least = slice.end;
      else most = slice.end - 1;
    }
    slice.end = least;
  }
}

export function fitReply(reply: Reply, paging: Omit<Paging, 'limit'>, worktree: string | undefined): Answer {
  const bytesOf = (data: Data): number => Buffer.byteLength(JSON.stringify(data));
  const fits = (data: Data): boolean => bytesOf(data) <= clampedTokens(paging.maxTokens) * BYTES_PER_TOKEN;
  const answerOf = (data: Data): Answer => ({ text: JSON.stringify(data), data });
  const label = worktree === undefined ? {} : worktreeFact(worktree).brief.data;
  const slices = slicesOf(reply, paging);

  fill(slices, () => fits(dataOf(reply, slices, label)));
  const whole = dataOf(reply, slices, label);
  const first = slices.find(({ start, limit }) => start < limit);
  if (fits(whole) && (!first || first.end > first.start)) return answerOf(whole);

  // Not even one row fits, so the notes go, and the answer says which budget would hold them.
  if (first) first.end = first.start + 1;
  const extra = { ...label, needs_max_tokens: Math.ceil(bytesOf(dataOf(reply, slices, label)) / BYTES_PER_TOKEN) };
  const brief = { ...reply, notices: reply.notices.map((notice) => ({ ...notice, note: '' })) };
  fill(slices, () => fits(dataOf(brief, slices, extra)));
  const shortened = dataOf(brief, slices, extra);
  return answerOf(fits(shortened) ? shortened : dataOf({ ...brief, fields: {} }, [], extra));
}
