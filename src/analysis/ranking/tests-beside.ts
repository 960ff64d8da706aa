/** The test to read with a piece of code. */
import { groupedBy } from '../../facts/grouping.js';
import type { CodeSymbol, Edge, FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { baseNameOf, folderOf } from '../../workspace/paths.js';
import type { Corpus } from './corpus.js';

export interface TestBeside {
  readonly path: string;
  /** Where it uses the symbol. Undefined for a file that is only named after the code's. */
  readonly line: number | undefined;
}

const TEST_MARK = /^test_?|[._-]?(?:tests?|spec)(?:-d)?$/gi;
// Many folders have a file of such a name, and its test is named after the folder.
const ENTRY_NAME = /^(?:index|__init__|mod|tests?)$/;

const testsByStem = new WeakMap<Corpus, Map<string, FileInfo[]>>();

function stemOf({ path, isTest }: FileInfo): string {
  const own = baseNameOf(path).replace(/\.\w+$/, '');
  const name = ENTRY_NAME.test(own) ? baseNameOf(folderOf(path)) : own;
  return (isTest ? name.replace(TEST_MARK, '') : name).toLowerCase();
}

/** A folder of tests also holds fixtures and helpers. */
function isTestByName({ path, isTest }: FileInfo): boolean {
  return (
    isTest &&
    baseNameOf(path)
      .replace(/\.\w+$/, '')
      .search(TEST_MARK) >= 0
  );
}

function foldersInCommon(a: FileInfo, b: FileInfo): number {
  const folders = new Set(folderOf(a.path).split('/'));
  return folderOf(b.path)
    .split('/')
    .filter((folder) => folders.has(folder)).length;
}

function testNamedAfter(corpus: Corpus, file: FileInfo): FileInfo | undefined {
  const index = testsByStem.get(corpus) ?? groupedBy(corpus.files.map(({ info }) => info).filter(isTestByName), stemOf);
  testsByStem.set(corpus, index);
  const isPackaged = file.header.packageName !== '';
  const named = (file.isTest ? [] : (index.get(stemOf(file)) ?? [])).filter(
    ({ family, path }) => family === file.family && (!isPackaged || folderOf(path) === folderOf(file.path)),
  );
  return named.sort((a, b) => foldersInCommon(file, b) - foldersInCommon(file, a) || a.path.length - b.path.length)[0];
}

export function testBeside(snapshot: Snapshot, corpus: Corpus, symbol: CodeSymbol): TestBeside | undefined {
  if (symbol.isTest) return undefined;
  const named = testNamedAfter(corpus, symbol.file);
  const usesOf = (target: CodeSymbol | undefined): Edge[] =>
    target ? snapshot.edgesTo(target).filter(({ source, kind }) => source.isTest && kind !== 'binds') : [];
  const choose = (target: CodeSymbol | undefined): TestBeside | undefined => {
    const uses = usesOf(target);
    const use =
      uses.find(({ source }) => source.file === named) ??
      uses.find(({ source }) => isTestByName(source.file)) ??
      uses[0];
    return use && { path: use.source.file.path, line: use.line };
  };
  const parent = snapshot.parentOf(symbol);
  // A name alone is weak evidence, so it comes after a use of the symbol and before a use of what holds it.
  return (
    choose(symbol) ??
    (named && { path: named.path, line: undefined }) ??
    choose(parent?.kind === 'module' ? undefined : parent)
  );
}
