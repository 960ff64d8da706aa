/** The answer of `get_review`. */
import { recordsOf } from '../../analysis/records.js';
import { anchorReaderFor } from '../../analysis/reviews/anchor-reading.js';
import { isPushed, linksAt } from '../../analysis/reviews/permalinks.js';
import { groupedBy } from '../../facts/grouping.js';
import { changesOf, commentsOf, reviewWithId, talliesOf, type CommentFilter } from '../../records/reviews.js';
import { workspacePathOf } from '../../toolkit/file-lookup.js';
import { detail, section, type Fact, type Notice, type Part } from '../../toolkit/report.js';
import { asBlockQuote, QUOTED_DATA } from '../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped } from '../../toolkit/wording.js';
import { changeRow, commentRow } from './comment-rows.js';
import { commentCount, pageFact, reviewData, reviewText, unknownComment, unknownReview } from './wording.js';

export interface ReviewQuestion extends CommentFilter {
  readonly review_id: string;
  readonly repo?: string | undefined;
  readonly comment_id?: number | undefined;
  readonly section?: string | undefined;
  readonly offset?: number | undefined;
}

const BRIEF_SUMMARY_LENGTH = 200;

function summaryFact(summary: string): Fact {
  const factOf = (text: string): Fact => ({ text: asBlockQuote(text), data: { summary: text } });
  return { ...factOf(summary), brief: factOf(clipped(summary, BRIEF_SUMMARY_LENGTH)) };
}

export async function savedReviewReport(question: ReviewQuestion, context: ToolContext): Promise<Part[]> {
  const { project, snapshot, signal } = context;
  const [id, number, records] = [question.review_id.trim(), question.comment_id, recordsOf(project)];
  const filter = { ...question, path: question.path && workspacePathOf(snapshot, question.path) };
  const { review, tallies, matching, changes } = await records.read(
    async (db) => ({
      review: await reviewWithId(db, records.scope, id),
      tallies: await talliesOf(db, records.scope, [id]),
      matching: await commentsOf(db, records.scope, id, filter),
      changes: groupedBy(await changesOf(db, records.scope, id), ({ comment_number }) => comment_number),
    }),
    { signal },
  );
  if (!review) throw unknownReview(id);
  const [all, commit] = [commentCount(tallies), review.commit_id];
  if (number !== undefined && number > all) throw unknownComment(id, number, all);
  const comments = matching.filter((comment) => comment.number === (number ?? comment.number));
  const history = comments.flatMap((comment) =>
    (changes.get(comment.number) ?? []).map((change, at, own) => ({ change, previous: own[at - 1]?.status ?? 'open' })),
  );
  const [reader, links] = await Promise.all([
    anchorReaderFor(context, commit, comments),
    linksAt(project.root, commit),
  ]);
  const pushed = links && commit !== null ? await isPushed(project.root, commit) : null;

  const heading = `comments: ${comments.length}${comments.length < all ? ` that match, of ${all}` : ''}`;
  const notices: (Notice | false)[] = [
    reader.problem !== undefined && {
      state: 'unavailable',
      note: `the reviewed commit cannot be read (${reader.problem}), so code is shown only where it is unchanged; fetch the commit for the rest`,
    },
    pushed === false && {
      note: 'the commit is on no remote branch that this clone knows, so links may fail until it is pushed',
    },
  ];
  // It has been read by then, and a long one would crowd out the rows.
  const isFollowUp = (question.offset ?? 0) > 0 || question.section !== undefined || number !== undefined;
  return [
    { text: reviewText(review, tallies), data: { review: reviewData(review, tallies) } },
    detail(links ? `  ${links.commit}` : '', { commit_url: links?.commit ?? null, commit_pushed: pushed }),
    ...(isFollowUp ? [] : [pageFact(id, question.repo), summaryFact(review.summary)]),
    {
      name: 'comments',
      sections: [
        section(
          'comments',
          heading,
          comments,
          (each) => commentRow(each, changes.get(each.number)?.at(-1), reader, links),
          all > 0 ? heading : '',
        ),
      ],
      share: 4,
    },
    {
      name: 'history',
      sections: [
        section('history', `history: ${history.length}`, history, ({ change, previous }) =>
          changeRow(change, previous),
        ),
      ],
    },
    QUOTED_DATA,
    ...notices.filter((notice) => notice !== false),
  ];
}
