/** Where the search starts for a changed file that is not code: configuration, test data, or an embedded asset. */
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { baseNameOf, childOf, folderOf, foldersAbove } from '../../workspace/paths.js';
import { filesBelow, modulesOf, symbolAround } from './rules/files.js';
import { holdsTests, TEST_RULES, testFilesBelow } from './rules/index.js';
import type { SelectedTest } from './selection-walk.js';

export const DATA_FOLDER = /(?:^|\/)(?:test[-_]?data|_*fixtures?_*|_*snapshots_*|golden)\//;
const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|spec)\//;
// A framework finds these on the class path, without any code naming them.
const RESOURCE_FOLDER = /(?:^|\/)src\/main\/resources\//;
const PROSE = /\.(?:md|mdx|rst|adoc)$|(?:^|\/)(?:LICENSE|AUTHORS|NOTICE|\.git\w*)(?:$|[./])/;
// Code that reads a file by name is nearly always close to it, and each search reads its files from disk.
const MAX_SEARCHED_FILES = 400;

function nearestFiles(snapshot: Snapshot, path: string): FileInfo[] {
  const files = new Set<FileInfo>();
  for (const folder of foldersAbove(path)) {
    const below = filesBelow(snapshot, folder).filter((file) => !DATA_FOLDER.test(file.path));
    for (const file of below.toSorted((a, b) => Number(b.isTest) - Number(a.isTest))) {
      if (files.size >= MAX_SEARCHED_FILES) return [...files];
      files.add(file);
    }
  }
  return [...files];
}

function embeds(line: string, source: FileInfo, path: string): boolean {
  if (!line.startsWith('//go:embed ')) return false;
  const patterns = line.split(/\s+/).slice(1);
  return patterns.some((pattern) =>
    path.startsWith(childOf(folderOf(source.path), pattern.replace(/^"?(?:all:)?|["*?[].*/g, ''))),
  );
}

/** How a line names the file at the end of a string, if it does. A string with another folder means a namesake. */
function mentionIn(line: string, path: string): 'name' | 'folder' | undefined {
  const name = baseNameOf(path);
  const at = line.indexOf(name);
  if (at <= 0 || !/^['"`/\\]['"`]$/.test(`${line[at - 1]}${line[at + name.length]}`)) return undefined;
  const folder = /['"`/\\](\w[\w.-]*)[/\\]+$/.exec(line.slice(0, at))?.[1];
  if (folder === undefined) return 'name';
  return folder === baseNameOf(folderOf(path)) ? 'folder' : undefined;
}

/** The code that embeds the file, and as guesses the code that names it. */
function readersOf(snapshot: Snapshot, path: string): SelectedTest[] {
  const found = nearestFiles(snapshot, path).flatMap((file) =>
    snapshot.linesOf(file.path).flatMap((line, at) => {
      const how = embeds(line, file, path) ? 'embed' : mentionIn(line, path);
      if (!how) return [];
      const symbol =
        how === 'embed'
          ? snapshot.symbolsIn(file.path).find((each) => each.line > at + 1)
          : symbolAround(snapshot, file.path, at + 1);
      return symbol ? { symbol, how } : [];
    }),
  );
  // Any code may say `index.js`. Once some gives the folder too, code that never spells the folder means another file.
  const folder = baseNameOf(folderOf(path));
  const isPlaced = found.some(({ how }) => how === 'folder');
  const mayMeanIt = (file: FileInfo): boolean =>
    folderOf(file.path) === folderOf(path) || snapshot.linesOf(file.path).some((line) => line.includes(folder));
  return found
    .filter(({ symbol, how }) => how !== 'name' || !isPlaced || mayMeanIt(symbol.file))
    .map(({ symbol, how }) => ({ symbol, reach: 1, isGuess: how !== 'embed' }));
}

/** The tests beside the data, or else below the nearest folder that has any. */
function testsNear(snapshot: Snapshot, path: string): FileInfo[] {
  for (const folder of foldersAbove(path)) {
    const below = testFilesBelow(snapshot, folder);
    const beside = below.filter((file) => folderOf(file.path) === folder);
    if (below.length > 0) return beside.length > 0 ? beside : below;
  }
  return [];
}

export function isConfiguration(path: string): boolean {
  return !DATA_FOLDER.test(path) && familiesConfiguredBy(path).length > 0;
}

export function familiesConfiguredBy(path: string): string[] {
  return Object.entries(TEST_RULES).flatMap(([family, rules]) =>
    rules.configuration.test(baseNameOf(path)) ? family : [],
  );
}

export function startsOfFile(snapshot: Snapshot, path: string): SelectedTest[] {
  const startsAt = (symbols: readonly CodeSymbol[], isGuess: boolean): SelectedTest[] =>
    symbols.map((symbol) => ({ symbol, reach: 1, isGuess }));
  if (isConfiguration(path)) {
    const families = familiesConfiguredBy(path);
    const tests = testFilesBelow(snapshot, folderOf(path)).filter(({ family }) => families.includes(family));
    return startsAt(modulesOf(snapshot, tests), true);
  }
  const recorded = snapshot.files.get(path.replace(/__snapshots__\/([^/]+)\.snap$|([^/]+)\.snapshot$/, '$1$2'))?.info;
  if (recorded && holdsTests(snapshot, recorded)) return startsAt(modulesOf(snapshot, [recorded]), false);
  const isTestData = DATA_FOLDER.test(path) || TEST_FOLDER.test(path);
  if (!isTestData && PROSE.test(path)) return [];
  const readers = readersOf(snapshot, path);
  if (readers.length > 0 || !(isTestData || RESOURCE_FOLDER.test(path))) return readers;
  return startsAt(modulesOf(snapshot, testsNear(snapshot, path)), true);
}
