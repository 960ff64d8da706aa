/** The queries of reviews, their comments, and the history of each comment. */
import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { batchesOf } from './batches.js';
import {
  severitiesFrom,
  statusesMeantBy,
  type CommentChange,
  type CommentSeverity,
  type CommentStatus,
  type Review,
  type ReviewComment,
} from './review-model.js';
import type { Queries, Tables } from './tables.js';

/** A comment must meet all that is given. */
export interface CommentFilter {
  readonly status?: CommentStatus | undefined;
  readonly min_severity?: CommentSeverity | undefined;
  /** A file or a folder. */
  readonly path?: string | undefined;
}

export interface ReviewFilter extends CommentFilter {
  readonly kind?: Review['kind'] | undefined;
  readonly verdict?: NonNullable<Review['verdict']> | undefined;
  readonly source?: Review['source'] | undefined;
  readonly author?: string | undefined;
}

/** How many comments of a review have one status and one severity. */
export interface Tally extends Pick<ReviewComment, 'status' | 'severity'> {
  readonly review_id: string;
  readonly count: number;
}

function meets(
  is: ExpressionBuilder<Tables, 'review_comments'>,
  { status, min_severity, path }: CommentFilter,
): Expression<SqlBool> {
  const all = [is('status', 'in', statusesMeantBy(status)), is('severity', 'in', severitiesFrom(min_severity))];
  if (!path) return is.and(all);
  // `like` ignores case in SQLite alone. Both engines count characters, not code units.
  const start = is.fn<string>('substr', ['path', is.lit(1), is.lit(Array.from(path).length + 1)]);
  return is.and([...all, is(start, 'in', [path, `${path}/`])]);
}

export async function insertReview(
  db: Queries,
  scope: string,
  review: Review,
  comments: readonly ReviewComment[],
): Promise<void> {
  await db
    .insertInto('reviews')
    .values({ ...review, scope })
    .execute();
  for (const batch of batchesOf(comments))
    await db
      .insertInto('review_comments')
      .values(batch.map((each) => ({ ...each, scope, review_id: review.id })))
      .execute();
}

/** The newest first. With a filter on comments, those that have such a comment. */
export async function pageOfReviews(
  db: Queries,
  scope: string,
  filter: ReviewFilter,
  { offset, limit }: { readonly offset: number; readonly limit: number },
): Promise<{ total: number; reviews: Review[] }> {
  let query = db.selectFrom('reviews').where('scope', '=', scope);
  for (const column of ['kind', 'verdict', 'source', 'author'] as const) {
    const wanted = filter[column];
    if (wanted !== undefined) query = query.where(column, '=', wanted);
  }
  if (filter.status ?? filter.min_severity ?? filter.path) {
    const comments = db
      .selectFrom('review_comments')
      .where('scope', '=', scope)
      .where((is) => meets(is, filter));
    query = query.where('id', 'in', comments.select('review_id'));
  }
  const total = Number((await query.select((all) => all.fn.countAll().as('count')).executeTakeFirstOrThrow()).count);
  if (offset >= total) return { total, reviews: [] };
  const page = query.selectAll().orderBy('created_at', 'desc').orderBy('id', 'desc').limit(limit).offset(offset);
  return { total, reviews: await page.execute() };
}

/** For the reviews of one page. */
export async function talliesOf(db: Queries, scope: string, ids: readonly string[]): Promise<Tally[]> {
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom('review_comments')
    .select((all) => ['review_id', 'status', 'severity', all.fn.countAll().as('count')])
    .where('scope', '=', scope)
    .where('review_id', 'in', ids)
    .groupBy(['review_id', 'status', 'severity'])
    .execute();
  return rows.map((row) => ({ ...row, count: Number(row.count) }));
}

export function reviewWithId(db: Queries, scope: string, id: string): Promise<Review | undefined> {
  return db.selectFrom('reviews').selectAll().where('scope', '=', scope).where('id', '=', id).executeTakeFirst();
}

export function commentsOf(
  db: Queries,
  scope: string,
  id: string,
  filter: CommentFilter = {},
): Promise<ReviewComment[]> {
  return db
    .selectFrom('review_comments')
    .selectAll()
    .where('scope', '=', scope)
    .where('review_id', '=', id)
    .where((is) => meets(is, filter))
    .orderBy('number')
    .execute();
}

/** By comment, and then the oldest first. */
export function changesOf(db: Queries, scope: string, id: string): Promise<CommentChange[]> {
  return db
    .selectFrom('review_comment_changes')
    .selectAll()
    .where('scope', '=', scope)
    .where('review_id', '=', id)
    .orderBy('comment_number')
    .orderBy('number')
    .execute();
}

/** `change` is the comment's next. Its key refuses a second writer who has read the same state. */
export async function appendChange(db: Queries, scope: string, id: string, change: CommentChange): Promise<void> {
  await db
    .insertInto('review_comment_changes')
    .values({ ...change, scope, review_id: id })
    .execute();
  await db
    .updateTable('review_comments')
    .set({ status: change.status, changes: change.number })
    .where('scope', '=', scope)
    .where('review_id', '=', id)
    .where('number', '=', change.comment_number)
    .execute();
}
