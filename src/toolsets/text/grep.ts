import { BUDGET, exactText, flag, integer, PAGING, text } from '../../toolkit/arguments.js';
import { defineToolForFiles } from '../../toolkit/define-tool.js';

const MAX_CONTEXT = 100;

export const grep = defineToolForFiles({
  name: 'grep',
  toolset: 'text',
  title: 'Search text',
  description:
    'Find the lines that match a regex, each with its enclosing symbol. For strings, comments and any kind of file; for uses of a symbol, find_references is exact.',
  input: {
    pattern: exactText().describe('A regex for one line'),
    path: text().optional().describe('A file or folder, absolute or from the root; default the root'),
    file_pattern: text().optional().describe('A glob, as *.ts or src/**/*.{c,h}'),
    recursive: flag().optional().describe('Search subfolders; default true'),
    ignore_case: flag().optional().describe('Default false'),
    fixed: flag().optional().describe('The pattern is plain text; default false'),
    context: integer(0, MAX_CONTEXT).optional().describe('Lines before and after a match; default 0'),
    include_ignored: flag().optional().describe('Also what git ignores; default false'),
    max_matches: integer(1).optional().describe('Default 1000'),
    offset: PAGING.offset,
    ...BUDGET,
  },
  limitArgument: 'max_matches',
  report: async (args, context) => (await import('./grep-report.js')).grepReport(args, context),
});
