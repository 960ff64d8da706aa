/** From paths and keys as someone writes them to documents and entries, or to the reason why there are none. */
import type { DocumentEntry, DocumentFile, Documents } from '../../analysis/documents/documents.js';
import { findEntries } from '../../analysis/documents/find.js';
import { formatOf } from '../../analysis/documents/formats.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { existsOnDisk, workspacePathOf } from '../../toolkit/file-lookup.js';
import { quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { nearestName } from '../../workspace/nearest-name.js';
import { baseNameOf, isWithin } from '../../workspace/paths.js';
import type { DocumentPlace } from './places.js';

const MAX_CHOICES = 8;
const MAX_SUGGESTIONS = 3;
const MAX_COMPARED_LENGTH = 80;

function noDocuments(documents: Documents, snapshot: Snapshot, input: string): InputError {
  const path = workspacePathOf(snapshot, input);
  if (existsOnDisk(snapshot, path)) {
    const why = formatOf(path)
      ? 'is not indexed, because .gitignore or .sextant.yaml leaves it out; change that, or read it as text'
      : snapshot.files.get(path)
        ? 'is source code, which file_outline lists'
        : 'has no indexed Markdown, YAML or Go template; file_outline lists other text files';
    return new InputError('not_indexed', `${quoted(input)} ${why}.`);
  }
  const paths = documents.files.map((file) => file.path);
  const name = nearestName(baseNameOf(path).slice(0, MAX_COMPARED_LENGTH), [...new Set(paths.map(baseNameOf))]);
  const similar = paths.filter((each) => baseNameOf(each) === name);
  const remedy = name ? `did you mean ${someOf(similar, MAX_SUGGESTIONS)}?` : 'give a path relative to the root.';
  return new InputError('unknown_file', `There is no file or folder ${quoted(input)}; ${remedy}`);
}

/** The document at a path, those in a folder, or else those whose paths end that way. There must be some. */
export function findDocuments(documents: Documents, snapshot: Snapshot, input: string): DocumentFile[] {
  const path = workspacePathOf(snapshot, input);
  let files = documents.files.filter((file) => isWithin(file.path, path));
  if (files.length === 0 && !existsOnDisk(snapshot, path))
    files = documents.files.filter((file) => file.path.endsWith(`/${path}`));
  if (files.length === 0) throw noDocuments(documents, snapshot, input);
  return files;
}

export function findDocument(documents: Documents, snapshot: Snapshot, input: string): DocumentFile {
  const files = findDocuments(documents, snapshot, input);
  if (files[0] && files.length === 1) return files[0];
  const paths = someOf(
    files.map(({ path }) => path),
    MAX_CHOICES,
  );
  throw new InputError('ambiguous_file', `${quoted(input)} names ${files.length} files; give one of: ${paths}.`);
}

/** By its key, or by its name where no other has that. A similar entry never stands in for it. */
function entryNamed(documents: Documents, file: DocumentFile, key: string): DocumentEntry {
  const identified = file.entries.find(({ id }) => id === `${file.path}#${key}`);
  if (identified) return identified;
  const { hits } = findEntries(documents, [file], key);
  const exact = hits.filter(({ match }) => match === 'exact').map(({ entry }) => entry);
  if (exact[0] && exact.length === 1) return exact[0];
  if (exact.length > 1) {
    const ids = exact.map(({ id }) => id);
    const message = `${quoted(key)} names ${ids.length} entries; retry with an id: ${someOf(ids, MAX_CHOICES)}`;
    throw new InputError('ambiguous_symbol', message);
  }
  const keys = file.entries.map((entry) => entry.key);
  const nearest = nearestName(key.slice(0, MAX_COMPARED_LENGTH), keys);
  const similar = nearest ? [`${file.path}#${nearest}`] : hits.slice(0, MAX_SUGGESTIONS).map(({ entry }) => entry.id);
  const remedy = similar.length > 0 ? `did you mean ${similar.join(', ')}?` : 'file_outline lists its entries.';
  const doubt = file.problem === undefined ? '' : ` (${file.problem})`;
  throw new InputError('unknown_symbol', `${file.path} has no entry ${quoted(key)}${doubt}; ${remedy}`);
}

/** Undefined for the whole file, and for a line that no entry holds. */
export function findEntry(
  documents: Documents,
  file: DocumentFile,
  { key, line }: DocumentPlace,
): DocumentEntry | undefined {
  if (line === undefined) return key ? entryNamed(documents, file, key) : undefined;
  if (line < 1 || line > file.lineCount)
    throw new InputError('invalid_line', `${file.path} has no line ${line}; give one from 1 to ${file.lineCount}.`);
  const around = file.entries.filter(({ startLine, endLine }) => startLine <= line && line <= endLine);
  const named = around.findLast((entry) => key !== undefined && [entry.key, entry.name].includes(key));
  // An outline shows an entry by its first line, and a one-line key is just the line that the caller already has.
  const starting = around.findLast(({ startLine, isDetail }) => startLine === line && !isDetail);
  return named ?? starting ?? around.findLast(({ startLine, endLine }) => endLine > startLine) ?? around.at(-1);
}
