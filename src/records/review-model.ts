/** What a review is made of, and how large each part may be. Invariant: only a comment's status ever changes. */

export const REVIEW_KINDS = ['review', 'report'] as const;
export const VERDICTS = ['approve', 'request_changes', 'comment'] as const;
export const REVIEW_SOURCES = ['mcp', 'cli', 'http', 'library', 'model'] as const;
/** From the least to the worst. */
export const COMMENT_SEVERITIES = ['info', 'low', 'medium', 'high', 'critical'] as const;
export const CATEGORIES = [
  'correctness',
  'security',
  'performance',
  'design',
  'tests',
  'docs',
  'style',
  'other',
] as const;
export const COMMENT_STATUSES = ['open', 'accepted', 'resolved', 'rejected'] as const;

export type CommentSeverity = (typeof COMMENT_SEVERITIES)[number];
export type CommentStatus = (typeof COMMENT_STATUSES)[number];

/** Texts are in characters. They are sized so that any one comment, with its code and diff, fits the largest answer. */
export const REVIEW_LIMITS = {
  title: 200,
  target: 200,
  summary: 16_000,
  comments: 200,
  body: 4000,
  suggestion: 4000,
  anchoredLines: 100,
  code: 5000,
  note: 1000,
  changes: 100,
} as const;

/** Who wrote something, and by which way it came. */
export interface Provenance {
  readonly source: (typeof REVIEW_SOURCES)[number];
  readonly author: string;
  readonly client: string;
}

export interface Review extends Provenance {
  readonly id: string;
  readonly kind: (typeof REVIEW_KINDS)[number];
  readonly title: string;
  readonly summary: string;
  readonly verdict: (typeof VERDICTS)[number] | null;
  readonly target: string | null;
  /** For a review of the working tree, what HEAD was. Null outside git and before the first commit. */
  readonly commit_id: string | null;
  readonly model: string | null;
  /** JSON: the tokens that the model's provider reported. */
  readonly token_usage: string | null;
  readonly created_at: string;
}

export interface Anchor {
  readonly path: string;
  /** In the text that was reviewed. */
  readonly line: number;
  readonly end_line: number;
  /** Where the review's commit has these very lines. Null when it does not. */
  readonly commit_line: number | null;
  /** The lines, without secrets. Only when the commit does not have them. */
  readonly kept_lines: string | null;
  /** Finds the lines again without the commit. */
  readonly fingerprint: string;
}

export interface Remark {
  readonly severity: CommentSeverity;
  readonly category: (typeof CATEGORIES)[number];
  readonly body: string;
  readonly suggestion: string | null;
}

export interface ReviewComment extends Anchor, Remark {
  /** From 1, within its review. */
  readonly number: number;
  readonly status: CommentStatus;
  /** How many entries its history has. */
  readonly changes: number;
}

export interface CommentChange extends Provenance {
  readonly comment_number: number;
  /** From 1, within its comment. */
  readonly number: number;
  /** What the comment had afterwards. */
  readonly status: CommentStatus;
  readonly note: string | null;
  readonly changed_at: string;
}

export interface ReviewTables {
  reviews: Review & { scope: string };
  review_comments: ReviewComment & { scope: string; review_id: string };
  review_comment_changes: CommentChange & { scope: string; review_id: string };
}

/** An accepted comment is still to be addressed, so a filter for open ones keeps it. */
export function statusesMeantBy(status: CommentStatus | undefined): readonly CommentStatus[] {
  return status === undefined ? COMMENT_STATUSES : status === 'open' ? ['open', 'accepted'] : [status];
}

export function severitiesFrom(least: CommentSeverity = 'info'): readonly CommentSeverity[] {
  return COMMENT_SEVERITIES.slice(COMMENT_SEVERITIES.indexOf(least));
}
