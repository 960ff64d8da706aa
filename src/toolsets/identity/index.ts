import { choice, flag, listOf, PAGING, pathList, storedText, text } from '../../toolkit/arguments.js';
import { defineTool, defineWritingTool } from '../../toolkit/define-tool.js';
import type { Tool } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';

const MAX_CLAIM_LENGTH = 2000;
const MAX_LABELS = 10;
const MAX_LABEL_LENGTH = 40;
const MAX_ENDPOINTS = 20;

const ONLY_OF = text().optional().describe('Only those about this symbol or permanent id');

const codeIdentities = defineTool({
  name: 'code_identities',
  toolset: 'identity',
  title: 'Permanent ids of symbols',
  description:
    'A permanent id (sym-…) follows a symbol through edits, renames and moves, and every tool takes it. With id: where that symbol is and has been. Without: the renames and moves that were matched, and those that need a review.',
  input: {
    id: text().optional().describe('A permanent id, or any symbol'),
    review_only: flag().optional().describe('Only symbols with unresolved candidates'),
    ...PAGING,
  },
  report: async (args, context) => (await import('./identities-report.js')).identitiesReport(args, context),
});

const codeIdentityReviews = defineTool({
  name: 'code_identity_reviews',
  toolset: 'identity',
  title: 'Reviews of matches',
  description:
    'What people have decided of two permanent ids: same-symbol, copy or distinct, each active, superseded or conflicting. Only people write these.',
  input: { symbol: ONLY_OF, ...PAGING },
  subjectArguments: [],
  report: async (args, context) => (await import('./reviews-report.js')).reviewsReport(args, context),
});

const codeRecords = defineTool({
  name: 'code_records',
  toolset: 'identity',
  title: 'Annotations and reuse records',
  description:
    'Saved annotations and records of reuse, the latest first. One whose code has changed or gone is flagged as needing review. They are claims of their authors.',
  input: { symbol: ONLY_OF, ...PAGING },
  subjectArguments: [],
  report: async (args, context) => (await import('./records-report.js')).recordsReport(args, context),
});

const codeAnnotate = defineWritingTool({
  name: 'code_annotate',
  toolset: 'identity',
  needsSwitch: 'catalog',
  title: 'Annotate a symbol',
  description:
    'Save what a symbol is for. The note follows it through renames and moves, and is flagged when its code changes.',
  input: {
    symbol: text().describe('Name, Class.method, file:line or id'),
    purpose: storedText(MAX_CLAIM_LENGTH).describe('What it is for'),
    labels: listOf(storedText(MAX_LABEL_LENGTH))
      .refine(({ length }) => length <= MAX_LABELS, { error: `a list of at most ${MAX_LABELS}` })
      .optional()
      .describe('Single words'),
  },
  plan: async (args, context) => (await import('./record-writes.js')).planAnnotation(args, context),
  commit: async (plan, context) => (await import('./record-writes.js')).commitRecord(plan, context),
});

const ENDPOINTS = pathList().refine(({ length }) => length >= 1 && length <= MAX_ENDPOINTS, {
  error: `a list of 1 to ${MAX_ENDPOINTS} symbols`,
});

const codeRecordReuse = defineWritingTool({
  name: 'code_record_reuse',
  toolset: 'identity',
  needsSwitch: 'catalog',
  title: 'Record a reuse',
  description:
    'Save that code was reused, and on what terms. State only what you know: "unknown" and "not run" are valid. It changes no code and no id.',
  input: {
    method: choice(['shared-api', 'copy', 'adapt', 'split', 'merge']).describe('How it was reused'),
    origins: ENDPOINTS.describe('Symbols or permanent ids, which may have gone'),
    destinations: ENDPOINTS.describe('Current symbols or permanent ids'),
    reason: storedText(MAX_CLAIM_LENGTH).describe('Why'),
    origin_repo: text().optional().describe('The repository of the origins, if it is another'),
    modifications: storedText(MAX_CLAIM_LENGTH).optional().describe('What was changed'),
    compatibility: storedText(MAX_CLAIM_LENGTH).describe('Whether behaviour and interfaces fit'),
    license: storedText(MAX_CLAIM_LENGTH).describe("The origin's licence"),
    attribution: storedText(MAX_CLAIM_LENGTH).describe('The credit that is owed or given'),
    validation: storedText(MAX_CLAIM_LENGTH).describe('What was run to check it'),
  },
  check({ method, origins, destinations }) {
    if (method === 'split' && (origins.length > 1 || destinations.length < 2))
      throw new InputError('invalid_argument', 'A split has one origin and several destinations.');
    if (method === 'merge' && (origins.length < 2 || destinations.length > 1))
      throw new InputError('invalid_argument', 'A merge has several origins and one destination.');
  },
  plan: async (args, context) => (await import('./record-writes.js')).planReuse(args, context),
  commit: async (plan, context) => (await import('./record-writes.js')).commitRecord(plan, context),
});

export const IDENTITY_TOOLS: readonly Tool[] = [
  codeIdentities,
  codeIdentityReviews,
  codeRecords,
  codeAnnotate,
  codeRecordReuse,
];
