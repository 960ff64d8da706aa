import {
  COMMENT_SEVERITIES,
  COMMENT_STATUSES,
  REVIEW_KINDS,
  REVIEW_SOURCES,
  VERDICTS,
} from '../../records/review-model.js';
import { choice, integer, PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const COMMENT_FILTER = {
  status: choice(COMMENT_STATUSES).optional().describe('Of comments. open includes accepted'),
  min_severity: choice(COMMENT_SEVERITIES).optional().describe('Of comments'),
  path: text().optional().describe('Only comments on this file or folder'),
};

export const listReviews = defineTool({
  name: 'list_reviews',
  toolset: 'reviews',
  title: 'List reviews and reports',
  description:
    'Saved reviews and reports, newest first, with counts of their comments. status=open gives those with something left to address.',
  input: {
    ...COMMENT_FILTER,
    kind: choice(REVIEW_KINDS).optional().describe('Default both'),
    verdict: choice(VERDICTS).optional().describe('Only this verdict'),
    source: choice(REVIEW_SOURCES).optional().describe('How it came in'),
    author: text().optional().describe('Only by this user'),
    ...PAGING,
    limit: integer(1, 200).optional().describe('Default 20, at most 200'),
  },
  report: async (args, context) => (await import('./list-report.js')).listReport(args, context),
});
