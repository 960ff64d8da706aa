/** The two answers that join several of Sextant's. */
import { findFiles } from '../../toolkit/file-lookup.js';
import { isListing, isNotice, type Data, type Part, type Section } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { fileOutline } from '../core/file-outline.js';
import { isText } from '../docs/places.js';
import { impactedFiles } from '../navigate/impacted-files.js';

const EVERYTHING = ['imports', 'importers', 'decorators', 'callbacks'];

export async function moduleReport(file: string, hasBlastRadius: boolean, context: ToolContext): Promise<Part[]> {
  const outline = await fileOutline.report({ file, include: isText(context, file) ? [] : EVERYTHING }, context);
  return [...outline, ...(hasBlastRadius ? await impactedFiles.report({ changed_files: [file] }, context) : [])];
}

/** It has no heading, since those of a large folder would not fit any budget. */
function underName(file: string, section: Section): Section {
  return {
    ...section,
    heading: '',
    rowAt(position) {
      const row = section.rowAt(position);
      return { ...row, group: file, data: { file, ...(row.data as Data) } };
    },
  };
}

export async function outlines(paths: readonly string[], context: ToolContext): Promise<Part[]> {
  const filesAt = (path: string): string[] =>
    isText(context, path) ? [path] : findFiles(context.snapshot, path).map((file) => file.path);
  const files = [...new Set(paths.flatMap(filesAt))];
  const sections: Section[] = [];
  const notices: Part[] = [];
  for (const file of files) {
    const parts = await fileOutline.report({ file }, context);
    if (files.length === 1) return [...parts];
    sections.push(...parts.filter(isListing).flatMap((each) => each.sections.map((one) => underName(file, one))));
    notices.push(...parts.filter(isNotice));
  }
  return [
    { text: `${files.length} files`, data: { file_count: files.length } },
    { name: 'symbols', sections },
    ...notices,
  ];
}
