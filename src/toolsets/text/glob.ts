import { BUDGET, flag, integer, PAGING, text } from '../../toolkit/arguments.js';
import { defineToolForFiles } from '../../toolkit/define-tool.js';

export const glob = defineToolForFiles({
  name: 'glob',
  toolset: 'text',
  title: 'Find files',
  description: 'List the files whose names or paths match a glob, by folder.',
  input: {
    pattern: text().optional().describe('As *.ts, at any depth, or src/*.{c,h}; default **/*'),
    folder_path: text().optional().describe('Absolute or from the root; default the root'),
    recursive: flag().optional().describe('Search subfolders; default true'),
    include_dirs: flag().optional().describe('Also list folders; default false'),
    include_hidden: flag().optional().describe('Names that start with a dot; default true'),
    include_ignored: flag().optional().describe('Also what git ignores; default false'),
    max_results: integer(1).optional().describe('Default 1000'),
    offset: PAGING.offset,
    ...BUDGET,
  },
  limitArgument: 'max_results',
  report: async (args, context) => (await import('./glob-report.js')).globReport(args, context),
});
