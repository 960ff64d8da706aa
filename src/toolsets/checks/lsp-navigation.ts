import { choice, integer, PAGING, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';
import { OPERATIONS } from './lsp-operations.js';

export const lspNavigation = defineTool({
  name: 'lsp_navigation',
  toolset: 'checks',
  title: 'Ask the language server',
  description:
    "Ask a file's language server about a place: inferred types by hover, and definitions or references that the graph left unresolved. Give symbol, or file, line and column.",
  input: {
    operation: choice(OPERATIONS).describe('What to ask'),
    file: text().optional(),
    line: integer(1).optional(),
    column: integer(1).optional(),
    symbol: text().optional().describe('A declaration, or with line a name on that line'),
    query: text().optional().describe('For workspace_symbols; file chooses the server'),
    ...PAGING,
  },
  subjectArguments: [],
  isAnsweredByResident: true,
  check({ operation, file, line, symbol, query }) {
    const isAboutFile = operation.endsWith('_symbols');
    const lacks = isAboutFile ? file === undefined : line === undefined ? symbol === undefined : file === undefined;
    if (lacks)
      throw new InputError(
        'missing_argument',
        `${operation} needs ${isAboutFile ? '"file"' : '"symbol", or "file" and "line"'}.`,
      );
    if (operation === 'workspace_symbols' && query === undefined)
      throw new InputError('missing_argument', 'workspace_symbols needs "query".');
  },
  report: async (args, context) => (await import('./navigation-report.js')).navigationReport(args, context),
});
