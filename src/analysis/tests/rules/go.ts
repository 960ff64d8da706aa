/** What `go test` runs: tests, fuzz tests, examples with an output, and the methods of testify's suites. */
import { ownerOf } from '../../../graph/hierarchy.js';
import { filesInFolder, packageFilesOf } from '../../../graph/imports.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { folderOf } from '../../../workspace/paths.js';
import { modulesOf, textOf } from './files.js';
import type { TestRules } from './test-rules.js';

const IGNORED_PATH = /(?:^|\/)(?:testdata\/|vendor\/|[_.])/;
const TEST_NAME = /^(?:Test|Fuzz)(?!\p{Ll})/u;
const SUITE_HOOK = /^(?:(?:Setup|TearDown)(?:Suite|Test|SubTest)|BeforeTest|AfterTest)$/;

function isTestFile({ path }: FileInfo): boolean {
  return path.endsWith('_test.go') && !IGNORED_PATH.test(path);
}

/** The tests that hand a suite to its runner, themselves or through a function that makes it. */
export function testsRunningSuite(snapshot: Snapshot, method: CodeSymbol): CodeSymbol[] {
  const found = new Set([ownerOf(snapshot, method) ?? method]);
  for (const symbol of found) {
    for (const { source } of snapshot.edgesTo(symbol))
      if (isTestFile(source.file) && (source.kind === 'function' || source.kind === 'struct')) found.add(source);
  }
  return [...found].filter(({ kind, name }) => kind === 'function' && name.startsWith('Test'));
}

function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  const { kind, name, container } = symbol;
  if (kind === 'method') return name.startsWith('Test') && testsRunningSuite(snapshot, symbol).length > 0;
  if (kind !== 'function' || container !== '') return false;
  if (name.startsWith('Example')) return /\/\/\s*(?:unordered )?output:/i.test(textOf(snapshot, symbol));
  return TEST_NAME.test(name) && name !== 'TestMain';
}

const holdsTests = remembered(
  (snapshot, file: FileInfo): boolean =>
    isTestFile(file) && snapshot.symbolsIn(file.path).some((symbol) => isRunnable(snapshot, symbol)),
);

/** The package's own tests and its external ones are compiled into one program. */
const testFilesIn = remembered((snapshot, folder: string) => filesInFolder(snapshot, folder).filter(isTestFile));

export const go: TestRules = {
  holdsTests,
  isRunnable,
  runFor(snapshot, symbol) {
    const { kind, name, file } = symbol;
    if (kind === 'method') return file.isTest && SUITE_HOOK.test(name) ? testsRunningSuite(snapshot, symbol) : [];
    if (kind !== 'function' || (name !== 'init' && name !== 'TestMain')) return [];
    return modulesOf(snapshot, file.isTest ? testFilesIn(snapshot, folderOf(file.path)) : [file]);
  },
  loadedWith: (snapshot, file) =>
    file.isTest ? [] : [...packageFilesOf(snapshot, file).slice(0, 1), ...testFilesIn(snapshot, folderOf(file.path))],
  computedMember: /\bMethodByName\(/,
  configuration: /^go\.(?:mod|sum|work)$/,
  importLine: /^(?:import\s*)?(?:[^\W_]\w*\s+)?"[^"]+"$|^import\s*\($/,
  typesMakeValues: true,
  hasOnlyStaticImports: true,
};
