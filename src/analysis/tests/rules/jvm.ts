/** What JUnit 3, 4 and 5 and TestNG collect from Java and Kotlin, and the set-up that they run. */
import { Trait } from '../../../facts/symbol.js';
import { declaredSupertypes, subtypesOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { ancestorsOf } from './files.js';
import type { TestRules } from './test-rules.js';

const TEST = /^(?:Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property|ArchTest)$/;
const HOOK =
  /^(?:(?:Before|After)(?:Each|All|Class|Method|Test|Suite|Groups)?|(?:Class)?Rule|Parameters|DataPoints?|Factory|DynamicPropertySource)$/;
const JUNIT_3_HOOK = /^(?:setUp|tearDown|runTest|runBare|suite)$/;
/** The heads of classes whose tests are no methods: Kotest's and Spek's. */
const SPECIFICATION =
  /[:,]\s*(?:(?:Fun|String|Should|Describe|Behavior|Word|Free|Feature|Expect|Annotation)Spec|Spek)\b/;

function annotationsOf({ decorators }: CodeSymbol): string[] {
  return decorators.map((decorator) => /^@?(?:\w+[.:])*(\w*)/.exec(decorator)?.[1] ?? '');
}

/** A project's own annotation counts as those that it carries. */
function isMarked(snapshot: Snapshot, symbol: CodeSymbol, mark: RegExp): boolean {
  return annotationsOf(symbol).some(
    (name) => mark.test(name) || annotationsCarriedBy(snapshot, name).some((carried) => mark.test(carried)),
  );
}

const annotationsCarriedBy = remembered((snapshot, name: string): readonly string[] =>
  snapshot
    .symbolsNamed(name)
    .flatMap((each) => (/@interface|\bannotation class/.test(each.signature) ? annotationsOf(each) : [])),
);

export const lineageOf = remembered((snapshot, type: CodeSymbol): readonly CodeSymbol[] => [
  type,
  ...declaredSupertypes(snapshot, type).map(({ symbol }) => symbol),
]);

function isJUnit3(snapshot: Snapshot, type: CodeSymbol): boolean {
  return lineageOf(snapshot, type).some(({ signature }) => /(?:\bextends|:)\s*[\w.]*TestCase\b/.test(signature));
}

function isTestMethod(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  const type = symbol.kind === 'method' ? snapshot.parentOf(symbol) : undefined;
  if (!type) return false;
  if (isMarked(snapshot, symbol, TEST)) return true;
  if (symbol.visibility !== 'public' || symbol.traits & Trait.Static) return false;
  if (symbol.name.startsWith('test') && isJUnit3(snapshot, type)) return true;
  // TestNG's `@Test` on a class stands for one on each public method.
  const isSupport = annotationsOf(symbol).some((name) => HOOK.test(name) || name === 'DataProvider');
  return !isSupport && lineageOf(snapshot, type).some((each) => annotationsOf(each).includes('Test'));
}

const isTestClass = remembered((snapshot, type: CodeSymbol): boolean => {
  if (type.kind !== 'class' || type.visibility === 'local' || type.traits & Trait.Abstract) return false;
  return lineageOf(snapshot, type).some(
    (each) =>
      SPECIFICATION.test(each.signature) ||
      annotationsOf(each).some((name) => name === 'RunWith' || name === 'Suite') ||
      snapshot.childrenOf(each).some((child) => isTestMethod(snapshot, child)) ||
      // A nested class often extends the one around it, so only a type's own are asked.
      snapshot
        .childrenOf(each)
        .some((child) => (each === type ? isTestClass(snapshot, child) : annotationsOf(child).includes('Nested'))),
  );
});

/** JUnit 5 runs a `@Nested` class of an abstract one only as a part of its subclasses. */
function isInherited(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  const parent = snapshot.parentOf(symbol);
  return parent !== undefined && annotationsOf(symbol).includes('Nested') && !isRunnable(snapshot, parent);
}

function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  if (symbol.kind === 'class') return isTestClass(snapshot, symbol) && !isInherited(snapshot, symbol);
  const parent = isTestMethod(snapshot, symbol) ? snapshot.parentOf(symbol) : undefined;
  return parent !== undefined && isRunnable(snapshot, parent);
}

/** The tests whose annotations name a method as the source of their arguments. */
function testsFedBy(snapshot: Snapshot, source: CodeSymbol, type: CodeSymbol): CodeSymbol[] {
  const alias = /DataProvider\(.*\bname\s*=\s*"([^"]*)"/.exec(source.decorators.join('\n'))?.[1];
  const isNamedBy = (test: CodeSymbol): boolean =>
    test.decorators.some((decorator) =>
      decorator.endsWith('MethodSource')
        ? test.name === source.name
        : /MethodSource|dataProvider/.test(decorator) && decorator.includes(`"${alias ?? source.name}"`),
    );
  return [type, ...subtypesOf(snapshot, type).map(({ symbol }) => symbol)]
    .flatMap((each) => snapshot.childrenOf(each))
    .filter((test) => test !== source && isNamedBy(test));
}

/** The subclasses that run a constructor without a call of `super`, and their own constructors. */
function builtOn(snapshot: Snapshot, symbol: CodeSymbol): CodeSymbol[] {
  const type = symbol.kind === 'constructor' && symbol.signature.includes('()') ? snapshot.parentOf(symbol) : undefined;
  return (type ? subtypesOf(snapshot, type) : []).flatMap(({ symbol: heir }) => {
    const constructors = snapshot.childrenOf(heir).filter(({ kind }) => kind === 'constructor');
    return constructors.length > 0 ? constructors : heir;
  });
}

function runFor(snapshot: Snapshot, symbol: CodeSymbol): readonly CodeSymbol[] {
  if (!symbol.isTest) return builtOn(snapshot, symbol);
  const type = ancestorsOf(snapshot, symbol).find(({ signature }) => !/\bcompanion object\b/.test(signature));
  if (!type) return [];
  const heirs = (): CodeSymbol[] => subtypesOf(snapshot, type).map((heir) => heir.symbol);
  if (isTestMethod(snapshot, symbol)) return isInherited(snapshot, type) ? [type] : heirs();
  if (annotationsOf(symbol).includes('Nested')) return heirs();
  const isHook =
    isMarked(snapshot, symbol, HOOK) ||
    (symbol.kind === 'constructor' && isTestClass(snapshot, type)) ||
    (JUNIT_3_HOOK.test(symbol.name) && isJUnit3(snapshot, type));
  if (isHook) return [type, ...heirs()];
  return symbol.kind === 'method' ? testsFedBy(snapshot, symbol, type) : builtOn(snapshot, symbol);
}

export const jvm: TestRules = {
  holdsTests: remembered(
    (snapshot, { path, isTest }: FileInfo): boolean =>
      isTest &&
      !/(?:^|\/)src\/\w+\/resources\//.test(path) &&
      snapshot.symbolsIn(path).some((each) => isRunnable(snapshot, each)),
  ),
  isRunnable,
  runFor,
  loadedWith: () => [],
  computedMember: /\bgetClass\(\)\s*\.get(?:Declared)?Method/,
  configuration: /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties|testng\.xml)$/,
  importLine: /^import\s/,
  // A container injects whatever a field's type names, and a test hands it `Service.class`.
  typesMakeValues: true,
  hasOnlyStaticImports: false,
};
