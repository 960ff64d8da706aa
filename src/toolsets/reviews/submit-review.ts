import {
  CATEGORIES,
  COMMENT_SEVERITIES,
  REVIEW_KINDS,
  REVIEW_LIMITS as MOST,
  VERDICTS,
} from '../../records/review-model.js';
import { choice, entriesOf, integer, storedText, text } from '../../toolkit/arguments.js';
import { defineWritingTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';

const COMMENT = {
  file: text(),
  line: integer(1),
  end_line: integer(1).optional(),
  severity: choice(COMMENT_SEVERITIES).optional().describe('Default medium'),
  category: choice(CATEGORIES).optional(),
  body: storedText(MOST.body),
  suggestion: storedText(MOST.suggestion).optional().describe('A fenced block in it replaces exactly line..end_line'),
};

export const submitReview = defineWritingTool({
  name: 'submit_review',
  toolset: 'reviews',
  title: 'Save a review or a report',
  description:
    'Save a review, with one comment for each issue, anchored to lines. kind=report saves a summary alone, such as a briefing. One bad anchor refuses it all.',
  input: {
    title: storedText(MOST.title).describe('One line'),
    summary: storedText(MOST.summary).describe('Markdown'),
    verdict: choice(VERDICTS).optional().describe('Default comment'),
    comments: entriesOf(COMMENT, { least: 0, most: MOST.comments }).optional().describe(`At most ${MOST.comments}`),
    kind: choice(REVIEW_KINDS).optional().describe('Default review'),
    target: storedText(MOST.target).optional().describe('What was reviewed, such as main..fix'),
    commit: text().optional().describe('The git ref whose lines are meant. Default the working tree'),
  },
  check({ kind, comments = [] }) {
    if (kind === 'report' && comments.length > 0)
      throw new InputError(
        'invalid_argument',
        'A report has no comments; put them in its summary, or leave "kind" out.',
      );
  },
  plan: async (args, context) => (await import('./submission.js')).draftOf(args, context),
  commit: async (draft, context) => (await import('./saving.js')).saveReview(draft, context),
});
