/** How documents and their entries appear in answers. */
import type { DocumentEntry, DocumentFile, Documents } from '../../analysis/documents/documents.js';
import type { Hit } from '../../analysis/documents/find.js';
import type { Data, Fact, Notice, Row } from '../../toolkit/report.js';
import { rangeOf } from '../../toolkit/rows/symbol-rows.js';
import { clipped, counted, someOf } from '../../toolkit/wording.js';
import { linkFacts, rowLinksOf, usesFact } from './links.js';

/** An entry that an outline shows, with those inside it that the outline leaves out. */
export interface Outlined {
  readonly entry: DocumentEntry;
  readonly depth: number;
  readonly covers: DocumentEntry[];
}

const MAX_NAMED_FILES = 3;
const MAX_LABEL_LENGTH = 160;
/** These say nothing that the name and the file do not. */
const PLAIN_KINDS = new Set(['section', 'preamble', 'key', 'item', 'value', 'resource', 'document', 'template']);

export function entryData({ id, name, kind, file, startLine, endLine }: DocumentEntry): Data {
  return { id, name, kind, file: file.path, start_line: startLine, end_line: endLine };
}

function withKind({ kind }: DocumentEntry, name: string): string {
  return clipped(PLAIN_KINDS.has(kind) ? name : `${kind} ${name}`, MAX_LABEL_LENGTH);
}

/** For an entry that is shown without those around it. */
export function fullLabelOf(entry: DocumentEntry): string {
  if (!entry.file.isProse) return withKind(entry, entry.kind === 'workflow' ? entry.name : entry.key);
  return withKind(entry, entry.parent?.parent ? `${entry.parent.name} > ${entry.name}` : entry.name);
}

export function outlineOf(entries: readonly DocumentEntry[], isShown: (entry: DocumentEntry) => boolean): Outlined[] {
  const holders = new Map<DocumentEntry | undefined, Outlined | undefined>();
  const outline: Outlined[] = [];
  for (const entry of entries) {
    let holder = holders.get(entry.parent);
    if (!holder || isShown(entry)) outline.push((holder = { entry, depth: (holder?.depth ?? -1) + 1, covers: [] }));
    holder.covers.push(entry);
    holders.set(entry, holder);
  }
  return outline;
}

/** With all that is inside it, which follows it in the file's list. */
export function treeOf(root: DocumentEntry): DocumentEntry[] {
  const { entries } = root.file;
  const tree = new Set<DocumentEntry | undefined>([root]);
  const start = entries.indexOf(root);
  for (let at = start + 1; at < entries.length && tree.has(entries[at]?.parent); at++) tree.add(entries[at]);
  return entries.slice(start, start + tree.size);
}

/** The entries whose links a hit shows. A subsection is a hit of its own, and a key is not. */
export function coveredBy(entry: DocumentEntry): DocumentEntry[] {
  return entry.file.isProse ? [entry] : treeOf(entry);
}

export function relationsOf(documents: Documents, entry: DocumentEntry, covers: readonly DocumentEntry[]): Fact[] {
  const links = rowLinksOf(documents, covers);
  return [...linkFacts(links), ...(documents.hasUses(entry) ? [usesFact(entry, documents.usesOf(entry))] : [])];
}

function rowOf(entry: DocumentEntry, label: string, relations: readonly Fact[], data: Data = {}): Row {
  const words = relations.map(({ text }) => text).join('; ');
  return {
    text: `${label}${words && `  ${words}`}`,
    data: Object.assign({ ...entryData(entry), ...data }, ...relations.map((each) => each.data)) as Data,
  };
}

export function outlineRow({ entry, depth }: Outlined, relations: readonly Fact[] = []): Row {
  return rowOf(entry, `${'  '.repeat(depth)}${rangeOf(entry)} ${withKind(entry, entry.name)}`, relations, { depth });
}

export function hitRow(documents: Documents, { entry, match, line }: Hit): Row {
  const label = `${rangeOf(entry)} ${fullLabelOf(entry)}${line === undefined ? '' : ` (line ${line})`}`;
  const relations = relationsOf(documents, entry, coveredBy(entry));
  return { ...rowOf(entry, label, relations, { match, ...(line && { line }) }), group: entry.file.path };
}

export function documentHeader({ path, format, dialect, lineCount, problem }: DocumentFile): Fact {
  const status = problem === undefined ? 'complete' : 'partial';
  return {
    text: `${path}  ${format}${dialect ? ` (${dialect})` : ''}, ${counted(lineCount, 'line')}`,
    data: { file: path, language: format, ...(dialect && { dialect }), lines: lineCount, status },
  };
}

export function entryHeader(entry: DocumentEntry, key: string): Fact {
  const text = `${fullLabelOf(entry)}  ${entry.file.path}:${rangeOf(entry)}`;
  return { text, data: { [key]: entryData(entry) }, brief: { text, data: { [key]: { id: entry.id } } } };
}

export function problemNotices(files: readonly DocumentFile[]): Notice[] {
  const problems = files.flatMap(({ path, problem }) => (problem === undefined ? [] : `${path} (${problem})`));
  const note = `entries may be missing in ${someOf(problems, MAX_NAMED_FILES)}`;
  return problems.length > 0 ? [{ state: 'partial', note }] : [];
}
