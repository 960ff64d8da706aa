/** What the graph cannot see, named wherever it could change an answer. */
import { brokenSitesBeside } from '../analysis/broken/misses.js';
import { filesThatMayHide } from '../analysis/partial-files.js';
import type { CodeSymbol, FileInfo } from '../graph/model.js';
import type { SkippedSource, Snapshot } from '../graph/snapshot.js';
import { dialectOf } from '../languages/index.js';
import { folderOf } from '../workspace/paths.js';
import type { Notice } from './report.js';
import { counted, someOf } from './wording.js';

export { partialFiles, wordPattern } from '../analysis/partial-files.js';

const MAX_NAMED_FILES = 3;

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

function unreadFormatsFor({ status }: Snapshot, { file, visibility, kind }: CodeSymbol): string[] {
  const isReachable =
    kind === 'module' ||
    visibility === 'public' ||
    visibility === 'protected' ||
    // Only TypeScript keeps an internal name from other files.
    (visibility === 'internal' && file.family !== 'typescript');
  return status.unreadKinds
    .filter(({ family }) => isReachable && family === file.family)
    .map(({ extension, count }) => counted(count, `${extension} file`));
}

/** Formats that are not read, for a list of uses that is empty. */
export function unreadFormatNotices(snapshot: Snapshot, symbol: CodeSymbol): Notice[] {
  const formats = unreadFormatsFor(snapshot, symbol).join(', ');
  return formats === '' ? [] : [{ state: 'unconfirmed', note: `not indexed, so not searched: ${formats}` }];
}

/** The files where uses of a symbol could be without the graph knowing. */
export function blindSpotsOf(snapshot: Snapshot, symbol: CodeSymbol, isEmpty: boolean): Notice[] {
  const name = symbol.kind === 'constructor' ? symbol.container.replace(/.*\./, '') : symbol.name;
  const written = symbol.kind === 'module' ? name.replace(/\..*/, '') : name;
  const broken = filesThatMayHide(snapshot, written, symbol.file.family);
  const skipped = snapshot.status.skipped
    .filter((each) => couldUse(each, symbol, isEmpty))
    .map(({ path, reason }) => `${path} (${reason})`);
  const notices = [
    ...partialNotices(broken, `uses of ${written} there may be missing`),
    ...(isEmpty ? unreadFormatNotices(snapshot, symbol) : []),
  ];
  if (skipped.length === 0) return notices;
  return [...notices, { state: 'unconfirmed', note: `skipped, so not searched: ${someOf(skipped, MAX_NAMED_FILES)}` }];
}

/** For a symbol that nothing uses, where git HEAD does not show what it was called before. */
export function missedNameNotices(snapshot: Snapshot, symbol: CodeSymbol): Notice[] {
  const sites = brokenSitesBeside(snapshot, symbol);
  const places = sites.map(({ name, source, line }) => `${name} at ${source.file.path}:${line}`);
  const note = `${counted(sites.length, 'broken site')} may have meant it: ${someOf(places, MAX_NAMED_FILES)}`;
  return sites.length > 0 ? [{ state: 'unconfirmed', note }] : [];
}
