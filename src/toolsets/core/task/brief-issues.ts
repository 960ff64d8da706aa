/** The open issues that memory holds for the work that a brief is about. */
import type { ToolContext } from '../../../toolkit/tool.js';
import { openIssueLines } from '../../memory/in-other-tools.js';
import type { BriefSection } from './brief-layout.js';
import type { Scope } from './brief-starts.js';

/** None without any, and the brief then has no count for them. A symbol brings in the issues of its whole file. */
export async function openIssueSections({ starts, given }: Scope, context: ToolContext): Promise<BriefSection[]> {
  const files = [...new Set([...given, ...starts.map(({ symbol }) => symbol.file.path)])];
  const lines = await openIssueLines(context, files);
  return lines.length > 0 ? [{ key: 'issues', title: 'Open issues, quoted from memory', lines, share: 2 }] : [];
}
