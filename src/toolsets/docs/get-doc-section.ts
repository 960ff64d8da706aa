import { integer, SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const getDocSection = defineTool({
  name: 'get_doc_section',
  toolset: 'docs',
  title: 'Find documentation',
  description:
    'What the Markdown docs say about something: sections with line ranges and the symbols each mentions. When exactly one section is meant, also its text.',
  input: {
    query: text()
      .optional()
      .describe('A heading, words of the text, a symbol name, or an id such as README.md#install'),
    file: text().optional().describe('A file or folder; without query, its sections are listed'),
    depth: integer(1).optional().describe('Levels of headings to list'),
    ...SECTIONS,
  },
  subjectArguments: [],
  async report(question, context) {
    const { PROSE, reportOn } = await import('./reports.js');
    return reportOn(PROSE, question, context);
  },
});
