/** Tests in C and C++: those that a framework's macro declares, and programs of their own with a `main`. */
import { ownerOf, subtypesOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { TestRules } from './test-rules.js';

const HOOK = /^(?:SetUp|TearDown)(?:Test(?:Suite|Case))?$|^~/;

function isMain({ kind, name }: CodeSymbol): boolean {
  return kind === 'function' && name === 'main';
}

const holdsTests = remembered((snapshot, { path }: FileInfo): boolean =>
  snapshot.symbolsIn(path).some((symbol) => symbol.kind === 'test' || isMain(symbol)),
);

function testsWithFixture(snapshot: Snapshot, fixture: CodeSymbol): CodeSymbol[] {
  return [fixture, ...subtypesOf(snapshot, fixture).map(({ symbol }) => symbol)].flatMap((each) =>
    snapshot.edgesTo(each).flatMap(({ source }) => (source.kind === 'test' ? source : [])),
  );
}

export const c: TestRules = {
  holdsTests,
  isRunnable: (_, { kind }) => kind === 'test',
  runFor(snapshot, symbol) {
    if (!symbol.file.isTest) return [];
    if (isMain(symbol)) return snapshot.symbolsIn(symbol.file.path).slice(0, 1);
    const fixture = symbol.kind === 'constructor' || HOOK.test(symbol.name) ? ownerOf(snapshot, symbol) : undefined;
    return fixture ? testsWithFixture(snapshot, fixture) : [];
  },
  loadedWith: () => [],
  computedMember: /\bthis->\*/,
  configuration: /^(?:CMakeLists\.txt|CMakePresets\.json|.+\.cmake|Makefile)$/,
  importLine: /^#\s*include\b/,
  typesMakeValues: true,
  hasOnlyStaticImports: true,
};
