/** What the graph cannot see, named wherever it could change an answer. */
import { isProvedBroken } from '../analysis/broken/proof.js';
import { filesThatMayHide } from '../analysis/partial-files.js';
import { isMember } from '../graph/hierarchy.js';
import { importersOf } from '../graph/imports.js';
import { isCallKind, type CodeSymbol, type FileInfo, type UnresolvedSite } from '../graph/model.js';
import type { SkippedSource, Snapshot } from '../graph/snapshot.js';
import { dialectOf } from '../languages/index.js';
import { folderOf } from '../workspace/paths.js';
import type { Notice } from './report.js';
import { counted, someOf } from './wording.js';

export { partialFiles, wordPattern } from '../analysis/partial-files.js';

// A package of more files than this is searched only in part for the traces of a rename.
const MAX_NEIGHBOURS = 200;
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

/** For a symbol that nothing uses: nearby uses of names that nothing declares, as after a half-finished rename. */
export function brokenCallNotices(snapshot: Snapshot, symbol: CodeSymbol): Notice[] {
  const isCalled = ['function', 'method', 'constructor'].includes(symbol.kind);
  const isBroken = (site: UnresolvedSite): boolean => {
    const { kind, reason, name } = site;
    const isUse = isCallKind(kind) || (!isCalled && kind !== 'binds' && kind !== 'imports');
    const fits =
      reason === 'no-such-member' ? isMember(symbol) : reason === 'missing-export' || reason === 'unbound-name';
    if (!isUse || !fits) return false;
    return reason === 'missing-export' || snapshot.symbolsNamed(name).length === 0 || isProvedBroken(snapshot, site);
  };
  const sites = neighboursOf(snapshot, symbol)
    .slice(0, MAX_NEIGHBOURS)
    .flatMap((path) => snapshot.unresolvedIn(path).filter(isBroken));
  if (sites.length === 0) return [];
  const places = sites.map(({ name, source, line }) => `${name} at ${source.file.path}:${line}`);
  const cause = `${counted(sites.length, 'nearby site names', 'nearby sites name')} something undeclared`;
  return [{ state: 'unconfirmed', note: `${cause}, as after a rename: ${someOf(places, MAX_NAMED_FILES)}` }];
}
