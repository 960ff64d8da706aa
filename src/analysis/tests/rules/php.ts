/** What PHPUnit and Pest collect, and the set-up that they run. */
import { declaredSupertypes, subtypesOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { filesBelow } from './files.js';
import type { TestRules } from './test-rules.js';

const HOOK = /^(?:setUp|tearDown)\w*$|^assert(?:Pre|Post)Conditions$|^onNotSuccessfulTest$/;

function commentOf(snapshot: Snapshot, { file, docLine, startLine }: CodeSymbol): string {
  return snapshot
    .linesOf(file.path)
    .slice(docLine - 1, startLine)
    .join('\n');
}

function isTestMethod(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  const { kind, name, visibility, decorators } = symbol;
  if (kind !== 'method' || visibility !== 'public' || !symbol.isTest) return false;
  return name.startsWith('test') || decorators.includes('#[Test]') || /@test\b/.test(commentOf(snapshot, symbol));
}

function isHook(snapshot: Snapshot, method: CodeSymbol): boolean {
  return (
    HOOK.test(method.name) ||
    method.decorators.some((name) => /^#\[(?:Before|After)/.test(name)) ||
    /@(?:before|after)/.test(commentOf(snapshot, method))
  );
}

const isTestClass = remembered(
  (snapshot, type: CodeSymbol): boolean =>
    type.kind === 'class' &&
    /^(?!abstract|trait).*\sextends\s/.test(type.signature) &&
    baseNameOf(type.file.path).startsWith(type.name) &&
    [type, ...declaredSupertypes(snapshot, type).map(({ symbol }) => symbol)].some((each) =>
      snapshot.childrenOf(each).some((child) => isTestMethod(snapshot, child)),
    ),
);

function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  if (symbol.kind === 'test' || isTestClass(snapshot, symbol)) return true;
  const parent = snapshot.parentOf(symbol);
  return parent !== undefined && isTestMethod(snapshot, symbol) && isTestClass(snapshot, parent);
}

const holdsTests = remembered(
  (snapshot, { path, isTest }: FileInfo): boolean =>
    isTest && !/\/fixtures?\//i.test(path) && snapshot.symbolsIn(path).some((each) => isRunnable(snapshot, each)),
);

export const php: TestRules = {
  holdsTests,
  isRunnable,
  runFor(snapshot, symbol) {
    const parent = symbol.kind === 'method' && symbol.isTest ? snapshot.parentOf(symbol) : undefined;
    if (!parent) return [];
    if (isHook(snapshot, symbol)) return [parent];
    // An inherited test runs again in each subclass.
    return isTestMethod(snapshot, symbol) ? subtypesOf(snapshot, parent).map((heir) => heir.symbol) : [];
  },
  loadedWith: (snapshot, { path, isTest, family }) =>
    isTest && /^(?:bootstrap|Pest)\.php$/.test(baseNameOf(path))
      ? filesBelow(snapshot, folderOf(path)).filter((other) => other.family === family && holdsTests(snapshot, other))
      : [],
  computedMember: /(?:\$this->|(?:self|static)::)(?:\{|\$\w+\()|\[\$this, *\$/,
  configuration: /^(?:composer\.(?:json|lock)|phpunit(?:\.dist)?\.xml(?:\.dist)?)$/,
  importLine: /^use\s/,
  typesMakeValues: false,
  hasOnlyStaticImports: false,
};
