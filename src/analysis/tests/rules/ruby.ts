/** What RSpec, minitest and Test::Unit collect, and the set-up that they run. */
import { declaredSupertypes, subtypesOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { baseNameOf } from '../../../workspace/paths.js';
import { ancestorsOf, filesBelow, symbolAround } from './files.js';
import type { TestRules } from './test-rules.js';

const TEST_FILE = /^(?:test|spec)_(?!helpers?\.).*\.rb$|_(?:test|spec)\.rb$/;
const HOOK = /^(?:(?:before_|after_)?(?:setup|teardown)|run)$/;
const USES_SHARED = /^(?:it_behaves_like|it_should_behave_like|include_examples|include_context)$/;
/** The helpers that every spec loads, and the folder that they serve. */
const SPEC_SUPPORT = /^(.*?\bspec)\/(?:(?:spec|rails)_helper\.rb$|support\/|factories\/)/;

function isShared({ kind, signature }: CodeSymbol): boolean {
  return kind === 'test' && signature.startsWith('shared_');
}

function isTestMethod({ kind, name, visibility }: CodeSymbol): boolean {
  return kind === 'method' && name.startsWith('test_') && visibility === 'public';
}

const isTestClass = remembered(
  (snapshot, type: CodeSymbol): boolean =>
    type.kind === 'class' &&
    type.signature.includes(' < ') &&
    [type, ...declaredSupertypes(snapshot, type).map(({ symbol }) => symbol)].some((each) =>
      snapshot.childrenOf(each).some((child) => child.kind === 'test' || isTestMethod(child)),
    ),
);

function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  if (symbol.kind === 'test') return ![symbol, ...ancestorsOf(snapshot, symbol)].some(isShared);
  const type = isTestMethod(symbol) ? snapshot.parentOf(symbol) : symbol;
  return type !== undefined && isTestClass(snapshot, type);
}

const holdsTests = remembered(
  (snapshot, { path, isTest }: FileInfo): boolean =>
    isTest && TEST_FILE.test(baseNameOf(path)) && snapshot.symbolsIn(path).some((each) => isRunnable(snapshot, each)),
);

function testFilesIn(snapshot: Snapshot, folder: string, family: string): FileInfo[] {
  return filesBelow(snapshot, folder).filter((file) => file.family === family && holdsTests(snapshot, file));
}

/** The groups that take in shared examples by their title. */
function usersOfShared(snapshot: Snapshot, { name, file }: CodeSymbol): CodeSymbol[] {
  return testFilesIn(snapshot, '', file.family).flatMap(({ path }) =>
    [...snapshot.externalIn(path), ...snapshot.unresolvedIn(path)].flatMap((site) =>
      USES_SHARED.test(site.name) && snapshot.linesOf(path)[site.line - 1]?.includes(name)
        ? (symbolAround(snapshot, path, site.line) ?? [])
        : [],
    ),
  );
}

export const ruby: TestRules = {
  holdsTests,
  isRunnable,
  runFor(snapshot, symbol) {
    if (isShared(symbol)) return usersOfShared(snapshot, symbol);
    const parent = symbol.isTest ? snapshot.parentOf(symbol) : undefined;
    if (!parent || parent.kind === 'module') return [];
    if (symbol.kind === 'test') return isRunnable(snapshot, symbol) ? [] : [parent];
    // A `let` can replace one that an outer group's set-up uses.
    if (parent.kind === 'test' || HOOK.test(symbol.name)) return symbol.kind === 'method' ? [parent] : [];
    // An inherited test runs again in each subclass.
    return isTestMethod(symbol) ? subtypesOf(snapshot, parent).map((heir) => heir.symbol) : [];
  },
  loadedWith(snapshot, { path, family }) {
    const folder = SPEC_SUPPORT.exec(path)?.[1];
    return folder === undefined ? [] : testFilesIn(snapshot, folder, family);
  },
  computedMember: /(?<![\w.])(?:self\.)?(?:send|__send__|public_send)[( ](?!:\w+[,)\s])/,
  configuration: /^(?:Gemfile(?:\.lock)?|.*\.gemspec|\.rspec|\.ruby-version)$/,
  importLine: /^(?:require(?:_relative)?|autoload)\b/,
  typesMakeValues: false,
  hasOnlyStaticImports: false,
};
