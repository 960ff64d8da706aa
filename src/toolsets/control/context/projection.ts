/**
 * Writes out as much of a context as both of its budgets allow.
 *
 * Invariant: the digest covers exactly the entries that are shown, and a safety entry that is not changes the status.
 */
import { BYTES_PER_TOKEN, clampedTokens } from '../../../toolkit/budget.js';
import { render } from '../../../toolkit/render.js';
import type { Data, Fact, Notice, Part } from '../../../toolkit/report.js';
import type { AnswerFormat } from '../../../toolkit/tool.js';
import { clipped, counted } from '../../../toolkit/wording.js';
import { worktreeFact } from '../../../toolkit/worktree-label.js';
import { sha256Of } from '../../../workspace/strings/sha256.js';
import { MAX_ENTRIES } from '../facets.js';
import { quotedText } from '../stored-text.js';
import { allot, limitOf, safetyOf, totalOf } from './allotment.js';
import { boundsOf } from './heading.js';
import type { Collection, Entry, Question } from './model.js';

export interface Draft {
  readonly question: Question;
  readonly status: 'ok' | 'no_current_work' | 'subject_not_found';
  readonly artifactDigest: string;
  readonly analysis: Fact & { readonly brief: Fact };
  /** What a very small budget does without. */
  readonly details: readonly Fact[];
  readonly notices: readonly Notice[];
  readonly collections: readonly Collection[];
}

export interface Delivery {
  readonly format: AnswerFormat;
  readonly maxTokens: number;
}

interface Cut {
  readonly count: number;
  /** Only the status, the digests and the safety collections, for a budget that cannot hold every heading. */
  readonly isBare: boolean;
  /** Set when `max_tokens` made the cut. */
  readonly neededTokens?: number;
}

interface Shown {
  readonly collection: Collection;
  readonly entries: readonly Entry[];
}

function dataOf({ collection: { total, unavailable, isCapped }, entries }: Shown): Data {
  return {
    ...(unavailable !== undefined && { status: 'not_available', reason: unavailable }),
    ...boundsOf(total, entries.length),
    ...(isCapped && { total_is_lower_bound: true }),
    items: entries.map(({ data }) => data),
  };
}

function textOf(shown: readonly Shown[]): string[] {
  const keysWhere = (isWanted: (collection: Collection) => boolean): string =>
    shown.flatMap(({ collection }) => (isWanted(collection) ? collection.key : [])).join(', ');
  const listed = shown.flatMap(({ collection: { key, total, isCapped }, entries }) => {
    if (total === 0 && !isCapped) return [];
    const cut = entries.length < total ? `, ${entries.length} shown, ${total - entries.length} omitted` : '';
    return [`${key}: ${total}${isCapped ? ' or more' : ''}${cut}`, ...entries.map(({ text }) => `  ${text}`)];
  });
  const empty = keysWhere(({ total, unavailable, isCapped }) => total === 0 && unavailable === undefined && !isCapped);
  const reasons = new Set(shown.flatMap(({ collection }) => collection.unavailable ?? []));
  return [
    ...listed,
    ...(empty ? [`none: ${empty}`] : []),
    ...Array.from(
      reasons,
      (reason) => `not_available: ${keysWhere(({ unavailable }) => unavailable === reason)} (${reason})`,
    ),
  ];
}

function evidenceFact({ basis: { intent } }: Question, shown: readonly Shown[], isBare: boolean): Fact {
  const blocks: Record<string, Record<string, unknown>> = {};
  const lines = textOf(shown);
  if (intent) {
    const guards = {
      authorization_source: 'start_controlled_change',
      verified_by: 'finish_controlled_change',
      memory_grants_edits: false,
    };
    blocks.change_control = isBare
      ? {}
      : { intent_id: intent.id, description: clipped(intent.description, 200), guards };
    if (!isBare)
      lines.unshift(`intent: ${intent.id} ${quotedText(intent.description)}; only its declared scope allows an edit`);
  }
  for (const each of shown) (blocks[each.collection.block] ??= {})[each.collection.key] = dataOf(each);
  return { text: lines.join('\n'), data: blocks };
}

