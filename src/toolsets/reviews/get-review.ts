import { integer, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { COMMENT_FILTER } from './list-reviews.js';

export const REVIEW_ID = text().describe('As list_reviews gives it');

export const getReview = defineTool({
  name: 'get_review',
  toolset: 'reviews',
  title: 'Read a review',
  description:
    'A saved review or report. Each comment has the code as reviewed, its suggestion as a diff, where those lines are now, and a permanent link.',
  input: {
    review_id: REVIEW_ID,
    comment_id: integer(1).optional().describe('Only this comment'),
    ...COMMENT_FILTER,
    ...SECTIONS,
  },
  aliases: { id: 'review_id' },
  report: async (args, context) => (await import('./review-report.js')).savedReviewReport(args, context),
});
