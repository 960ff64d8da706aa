import { choice, flag, integer, PAGING, SECTIONS, text } from '../../../toolkit/arguments.js';
import { defineTool, defineToolForSeveral } from '../../../toolkit/define-tool.js';
import type { Tool } from '../../../toolkit/tool.js';

const KIND = choice(['exact', 'near', 'all']).optional();
const FILTERS = {
  kind: KIND.describe('exact: same structure, names and literals ignored. near: edited copies. Default all'),
  min_lines: integer(1).optional().describe('Only groups with a function this long'),
  include_tests: flag().optional().describe('Also compare tests and samples'),
};

const duplicateCode = defineTool({
  name: 'duplicate_code',
  toolset: 'cleanup',
  title: 'Find copied functions',
  description:
    'Groups of functions that are copies, renamed or edited, the most redundant lines first. Use before writing a helper, or to find what to merge. Give a hash to refactor_duplicates.',
  input: {
    path: text().optional().describe('Only groups with a copy in this file, folder or glob'),
    scope: choice(['repository', 'package', 'file'])
      .optional()
      .describe('Only groups that lie within one of these. Default repository'),
    ...FILTERS,
    ...PAGING,
  },
  report: async (args, context) => (await import('./groups-report.js')).groupsReport(args, context),
});

const refactorDuplicates = defineTool({
  name: 'refactor_duplicates',
  toolset: 'cleanup',
  title: 'Plan a merge of copies',
  description:
    'A plan to merge one group of duplicate_code: a name and home for the shared function, what differs, each copy with its callers and tests, risks and steps. It changes nothing.',
  input: {
    hash: text().describe('From duplicate_code'),
    kind: KIND.describe("The group's kind; the hash is enough"),
    include_tests: flag().optional().describe('As given to duplicate_code'),
    ...SECTIONS,
  },
  report: async (args, context) => (await import('./plan-report.js')).planReport(args, context),
});

const sharedCode = defineToolForSeveral({
  name: 'shared_code',
  toolset: 'cleanup',
  title: 'Find code that repositories share',
  description:
    'Functions that several repositories each have a copy of, and whether a shared library would pay. Use before copying code between repositories.',
  input: { repo_prefix: text().optional().describe('Only names that start so, as acme/'), ...FILTERS, ...SECTIONS },
  report: async (args, context) => (await import('./shared-report.js')).sharedReport(args, context),
});

export const DUPLICATE_TOOLS: readonly Tool[] = [duplicateCode, refactorDuplicates, sharedCode];
