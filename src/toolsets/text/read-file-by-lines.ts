import { BUDGET, integer, PAGING, text } from '../../toolkit/arguments.js';
import { defineToolForFiles } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';

export const readFileByLines = defineToolForFiles({
  name: 'read_file_by_lines',
  toolset: 'text',
  title: 'Read lines',
  description: 'Read numbered lines of any text file. For one declaration, read_symbol needs no line numbers.',
  input: {
    file_path: text().describe('Absolute or from the root'),
    start_line: integer(1).optional().describe('Default 1'),
    end_line: integer(1).optional().describe('Inclusive; default 100 lines in all'),
    offset: PAGING.offset,
    ...BUDGET,
  },
  check({ start_line: start = 1, end_line: end = start }) {
    if (end < start) throw new InputError('invalid_argument', `"end_line" ${end} is before "start_line" ${start}.`);
  },
  report: async (args, context) => (await import('./lines-report.js')).linesReport(args, context),
});
