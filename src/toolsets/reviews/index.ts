import type { Tool } from '../../toolkit/tool.js';
import { getReview } from './get-review.js';
import { listReviews } from './list-reviews.js';
import { submitReview } from './submit-review.js';
import { updateReviewComment } from './update-review-comment.js';

export const REVIEW_RECORD_TOOLS: readonly Tool[] = [listReviews, getReview, submitReview, updateReviewComment];
