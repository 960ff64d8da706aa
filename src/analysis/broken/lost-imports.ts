/** The imports that name a file which is no longer there. */
import { posix } from 'node:path';
import type { IndexedFile } from '../../graph/file-set.js';
import type { FileInfo, SitePlace, UnresolvedSite } from '../../graph/model.js';
import { keptIn, remembered } from '../../graph/remembered.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { dialectOf } from '../../languages/index.js';
import { foldersUp, pathBelow } from '../../languages/common/module-paths.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import { boundName, textBefore, unlinkedMentions } from './site-text.js';

export interface LostImport {
  readonly site: SitePlace;
  /** The import passes for that of a dependency now, so the graph holds none of the uses of what it binds. */
  readonly seemsExternal: boolean;
}

const SOURCE_ENDING = /(?:\.d)?\.(?:[cm]?[jt]sx?|pyi?)$/;
const PACKAGE_FILE = /(?:^|\/)(?:index|__init__)$/;

/** The path by which a file is imported. */
export function moduleStemOf(path: string): string {
  return path.endsWith('.go') ? folderOf(path) : path.replace(SOURCE_ENDING, '').replace(PACKAGE_FILE, '');
}

export function isRelative(specifier: string): boolean {
  return specifier.startsWith('.');
}

/** A relative specifier as a path from the root. Of any other, the path's end at least is right. */
export function stemOfSpecifier(specifier: string, { path, family }: FileInfo): string {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const written =
    family === 'python'
      ? '../'.repeat(Math.max(dots - 1, 0)) + specifier.slice(dots).replaceAll('.', '/')
      : specifier.replace(SOURCE_ENDING, '');
  const joined = isRelative(specifier) ? posix.join(folderOf(path), written) : written;
  return joined.replace(/^\.\/?$|\/$/, '').replace(PACKAGE_FILE, '');
}

export function isMissingImport({ kind, reason }: UnresolvedSite): boolean {
  return kind === 'imports' && reason === 'missing-module';
}

// No index leads from a reason to its sites. A file is decoded once, and not again for later snapshots.
const missingByFile = new WeakMap<IndexedFile, readonly UnresolvedSite[]>();

export function missingImportsIn(snapshot: Snapshot, path: string): readonly UnresolvedSite[] {
  const file = snapshot.files.get(path);
  if (!file) return [];
  return keptIn(missingByFile, file, () => snapshot.unresolvedIn(path).filter(isMissingImport));
}

function endsWithPath(whole: string, end: string): boolean {
  return end !== '' && (whole === end || whole.endsWith(`/${end}`));
}

function names(site: SitePlace, stem: string): boolean {
  const written = stemOfSpecifier(site.name, site.source.file);
  if (isRelative(site.name)) return written === stem;
  // An alias, a package's name or a module's path stands for the folders before the rest.
  const rest = written.replace(/^(?:@[^/]+\/)?[^/]*\//, '');
  const inModule = foldersUp(folderOf(stem)).some((folder) => {
    const below = pathBelow(folder, stem) ?? '';
    return endsWithPath(written, below) && (folder === '' || pathBelow(folder, site.source.file.path) !== undefined);
  });
  return inModule || endsWithPath(stem, rest);
}

/** Python cannot tell a top-level module that is gone from a library that is not installed. */
function importsThatSeemExternal(snapshot: Snapshot, { info, links }: IndexedFile, stem: string): SitePlace[] {
  return links.summary().externalImports.flatMap((specifier) => {
    const written = specifier.replaceAll('.', '/');
    if (!endsWithPath(stem, written)) return [];
    const root = stem.slice(0, -written.length);
    const isSearched = info.path.startsWith(root) || baseNameOf(root.slice(0, -1)) === 'src';
    if (!isSearched || snapshot.files.get(`${root}__init__.py`)) return [];
    return unlinkedMentions(snapshot, info.path, specifier)
      .filter((site) => /^\s*(?:from|import(?: .*,)?)\s+$/.test(textBefore(snapshot, site)))
      .map((site) => ({ ...site, kind: 'imports' as const }));
  });
}

/** `from package import module` names a file as a member of its package. */
function importsAsMember(snapshot: Snapshot, stem: string): SitePlace[] {
  const importsPackage = ({ source, line }: SitePlace): boolean => {
    const above = snapshot.linesOf(source.file.path).slice(0, line);
    const specifier = /from\s+(\S+)\s+import/.exec(above.findLast((text) => /^\s*from\s/.test(text)) ?? '')?.[1] ?? '';
    return endsWithPath(`./${folderOf(stem)}`, stemOfSpecifier(specifier, source.file)) || specifier === '.';
  };
  return snapshot
    .unresolvedNamed(baseNameOf(stem))
    .filter((site) => site.kind === 'binds' && site.reason === 'missing-export' && importsPackage(site));
}

export const lostImportsOf = remembered((snapshot, path: string): readonly LostImport[] => {
  const family = dialectOf(path, () => undefined)?.language.name;
  const stem = moduleStemOf(path);
  const files = snapshot.files.all().filter(({ info }) => info.family === family);
  const missing = files.flatMap(({ info }) =>
    missingImportsIn(snapshot, info.path).filter((site) => names(site, stem)),
  );
  const plain = (site: SitePlace): LostImport => ({ site, seemsExternal: false });
  if (family !== 'python') return missing.map(plain);
  const external = files.flatMap((file) => importsThatSeemExternal(snapshot, file, stem));
  return [
    ...[...missing, ...importsAsMember(snapshot, stem)].map(plain),
    ...external.map((site) => ({ site, seemsExternal: true })),
  ];
});

/** Whether a site is a member of the module that an import binds, as in `store.save`. */
export function isOnModule(snapshot: Snapshot, site: SitePlace, { site: imported }: LostImport): boolean {
  const receiver = /([\w$]+)\.$/.exec(textBefore(snapshot, site))?.[1];
  if (receiver === undefined) return false;
  const line = snapshot.linesOf(imported.source.file.path)[imported.line - 1] ?? '';
  return receiver === boundName(snapshot, imported) || line.split(/[^\w$]+/).includes(receiver);
}
