/** What pytest and unittest collect, and the set-up that they run. */
import { declaredSupertypes, subtypesOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { filesBelow, modulesOf } from './files.js';
import { isConftest, isFixture, usersOfFixture } from './pytest-fixtures.js';
import type { TestRules } from './test-rules.js';

const TEST_FILE = /^(?:test.*|.*_tests?)\.py$/;
const COLLECTING_HOOK = 'pytest_pycollect_makeitem';
const CLASS_HOOK = /^(?:(?:async)?(?:[sS]etUp|[tT]earDown)\w*|(?:setup|teardown)(?:_method|_class)?|run|runTest)$/;
const MODULE_HOOK =
  /^(?:(?:setUp|tearDown)Module|(?:setup|teardown)_(?:module|function)|load_tests|pytest_\w+|pytestmark)$/;

/** Whether unittest can run the class. */
export const isTestCase = remembered((snapshot, type: CodeSymbol): boolean =>
  [type, ...declaredSupertypes(snapshot, type).map(({ symbol }) => symbol)].some(({ signature }) =>
    /\(.*TestCase\b/.test(signature),
  ),
);

/** A plugin's hook names the base of the classes that it makes tests of, usually one for each case in a data file. */
export const isCollectedByPlugin = remembered((snapshot, type: CodeSymbol): boolean => {
  const hooks = snapshot.symbolsNamed(COLLECTING_HOOK);
  if (hooks.length === 0 || type.kind !== 'class') return false;
  const named = hooks.flatMap((hook) => snapshot.edgesFrom(hook).map(({ target }) => target));
  return declaredSupertypes(snapshot, type).some(({ symbol }) => named.includes(symbol));
});

function isTestClass(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  const parent = snapshot.parentOf(symbol);
  if (symbol.kind !== 'class' || !parent) return false;
  if (parent.kind === 'module') return symbol.name.startsWith('Test') || isTestCase(snapshot, symbol);
  return symbol.name.startsWith('Test') && isTestClass(snapshot, parent);
}

function isTestFunction(symbol: CodeSymbol): boolean {
  return (
    (symbol.kind === 'function' || symbol.kind === 'method') && symbol.name.startsWith('test') && !isFixture(symbol)
  );
}

function hasTests(snapshot: Snapshot, type: CodeSymbol): boolean {
  return [type, ...declaredSupertypes(snapshot, type).map(({ symbol }) => symbol)].some((each) =>
    snapshot.childrenOf(each).some((child) => isTestFunction(child) || isTestClass(snapshot, child)),
  );
}

function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  if (isCollectedByPlugin(snapshot, symbol)) return true;
  if (symbol.kind === 'class') return isTestClass(snapshot, symbol) && hasTests(snapshot, symbol);
  const parent = isTestFunction(symbol) ? snapshot.parentOf(symbol) : undefined;
  return parent !== undefined && (parent.kind === 'module' || isTestClass(snapshot, parent));
}

const holdsTests = remembered(
  (snapshot, { path, isTest }: FileInfo): boolean =>
    isTest && TEST_FILE.test(baseNameOf(path)) && snapshot.symbolsIn(path).some((each) => isRunnable(snapshot, each)),
);

export const python: TestRules = {
  holdsTests,
  isRunnable,
  runFor(snapshot, symbol) {
    if (isFixture(symbol)) return usersOfFixture(snapshot, symbol, (file) => holdsTests(snapshot, file));
    const parent = snapshot.parentOf(symbol);
    if (!parent) return [];
    if (parent.kind === 'module')
      return symbol.isTest && MODULE_HOOK.test(symbol.name) ? modulesOf(snapshot, [symbol.file]) : [];
    if (symbol.kind === 'method' && isCollectedByPlugin(snapshot, parent)) return [parent];
    if (parent.kind !== 'class' || (!symbol.isTest && !isTestCase(snapshot, parent))) return [];
    if (CLASS_HOOK.test(symbol.name) || symbol.name === 'pytestmark') return [parent];
    // An inherited test runs again in each subclass.
    return isTestFunction(symbol) ? subtypesOf(snapshot, parent).map((heir) => heir.symbol) : [];
  },
  loadedWith(snapshot, file) {
    const isPackage = baseNameOf(file.path) === '__init__.py';
    if (!isPackage && !isConftest(file)) return [];
    return filesBelow(snapshot, folderOf(file.path)).filter(
      (other) => other.family === file.family && (isPackage || holdsTests(snapshot, other)),
    );
  },
  computedMember: /\bgetattr\(\s*(?:self|cls)\b/,
  configuration:
    /^(?:pyproject\.toml|\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|requirements.*\.txt|(?:uv|poetry|pdm|Pipfile)\.lock)$/,
  importLine: /^(?:from\s+\S+\s+)?import\s/,
  typesMakeValues: false,
  hasOnlyStaticImports: false,
};
