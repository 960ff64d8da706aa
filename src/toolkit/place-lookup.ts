/** Like symbol lookup, for a question that can also be about a module, a package or a folder. */
import type { Snapshot } from '../graph/snapshot.js';
import { InputError } from '../workspace/input-error.js';
import { folderOf } from '../workspace/paths.js';
import { allFiles, filesBelow, workspacePathOf } from './file-lookup.js';
import { endsWith, modulePathOf, segmentsOf } from './spelling.js';
import { findSymbol, unquoted, type Subject } from './symbol-lookup.js';
import { quoted, someOf } from './wording.js';

export interface Folder {
  readonly folder: string;
}

const MAX_CHOICES = 8;

/** The folders and files that a dotted module name or an import path could mean. */
function modulesNamed(snapshot: Snapshot, written: string): string[] {
  const wanted = segmentsOf(written);
  const found = new Map<string, number>();
  const consider = (path: string, segments: readonly string[], mayBeImportPath: boolean): void => {
    if (endsWith(segments, wanted)) found.set(path, segments.length === wanted.length ? Infinity : wanted.length);
    else if (mayBeImportPath && segments.length > 0 && endsWith(wanted, segments)) found.set(path, segments.length);
  };
  const folders = new Set<string>();
  for (const file of allFiles(snapshot)) {
    const isPackaged = file.header.packageName !== '';
    const own = modulePathOf(file);
    const folder = folderOf(file.path);
    if (own.length > segmentsOf(folder).length) consider(file.path, own, false);
    else
      consider(
        folder,
        folder === '' && isPackaged ? [file.header.packageName] : own,
        isPackaged && written.includes('/'),
      );
    for (let each = folder; each !== '' && !folders.has(each); each = folderOf(each)) folders.add(each);
  }
  for (const folder of folders) consider(folder, segmentsOf(folder), false);
  const best = Math.max(...new Set(found.values()));
  return wanted.length === 0 ? [] : [...found].flatMap(([path, fit]) => (fit === best ? path : [])).sort();
}

function folderAt(snapshot: Snapshot, written: string): Folder | undefined {
  const folder = workspacePathOf(snapshot, written);
  const holdsFiles = !snapshot.files.get(folder) && filesBelow(snapshot, folder).length > 0;
  return holdsFiles ? { folder } : undefined;
}

/** A bare word is a symbol if one has that name; a slash after it asks for the folder. */
export function findPlace(snapshot: Snapshot, input: string, file: string | undefined): Subject | Folder {
  const written = unquoted(input);
  const folder = file === undefined && /^[^#:()]+$/.test(written) ? folderAt(snapshot, written) : undefined;
  if (folder && /[/\\]|^\.$/.test(written)) return folder;
  try {
    const subject = findSymbol(snapshot, written, file);
    if (!folder) return subject;
    const { isTest, visibility, container } = subject.symbol;
    if (isTest || visibility !== 'public' || container !== '') return folder;
    return { ...subject, notices: [...subject.notices, { note: `for the folder of this name, ask for ${written}/` }] };
  } catch (error) {
    if (!(error instanceof InputError) || file !== undefined) throw error;
    if (folder) return folder;
    const paths = error.code === 'unknown_symbol' ? modulesNamed(snapshot, written) : [];
    const [path] = paths;
    if (path === undefined) throw error;
    if (paths.length === 1) return snapshot.files.get(path) ? findSymbol(snapshot, path) : { folder: path };
    const message = `${quoted(written)} is ambiguous, with ${paths.length} modules; retry with a path`;
    throw new InputError('ambiguous_symbol', `${message}: ${someOf(paths, MAX_CHOICES)}`);
  }
}
