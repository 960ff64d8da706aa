/** Symbols written as `module:symbol`. The module is a file, with or without its extension, a dotted name or a package. */
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { folderOf } from '../../../workspace/paths.js';

export function qualnameOf({ file, parent, qualifiedName }: CodeSymbol): string {
  return parent < 0 ? file.path : `${file.path}:${qualifiedName}`;
}

function namesOf({ path, header }: FileInfo): string[] {
  const stem = path.replace(/(?:\.d)?\.\w+$/, '');
  const isWholeFolder = header.packageName !== '' || /(?:^|\/)(?:index|__init__)$/.test(stem);
  return [path, stem, ...(isWholeFolder ? [folderOf(path) || header.packageName] : [])];
}

function namedIn(snapshot: Snapshot, module: string, name: string): CodeSymbol[] {
  const spellings = [module.replaceAll('\\', '/').replace(/^\.\//, ''), module.replaceAll('.', '/')];
  const named = snapshot
    .symbolsNamed(name.slice(name.lastIndexOf('.') + 1))
    .filter(({ qualifiedName, parent }) => parent >= 0 && qualifiedName === name);
  const where = (isMatch: (own: string, written: string) => boolean): CodeSymbol[] =>
    named.filter(({ file }) => namesOf(file).some((own) => spellings.some((written) => isMatch(own, written))));
  const exact = where((own, written) => own === written);
  // A dotted name starts at an import root, which may be any folder.
  return exact.length > 0 ? exact : where((own, written) => own.endsWith(`/${written}`));
}

/** An id, as the other tools give it, is taken too. */
export function symbolsWithQualname(snapshot: Snapshot, written: string): CodeSymbol[] {
  const identified = written.includes('#') ? snapshot.symbolWithId(written) : undefined;
  if (identified) return [identified];
  const [, module, name] = /^(.+?)::?([^:]+)$/.exec(written) ?? [];
  return module && name ? namedIn(snapshot, module, name) : [];
}

/** Symbols of the same name elsewhere, for one that was not found. */
export function namesakesOf(snapshot: Snapshot, written: string): CodeSymbol[] {
  return snapshot.symbolsNamed(written.replace(/^.*[:#.]/s, '')).filter(({ visibility }) => visibility !== 'local');
}
