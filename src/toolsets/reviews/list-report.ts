/** The answer of `list_reviews`. */
import { recordsOf } from '../../analysis/records.js';
import { groupedBy } from '../../facts/grouping.js';
import type { Review } from '../../records/review-model.js';
import { pageOfReviews, talliesOf, type ReviewFilter } from '../../records/reviews.js';
import { workspacePathOf } from '../../toolkit/file-lookup.js';
import type { Part, Row } from '../../toolkit/report.js';
import { QUOTED_DATA } from '../../toolkit/rows/stored-text.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { reviewData, reviewText } from './wording.js';

interface Question extends ReviewFilter {
  readonly offset?: number | undefined;
  readonly limit?: number | undefined;
}

const DEFAULT_ROWS = 20;

export async function listReport(
  { offset = 0, limit = DEFAULT_ROWS, ...asked }: Question,
  { project, snapshot, signal }: ToolContext,
): Promise<Part[]> {
  const filter = { ...asked, path: asked.path && workspacePathOf(snapshot, asked.path) };
  const records = recordsOf(project);
  const { total, reviews, tallies } = await records.read(
    async (db) => {
      const page = await pageOfReviews(db, records.scope, filter, { offset, limit });
      const all = await talliesOf(
        db,
        records.scope,
        page.reviews.map(({ id }) => id),
      );
      return { ...page, tallies: groupedBy(all, ({ review_id }) => review_id) };
    },
    { signal },
  );
  const rowAt = (position: number): Row => {
    const review = reviews[position - offset] as Review;
    const own = tallies.get(review.id) ?? [];
    return { text: reviewText(review, own), data: reviewData(review, own) };
  };
  const isFiltered = ['status', 'min_severity', 'path', 'kind', 'verdict', 'source', 'author'].some(
    (name) => name in asked,
  );
  const none = isFiltered ? 'no review matches' : 'no reviews yet; submit_review saves one';
  const heading = total > 0 ? `reviews: ${total}` : none;
  return [
    { name: 'reviews', sections: [{ key: 'reviews', heading, count: total, rowAt }], defaultLimit: DEFAULT_ROWS },
    ...(total > 0 ? [QUOTED_DATA] : []),
  ];
}
