import { choice, integer, PAGING, text } from '../../../toolkit/arguments.js';
import { defineTool } from '../../../toolkit/define-tool.js';

export const changeChecklist = defineTool({
  name: 'change_checklist',
  toolset: 'core',
  title: 'List what must change too',
  description:
    'Before you rename, remove or change the signature of a symbol, file, package or Helm name: every place to edit (callers, mocks, imports, strings, docs), with its text.',
  input: {
    symbol: text(),
    file: text().optional(),
    change: choice(['rename', 'signature', 'remove']).optional().describe('Default rename'),
    section: text().optional(),
    ...PAGING,
    max_tokens: integer().optional(),
  },
  // The report looks for old names itself, since their strings and docs belong on the list too.
  subjectArguments: [],
  async report({ symbol, file, change = 'rename' }, context) {
    const { checklistReport } = await import('./checklist/report.js');
    return checklistReport(symbol, file, change, context);
  },
});
