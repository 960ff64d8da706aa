import { SECTIONS, text } from '../../toolkit/arguments.js';
import { defineTool } from '../../toolkit/define-tool.js';

export const ingestionReport = defineTool({
  name: 'ingestion_report',
  toolset: 'repos',
  title: 'Ingestion report',
  description:
    'How many files were indexed, skipped or failed and why, and which folders were never scanned. With file, why that one path is or is not indexed.',
  input: { file: text().optional().describe('A path to explain, indexed or not'), ...SECTIONS },
  async report({ file }, context) {
    const { accountingReport, explanationReport } = await import('./orientation/ingestion.js');
    return file === undefined ? accountingReport(context) : explanationReport(file, context);
  },
});
