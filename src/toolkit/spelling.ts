/** The ways in which people write a qualified name, and whether a symbol answers to one. */
import { importersOf } from '../graph/imports.js';
import type { CodeSymbol, FileInfo } from '../graph/model.js';
import { remembered } from '../graph/remembered.js';
import type { Snapshot } from '../graph/snapshot.js';
import { modulePathsOf } from '../languages/rust/modules/written-paths.js';
import { folderOf } from '../workspace/paths.js';
import { readText } from '../workspace/source-text.js';

/** One way to split what was written into a name and what stands before it. */
export interface Reading {
  readonly name: string;
  readonly qualifier: string;
}

/** Reduces `func (s *Store[T]) Get(id)`, `Class#method()` and the like to a dotted name. */
export function dottedName(written: string): string {
  return written
    .replace(/^(?:(?:export|async|class|interface|struct|type|enum|function|func|def|const|new)\s+)+/, '')
    .replace(/(?<=\w)(?:<[^<>]*>|\[[^[\]]*\])/g, '')
    .replace(/\((?:\w+ )?\*?([\w./-]+)\)[. ](?=\S)/, '$1.')
    .replace(/\(.*\)$/, '')
    .replace(/\.prototype\.|::\$?|:|\\|->|(?<=[^.])#/g, '.')
    .replace(/^[*&@.]/, '')
    .replace('[Symbol.', '[');
}

/** CodeSynapse's ids, as `acme/shop|Method|(*~/store.Store).Get`, where `~` is the root's Go module. */
export function withoutNodeKind(written: string): string {
  return /^(?:[\w./-]+\|)?[A-Z][A-Za-z]+\|(\S+)$/.exec(written)?.[1]?.replace(/^(\(\*?)?~[/.]/, '$1') ?? written;
}

// A name may hold dots itself, as the title of a test can.
const MAX_DOTS_IN_NAME = 4;

/** The likeliest first. */
export function readingsOf(written: string): Reading[] {
  const readings: Reading[] = [];
  for (const text of new Set([written, dottedName(written)])) {
    const parts = text.split('.');
    for (let taken = 1; taken <= Math.min(parts.length, MAX_DOTS_IN_NAME + 1); taken++)
      readings.push({ name: parts.slice(-taken).join('.'), qualifier: parts.slice(0, -taken).join('.') });
  }
  // `Class#secret` may mean the private name `#secret`.
  return [...readings, ...readings.map(({ name, qualifier }) => ({ name: `#${name}`, qualifier }))];
}

export function segmentsOf(text: string): string[] {
  return text.split(/[./]/).filter((segment) => segment !== '');
}

export function endsWith(whole: readonly string[], end: readonly string[]): boolean {
  const start = whole.length - end.length;
  return start >= 0 && end.every((segment, position) => whole[start + position] === segment);
}

const PACKAGE_FILE = /(?:^|\/)(?:__init__|index)(?:\.d)?\.\w+$/;

/** The packages that import a file, directly or through other packages, and so may pass on its names. */
function packagesOver(snapshot: Snapshot, file: FileInfo): FileInfo[] {
  const found = new Set([file]);
  for (const each of found)
    for (const { source } of importersOf(snapshot, each))
      if (PACKAGE_FILE.test(source.file.path) && isAbove(source.file, each)) found.add(source.file);
  return [...found].slice(1);
}

function isAbove(packageFile: FileInfo, { path }: FileInfo): boolean {
  const folder = folderOf(packageFile.path);
  return folder === '' || path.startsWith(`${folder}/`);
}

/** The name by which a file's declarations are imported: its package's, or its own without the extension. */
export function modulePathOf({ path, header }: FileInfo): string[] {
  if (header.packageName !== '') return segmentsOf(folderOf(path));
  return segmentsOf(PACKAGE_FILE.test(path) ? folderOf(path) : path.replace(/(?:\.d)?\.\w+$/, ''));
}

const rustPathsOf = remembered((snapshot, { path }: FileInfo): readonly string[][] =>
  modulePathsOf(path, (manifest) => readText(snapshot.status.root, manifest)),
);

/** Rust also names an item through any module above it, which may pass it on with `pub use`. */
function rustDistanceOf(snapshot: Snapshot, file: FileInfo, module: readonly string[]): number | undefined {
  const paths = rustPathsOf(snapshot, file);
  if (paths.some((path) => endsWith(path, module))) return 1;
  return paths.some((path) => module.every((segment, position) => path[position] === segment)) ? 2 : undefined;
}

/** How closely a qualifier describes a symbol's place, with 0 the closest. Undefined when it does not. */
export function distanceOf(snapshot: Snapshot, symbol: CodeSymbol, qualifier: string): number | undefined {
  const written = segmentsOf(qualifier);
  const container = segmentsOf(symbol.container);
  if (endsWith(container, written)) return 0;
  if (!endsWith(written, container)) return undefined;
  const module = written.slice(0, written.length - container.length);
  const path = modulePathOf(symbol.file);
  if (endsWith(path, module)) return module.length === path.length ? 0 : 1;
  if (symbol.file.family === 'rust') return rustDistanceOf(snapshot, symbol.file, module);
  const { packageName, globalNames } = symbol.file.header;
  const fullName = `.${[...module, container[0] ?? symbol.name].join('.')}`.toLowerCase();
  if (
    globalNames.some((name) =>
      name
        .toLowerCase()
        .replace(/\W+$|`\d+$/, '')
        .endsWith(fullName),
    )
  )
    return 1;
  if (packageName === '') {
    const isPassedOn =
      path.includes(module.at(-1) ?? '') &&
      packagesOver(snapshot, symbol.file).some((file) => endsWith(modulePathOf(file), module));
    return isPassedOn ? 2 : undefined;
  }
  if (endsWith([packageName], module)) return 1;
  // An import path begins with the name of the whole project.
  const isImportPath = qualifier.includes('/') && endsWith(module, path.length > 0 ? path : [packageName]);
  return isImportPath ? 2 + 1 / (path.length + 1) : undefined;
}
