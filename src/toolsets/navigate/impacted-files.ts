import { flag, listOf, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';
import { InputError } from '../../workspace/input-error.js';

export const impactedFiles = defineTool({
  name: 'impacted_files',
  toolset: 'navigate',
  title: 'Find impacted files',
  description:
    'Every file that imports the changed files, directly or transitively, to scope a refactor, review or test run. A changed file may be an asset, or deleted.',
  input: {
    changed_files: listOf(text())
      .optional()
      .describe('Paths; each counts as changed in full unless changed_symbols names it'),
    changed_symbols: listOf(text())
      .optional()
      .describe('As file#name. Keeps only the importers that use these, through re-exports'),
    include_assets: flag()
      .optional()
      .describe('Follow imports of styles, JSON, images and embedded files; default true'),
    ...SECTIONS,
  },
  subjectArguments: [],
  check({ changed_files = [], changed_symbols = [] }) {
    if (changed_files.length + changed_symbols.length === 0)
      throw new InputError(
        'missing_argument',
        'impacted_files needs at least one path in "changed_files", or a file#name in "changed_symbols".',
      );
  },
  async report(question, context) {
    const { impactReport } = await import('./modules/impact-report.js');
    return impactReport(question, context);
  },
});
