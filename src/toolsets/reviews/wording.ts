/** How a review is shown, the same in every answer that has one. */
import type { Lines } from '../../analysis/reviews/line-tracking.js';
import { COMMENT_SEVERITIES, COMMENT_STATUSES, type Provenance, type Review } from '../../records/review-model.js';
import type { Tally } from '../../records/reviews.js';
import type { Usage } from '../../search/models/chat/chat-model.js';
import { detail, type Data, type Fact } from '../../toolkit/report.js';
import { asQuote } from '../../toolkit/rows/stored-text.js';
import { counted, quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';

type Tallies = readonly Omit<Tally, 'review_id'>[];

const MAX_PATH_SHOWN = 300;

export function unknownReview(id: string): InputError {
  return new InputError('unknown_review', `This repository has no review ${quoted(id)}; list_reviews gives the ids.`);
}

export function unknownComment(id: string, number: number, count: number): InputError {
  return new InputError('unknown_comment', `${id} has no comment ${number}; it has ${counted(count, 'comment')}.`);
}

/** Where the dashboard shows it. The link names the repository as the call did. */
export function pageFact(id: string, repo: string | undefined): Fact {
  const page = `/ui/review?${new URLSearchParams({ id, ...(repo !== undefined && { repo }) }).toString()}`;
  return detail(`  page: ${page}`, { page });
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 10);
}

export function shortTime(time: string): string {
  return `${time.slice(0, 16)}Z`;
}

/** A name may hold anything, a line break included. */
function plain(name: string): string {
  return /^[\p{L}\p{N}\p{M}_./@+()[\]$-]+$/u.test(name) && name.length <= MAX_PATH_SHOWN
    ? name
    : asQuote(name, MAX_PATH_SHOWN);
}

export function placeText(path: string, lines?: Lines): string {
  return plain(path) + (lines ? `:${lines.line}${lines.end_line === lines.line ? '' : `-${lines.end_line}`}` : '');
}

export function provenanceText({ author, source, client }: Provenance, model: string | null = null): string {
  const program = model ?? (client === source || client === 'unknown' ? undefined : client);
  return `${plain(author)} (${source}${program === undefined ? '' : ` ${asQuote(program)}`})`;
}

function countsBy<Key extends 'status' | 'severity'>(
  tallies: Tallies,
  key: Key,
  values: readonly Tally[Key][],
): Record<string, number> {
  const countOf = (value: Tally[Key]): number =>
    tallies.reduce((sum, each) => sum + (each[key] === value ? each.count : 0), 0);
  return Object.fromEntries(values.map((value) => [value, countOf(value)]));
}

export function commentCount(tallies: Tallies): number {
  return tallies.reduce((sum, { count }) => sum + count, 0);
}

function usageData(stored: string): Data {
  const { input, output, cacheRead, cacheWrite } = JSON.parse(stored) as Usage;
  return { input, output, cache_read: cacheRead, cache_write: cacheWrite };
}

/** All but its summary. */
export function reviewData(review: Review, tallies: Tallies): Data {
  const { id, kind, title, verdict, target, commit_id, source, author, client, model, token_usage, created_at } =
    review;
  return {
    id,
    kind,
    title,
    verdict,
    target,
    commit: commit_id,
    source,
    author,
    client,
    model,
    usage: token_usage === null ? null : usageData(token_usage),
    created_at,
    counts: {
      comments: commentCount(tallies),
      by_status: countsBy(tallies, 'status', COMMENT_STATUSES),
      by_severity: countsBy(tallies, 'severity', COMMENT_SEVERITIES),
    },
  };
}

export function reviewText(review: Review, tallies: Tallies): string {
  const { id, kind, title, verdict, target, commit_id, model, created_at } = review;
  const statuses = Object.entries(countsBy(tallies, 'status', COMMENT_STATUSES)).flatMap(([status, count]) =>
    count > 0 ? `${count} ${status}` : [],
  );
  const facts = [
    verdict,
    kind === 'review' && (statuses.join(', ') || 'no comments'),
    target !== null && `of ${asQuote(target)}`,
    commit_id !== null && `at ${shortCommit(commit_id)}`,
    `by ${provenanceText(review, model)} ${shortTime(created_at)}`,
  ];
  return `${id} ${kind} ${asQuote(title)}\n  ${facts.filter(Boolean).join('; ')}`;
}