function cutNotices({ count, neededTokens }: Cut, total: number, lostSafety: number, isOverCap: boolean): Notice[] {
  const remedy =
    neededTokens !== undefined
      ? `max_tokens=${neededTokens} for more`
      : count < MAX_ENTRIES
        ? 'raise budget, or choose facets with include'
        : isOverCap
          ? 'narrow the intent'
          : 'choose facets with include';
  if (count >= total && neededTokens === undefined) return [];
  const what =
    lostSafety > 0
      ? `${lostSafety} safety entries`
      : count < total
        ? counted(total - count, 'entry', 'entries')
        : 'details';
  return [{ state: 'truncated', note: `${what} omitted (${remedy})` }];
}

function partsOf(draft: Draft, order: readonly Collection[], cut: Cut): Part[] {
  const { question, collections, artifactDigest } = draft;
  const { request, subject } = question;
  const { count, isBare, neededTokens } = cut;
  const given = order.slice(0, count);
  const shown = (isBare ? safetyOf(collections) : collections).map((collection) => ({
    collection,
    entries: given.filter((each) => each === collection).map((_, position) => collection.entryAt(position)),
  }));
  const [total, safety, limit] = [
    totalOf(collections),
    totalOf(safetyOf(collections)),
    limitOf(collections, request.budget),
  ];
  const lostSafety = Math.max(safety - count, 0);
  const status = lostSafety > 0 ? 'safety_context_overflow' : draft.status;
  const evidence = evidenceFact(question, shown, isBare);
  // The run is bound by the artifact's digest, whether the request named it or not.
  const bound = [
    artifactDigest,
    { ...request, runId: undefined },
    subject.files,
    subject.unresolved,
    status,
    total,
    evidence.data,
  ];
  const digest = sha256Of(JSON.stringify(bound));
  const budget = {
    ...(!isBare && { requested: request.budget, effective: limit }),
    ...boundsOf(total, count),
    safety_omitted: lostSafety,
  };
  const raised = limit > request.budget ? `, budget raised to ${limit} for safety entries` : '';
  const states = new Set(draft.notices.flatMap(({ state }) => state ?? []));
  return [
    {
      text: `status: ${status} (${request.mode}${total > 0 ? `, ${count} of ${total} entries${raised}` : ''})`,
      data: {
        status,
        mode: request.mode,
        budget,
        ...(neededTokens !== undefined && { needs_max_tokens: neededTokens }),
      },
    },
    ...(isBare ? [draft.analysis.brief] : [draft.analysis, ...draft.details]),
    evidence,
    {
      text: `context_artifact_digest: ${artifactDigest}\ncontext_projection_digest: ${digest}`,
      data: { context_artifact_digest: artifactDigest, context_projection_digest: digest },
    },
    ...(isBare ? Array.from(states, (state) => ({ state, note: 'see details' })) : draft.notices),
    ...cutNotices(cut, total, lostSafety, safety > MAX_ENTRIES),
  ];
}

/** The largest from `least` to `most` that fits, where anything smaller than one that fits also does. */
function largestFitting(least: number, most: number, fits: (count: number) => boolean): number | undefined {
  if (most < least || !fits(least)) return undefined;
  let [low, high] = [least, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function project(draft: Draft, { format, maxTokens }: Delivery): Part[] {
  const { collections, question } = draft;
  const { worktree } = question.context;
  const order = allot(collections, limitOf(collections, question.request.budget));
  const bytesOf = (cut: Cut): number => {
    const label = worktree === undefined ? [] : [worktreeFact(worktree)];
    const answer = render({ parts: [...label, ...partsOf(draft, order, cut)], pages: [] });
    return Buffer.byteLength(format === 'json' ? JSON.stringify(answer.data) : answer.text);
  };
  const room = clampedTokens(maxTokens) * BYTES_PER_TOKEN;
  const whole = { count: order.length, isBare: false };
  const wholeBytes = bytesOf(whole);
  if (wholeBytes <= room) return partsOf(draft, order, whole);

  const neededTokens = Math.ceil(wholeBytes / BYTES_PER_TOKEN);
  const safety = order.filter(({ isSafety }) => isSafety).length;
  const fitting = (least: number, most: number, isBare: boolean): Cut | undefined => {
    const count = largestFitting(least, most, (each) => bytesOf({ count: each, isBare, neededTokens }) <= room);
    return count === undefined ? undefined : { count, isBare, neededTokens };
  };
  const cut = fitting(safety, order.length, false) ?? fitting(safety, safety, true) ?? fitting(0, safety, true);
  return partsOf(draft, order, cut ?? { count: 0, isBare: true, neededTokens });
}
