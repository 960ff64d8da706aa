import { integer, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';

export const fileHistory = defineTool({
  name: 'file_history',
  toolset: 'repos',
  title: 'Show the git history of a file, folder or symbol',
  description:
    'Commits, authors, churn and renames of a file, folder or symbol, and the files that usually change with it. Use to find what caused a regression, or what else an edit may need.',
  input: {
    file: text().optional().describe('File or folder; with symbol, narrows it'),
    symbol: text().optional().describe('Only the commits that changed its lines'),
    path: text().optional().describe('Same as file'),
    days: integer(1).optional().describe("Only this many days before HEAD's date"),
    ...SECTIONS,
  },
  check({ file, symbol, path }) {
    if ((file ?? symbol ?? path) === undefined)
      throw new InputError(
        'missing_argument',
        'file_history needs "file" or "symbol"; for all commits, give file ".".',
      );
    if (file !== undefined && path !== undefined && file !== path)
      throw new InputError('invalid_argument', 'file_history takes "file" or "path", not both.');
  },
  async report({ file, path, ...rest }, context) {
    const { fileHistoryReport } = await import('./history/file-history-report.js');
    return fileHistoryReport({ ...rest, file: file ?? path }, context);
  },
});
