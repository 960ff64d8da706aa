/** What the graph cannot see, named wherever it could change an answer. */
import type { FileSet } from '../graph/file-set.js';
import { isMember } from '../graph/hierarchy.js';
import { importersOf } from '../graph/imports.js';
import { isCallKind, type CodeSymbol, type FileInfo, type UnresolvedSite } from '../graph/model.js';
import type { SkippedSource, Snapshot } from '../graph/snapshot.js';
import { dialectOf } from '../languages/index.js';
import { folderOf } from '../workspace/paths.js';
import type { Notice } from './report.js';
import { counted, someOf } from './wording.js';

// Past this many, a file is assumed to mention a name and is not read.
const MAX_FILES_READ = 200;
const MAX_NAMED_FILES = 3;

const partialFilesBySet = new WeakMap<FileSet, readonly FileInfo[]>();

export function partialFiles({ files }: Snapshot): readonly FileInfo[] {
  let partial = partialFilesBySet.get(files);
  if (!partial) {
    partial = files.all().flatMap(({ info }) => (info.errorLines.length > 0 ? info : []));
    partialFilesBySet.set(files, partial);
  }
  return partial;
}

/** Matches a name where it is a whole word. */
export function wordPattern(name: string): RegExp {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![\\p{ID_Continue}$])${escaped}(?![\\p{ID_Continue}$])`, 'u');
}

/** The files with syntax errors whose text has the name. */
export function filesThatMayHide(snapshot: Snapshot, name: string, family?: string): FileInfo[] {
  const files = partialFiles(snapshot).filter((file) => family === undefined || file.family === family);
  if (files.length === 0) return [];
  const word = wordPattern(name);
  const mentions = (line: string): boolean => line.includes(name) && word.test(line);
  return files.filter((file, position) => position >= MAX_FILES_READ || snapshot.linesOf(file.path).some(mentions));
}

export function partialNotices(files: readonly FileInfo[], consequence: string): Notice[] {
  const places = [...new Set(files)].flatMap(({ path, errorLines: [line] }) => (line ? `${path}:${line}` : []));
  if (places.length === 0) return [];
  return [{ state: 'partial', note: `syntax errors at ${someOf(places, MAX_NAMED_FILES)}; ${consequence}` }];
}

function couldUse({ path, reason }: SkippedSource, { file, visibility }: CodeSymbol, isEmpty: boolean): boolean {
  if (visibility === 'local' || reason === 'linked-worktree' || reason === 'broken-link') return false;
  // A minified file is built from sources and seldom uses them, which matters only if nothing else does.
  if (reason === 'minified' && !isEmpty) return false;
  if (file.header.packageName !== '' && visibility === 'internal' && folderOf(path) !== folderOf(file.path))
    return false;
  const family = dialectOf(path, () => undefined)?.language.name;
  return family === undefined ? reason === 'unreadable' : family === file.family;
}

/** The files where uses of a symbol could be without the graph knowing. */
export function blindSpotsOf(snapshot: Snapshot, symbol: CodeSymbol, isEmpty: boolean): Notice[] {
  const name = symbol.kind === 'constructor' ? symbol.container.replace(/.*\./, '') : symbol.name;
  const written = symbol.kind === 'module' ? name.replace(/\..*/, '') : name;
  const broken = filesThatMayHide(snapshot, written, symbol.file.family);
  const skipped = snapshot.status.skipped
    .filter((each) => couldUse(each, symbol, isEmpty))
    .map(({ path, reason }) => `${path} (${reason})`);
  const notices = partialNotices(broken, `uses of ${written} there may be missing`);
  if (skipped.length === 0) return notices;
  return [...notices, { state: 'unconfirmed', note: `skipped, so not searched: ${someOf(skipped, MAX_NAMED_FILES)}` }];
}

/** The files that would use a symbol: its own, its package's, and those that import it or use its owner. */
function neighboursOf(snapshot: Snapshot, symbol: CodeSymbol): string[] {
  const { file } = symbol;
  const owner = isMember(symbol) ? snapshot.parentOf(symbol) : undefined;
  const users = [...importersOf(snapshot, file), ...(owner ? snapshot.edgesTo(owner) : [])];
  const siblings = file.header.packageName === '' ? [] : snapshot.files.all().map(({ info }) => info.path);
  return [
    ...new Set([
      file.path,
      ...siblings.filter((path) => folderOf(path) === folderOf(file.path)),
      ...users.map(({ source }) => source.file.path),
    ]),
  ];
}

/** For a symbol that nothing uses: nearby calls of names that nothing declares, as after a half-finished rename. */
export function brokenCallNotices(snapshot: Snapshot, symbol: CodeSymbol): Notice[] {
  const isBroken = ({ kind, reason, name }: UnresolvedSite): boolean =>
    isCallKind(kind) &&
    (reason === 'no-such-member' ? isMember(symbol) : reason === 'missing-export' || reason === 'unbound-name') &&
    (reason === 'missing-export' || snapshot.symbolsNamed(name).length === 0);
  const sites = neighboursOf(snapshot, symbol)
    .slice(0, MAX_FILES_READ)
    .flatMap((path) => snapshot.unresolvedIn(path).filter(isBroken));
  if (sites.length === 0) return [];
  const places = sites.map(({ name, source, line }) => `${name} at ${source.file.path}:${line}`);
  const cause = `${counted(sites.length, 'nearby call names', 'nearby calls name')} something undeclared`;
  return [{ state: 'unconfirmed', note: `${cause}, as after a rename: ${someOf(places, MAX_NAMED_FILES)}` }];
}
