/** Which of a file's exports a change to some of its symbols reaches, and what an import makes of them. */
import type { IndexedFile } from '../../graph/file-set.js';
import { isLink } from '../../graph/link-table.js';
import { isBookkeepingKind, type CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { languageNamed } from '../../languages/index.js';
import { folderOf } from '../../workspace/paths.js';
import type { ModuleEdge } from './model.js';

/** The name path of a module as a whole: all its exports, and whatever loading it does. */
export const EVERYTHING = '';

// `export * as a` in a circle of barrels would make paths without end. A shorter path only matches more.
const MAX_PATH_NAMES = 4;

function isWithin(path: string, outer: string): boolean {
  return outer === EVERYTHING || path === outer || path.startsWith(`${outer}.`);
}

function overlap(a: string, b: string): boolean {
  return isWithin(a, b) || isWithin(b, a);
}

/** A changed method changes its type, for whoever holds one. */
export function topNameOf(qualifiedName: string): string {
  return qualifiedName.split('.', 1)[0] ?? '';
}

function topNameOfSymbol(snapshot: Snapshot, symbol: CodeSymbol): string {
  let top = symbol;
  while (top.parent > 0) top = snapshot.parentOf(top) ?? top;
  // Code outside any named declaration runs when the file is loaded, as does a package's `init`.
  const isRunOnLoad = top.parent < 0 || top.kind === 'callback' || top.kind === 'test';
  const isInitializer = top.file.header.packageName !== '' && top.qualifiedName === 'init';
  return isRunOnLoad || isInitializer ? EVERYTHING : topNameOf(top.qualifiedName);
}

/** The changed symbols, the declarations of the same file that use them, and the names that these are exported as. */
export function exportsReachedBy(snapshot: Snapshot, path: string, symbols: readonly string[]): string[] {
  const file = snapshot.files.get(path);
  if (!file || file.info.errorLines.length > 0 || !file.symbols.moduleOutline.hasReadableExports) return [EVERYTHING];
  const names = new Set(symbols.map(topNameOf));
  for (const { name, container, kind } of file.symbols.all)
    if (container !== '' && kind !== 'callback' && symbols.includes(name) && !declares(file, name))
      names.add(topNameOf(container));
  const { renamedExports } = file.symbols.moduleOutline;
  const isExportSite = ({ source, line }: { source: CodeSymbol; line: number }): boolean =>
    source.parent < 0 && /^\s*export default [\w$]+;?\s*$/.test(snapshot.linesOf(path)[line - 1] ?? '');
  const uses = snapshot
    .edgesIn(path)
    .filter(({ kind, target }) => target.file === file.info && kind !== 'binds' && !isBookkeepingKind(kind))
    .filter((edge) => !isExportSite(edge))
    .map(({ source, target }) => ({
      user: topNameOfSymbol(snapshot, source),
      used: topNameOfSymbol(snapshot, target),
    }));
  for (const { from, as } of renamedExports) if (names.has(as)) names.add(from);
  for (const name of names) {
    for (const { user, used } of uses) if (used === name) names.add(user);
    for (const { from, as } of renamedExports) if (from === name) names.add(as);
  }
  for (const { from } of renamedExports) if (!renamedExports.some(({ as }) => as === from)) names.delete(from);
  return names.has('init') && file.info.header.packageName !== '' ? [EVERYTHING] : [...names];
}

function declares({ symbols }: IndexedFile, name: string): boolean {
  return symbols.named(name).some(({ container }) => container === '');
}

/** Whether the file has, or passes on, something of that name. */
export function isKnownName(file: IndexedFile, symbol: string): boolean {
  const { imports, renamedExports } = file.symbols.moduleOutline;
  const name = topNameOf(symbol);
  const forwards = [...renamedExports, ...imports.flatMap((each) => each.forwards)];
  return file.symbols.named(name).length > 0 || forwards.some(({ as }) => as === name || as === EVERYTHING);
}

/** All that a file exports. The other files of its package are exported beside it, and have not changed. */
function ownExportsOf(snapshot: Snapshot, { info, symbols }: IndexedFile): string[] {
  if (info.header.packageName === '') return [EVERYTHING];
  return [...new Set(symbols.all.slice(1).map((symbol) => topNameOfSymbol(snapshot, symbol)))];
}

const spelledNames = new WeakMap<IndexedFile, ReadonlyMap<string, ReadonlySet<string | undefined>>>();

/** Each name that the file's sites spell, with the folders of what it means there. Undefined is for a site without an edge. */
function namesSpelledIn(file: IndexedFile): ReadonlyMap<string, ReadonlySet<string | undefined>> {
  const known = spelledNames.get(file);
  if (known) return known;
  const names = new Map<string, Set<string | undefined>>();
  for (const row of file.links.allRows()) {
    if (isBookkeepingKind(row.kind) || row.kind === 'binds' || (!isLink(row) && row.reason === 'external')) continue;
    names.set(row.name, (names.get(row.name) ?? new Set()).add(isLink(row) ? folderOf(row.targetPath) : undefined));
  }
  spelledNames.set(file, names);
  return names;
}

function spells(file: IndexedFile, { packageFolder, line }: ModuleEdge, name: string): boolean {
  const folders = namesSpelledIn(file).get(name);
  if (folders && (packageFolder === undefined || folders.has(packageFolder) || folders.has(undefined))) return true;
  // A method may be declared in another file than its type.
  return line === 0 && file.symbols.all.some(({ container }) => container === name);
}

export interface Effect {
  /** The importer's own name paths that change. */
  readonly names: readonly string[];
  /** True where it imports a module for that module's other names, and only happens to export it too. */
  readonly isRelay?: boolean;
}

/** What happens to an importer when these name paths of its target change. Undefined when nothing does. */
export function effectThrough(snapshot: Snapshot, edge: ModuleEdge, changed: readonly string[]): Effect | undefined {
  const file = snapshot.files.get(edge.from);
  if (!file || file.info.errorLines.length > 0) return { names: [EVERYTHING] };
  const { binds, uses, forwards, isOpen } = edge.taken;
  const isUsed = (path: string): boolean => changed.some((each) => overlap(each, path));
  const isChanged = (path: string): boolean => changed.some((each) => isWithin(path, each));
  // What is imported and not passed on is there to be used, if only in a place that has no site.
  const isKept = (name: string): boolean => isChanged(name) && !forwards.some(({ from }) => from === name);
  const isUnnamed = !isOpen && binds.length + uses.length + forwards.length === 0;
  const isSpelled = isOpen && changed.some((each) => each === EVERYTHING || spells(file, edge, topNameOf(each)));
  if (edge.isAsset || isUnnamed || isSpelled || uses.some(isUsed) || binds.some(isKept))
    return { names: ownExportsOf(snapshot, file) };

  const { isWildcardExport } = languageNamed(file.info.family).rules;
  const names = forwards.flatMap(({ from, as }) =>
    changed.flatMap((each) => {
      if (as === EVERYTHING) return each === EVERYTHING || isOpen || isWildcardExport(topNameOf(each)) ? each : [];
      if (!overlap(each, from)) return [];
      const rest = each.slice(from.length).split('.').filter(Boolean);
      return [as, ...rest].slice(0, MAX_PATH_NAMES).join('.');
    }),
  );
  if (names.length === 0) return undefined;
  if (!file.symbols.moduleOutline.hasReadableExports) return { names: [EVERYTHING] };
  return { names, isRelay: uses.length > 0 && !forwards.some(({ from, as }) => as === EVERYTHING || isChanged(from)) };
}
