import { COMMENT_STATUSES, REVIEW_LIMITS } from '../../records/review-model.js';
import { choice, integer, storedText } from '../../toolkit/arguments.js';
import { defineWritingTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';
import { REVIEW_ID } from './get-review.js';

export const updateReviewComment = defineWritingTool({
  name: 'update_review_comment',
  toolset: 'reviews',
  title: 'Update a review comment',
  description:
    'Mark a comment resolved once it is fixed, rejected if it is wrong, accepted if it is still to be done, or open again. Its history keeps each change.',
  input: {
    review_id: REVIEW_ID,
    comment_id: integer(1).describe('Its number in the review'),
    status: choice(COMMENT_STATUSES).optional().describe('Leave out to add only a note'),
    note: storedText(REVIEW_LIMITS.note).optional().describe('What changed, or why not. Needed to reject'),
  },
  aliases: { id: 'review_id' },
  check({ status, note }) {
    if (note !== undefined || (status !== undefined && status !== 'rejected')) return;
    const need = status ? 'a "note" that says why the comment is rejected' : 'a "status", a "note" or both';
    throw new InputError('missing_argument', `update_review_comment needs ${need}.`);
  },
  plan: (args) => Promise.resolve(args),
  commit: async (update, context) => (await import('./saving.js')).saveChange(update, context),
});
