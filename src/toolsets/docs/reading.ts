/** What `file_outline` and `read_symbol` answer about a document. */
import {
  documentsAround,
  type DocumentEntry,
  type DocumentFile,
  type Documents,
} from '../../analysis/documents/documents.js';
import { readOutline } from '../../analysis/documents/outlines/outlines.js';
import { section, type Part } from '../../toolkit/report.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, counted, quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { findDocument, findEntry } from './lookup.js';
import { documentsFor } from './mention-sections.js';
import { textFileAt, type DocumentPlace } from './places.js';
import { documentHeader, entryHeader, outlineOf, outlineRow, problemNotices } from './rows.js';

// A paragraph is often one line, so this is more than source gets.
const MAX_LINE_LENGTH = 4000;

async function readable(context: ToolContext, path: string): Promise<{ documents: Documents; file: DocumentFile }> {
  const other = textFileAt(context, path);
  if (other !== undefined) {
    const outline = await readOutline(context.project, other);
    if (typeof outline === 'string')
      throw new InputError('not_indexed', `${quoted(path)} was skipped (${outline}); read it as text.`);
    return { documents: documentsAround(outline.file, context.snapshot), file: outline.file };
  }
  const documents = await documentsFor(context);
  const file = findDocument(documents, context.snapshot, path);
  if (file.hash === '') throw new InputError('not_indexed', `${quoted(path)} was ${file.problem}; read it as text.`);
  return { documents, file };
}

/** `isFiltered` says that the call had arguments which only code has a use for. */
export async function outlineDocument(context: ToolContext, path: string, isFiltered: boolean): Promise<Part[]> {
  const { file } = await readable(context, path);
  const outline = outlineOf(file.entries, ({ isDetail }) => !isDetail);
  const noun = file.isProse ? 'sections' : 'entries';
  const hidden = file.entries.length - outline.length;
  const heading = `${noun}: ${outline.length}${hidden > 0 ? `, with ${counted(hidden, file.format === 'sql' ? 'column' : 'key')} inside` : ''}`;
  const none = `no ${noun}${file.format === 'text' ? '; read_symbol with "file" and "line" gives its text' : ''}`;
  return [
    documentHeader(file),
    ...problemNotices([file]),
    { name: 'symbols', sections: [section('symbols', heading, outline, (each) => outlineRow(each), none)] },
    ...(isFiltered ? [{ note: '"kinds" and "include" apply only to code' }] : []),
  ];
}

export function textOf(documents: Documents, file: DocumentFile, entry: DocumentEntry | undefined): Part[] {
  const first = entry?.startLine ?? 1;
  const lines = documents.linesOf(file).slice(first - 1, entry?.endLine);
  const rows = lines.map((text, at) => ({ line: first + at, text: clipped(text, MAX_LINE_LENGTH) }));
  const cut = rows.filter(({ text }, at) => text !== lines[at]);
  const note = `${counted(cut.length, 'line')} cut at ${MAX_LINE_LENGTH} characters, first ${cut[0]?.line}`;
  const numbered = section('lines', '', rows, (data) => ({ text: `${data.line}\t${data.text}`, data }));
  return [
    { name: 'lines', sections: [numbered], share: 4 },
    ...(cut.length > 0 ? [{ state: 'truncated' as const, note }] : []),
  ];
}

export async function readDocument(context: ToolContext, place: DocumentPlace): Promise<Part[]> {
  const { documents, file } = await readable(context, place.file);
  const entry = findEntry(documents, file, place);
  const isBetween = !entry && place.line !== undefined;
  return [
    entry ? entryHeader(entry, 'symbol') : { ...documentHeader(file), data: { file: file.path } },
    ...(isBetween ? [{ note: `no entry encloses line ${place.line}; this is the whole file` }] : []),
    ...problemNotices([file]),
    ...textOf(documents, file, entry),
  ];
}
