/** What xUnit, NUnit and MSTest collect, and the set-up that they run. */
import { Trait } from '../../../facts/symbol.js';
import { declaredSupertypes, subtypesOf } from '../../../graph/hierarchy.js';
import type { CodeSymbol, FileInfo } from '../../../graph/model.js';
import { childrenOfParts, mainOf, partsOf } from '../../../graph/parts.js';
import { remembered } from '../../../graph/remembered.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import { isTestAttribute } from '../../../languages/csharp/names.js';
import { folderOf } from '../../../workspace/paths.js';
import { filesBelow, modulesOf } from './files.js';
import type { TestRules } from './test-rules.js';

const HOOK = /^(?:(?:OneTime|Unity)?(?:SetUp|TearDown)|(?:Test|Class)(?:Initialize|Cleanup))$/;
const ASSEMBLY_HOOK = /^(?:Assembly(?:Initialize|Cleanup)|ModuleInitializer|SetUpFixture)$/;
/** What xUnit calls on a test class and on its fixtures, beside the constructor. */
const LIFETIME = /^(?:Dispose|DisposeAsync|InitializeAsync)$/;

export function lineageOf(snapshot: Snapshot, type: CodeSymbol): CodeSymbol[] {
  const main = mainOf(snapshot, type);
  return [main, ...declaredSupertypes(snapshot, main).map(({ symbol }) => symbol)];
}

export function isTestMethod({ kind, decorators }: CodeSymbol): boolean {
  return kind === 'method' && decorators.some(isTestAttribute);
}

const isTestClass = remembered(
  (snapshot, type: CodeSymbol): boolean =>
    type.kind === 'class' &&
    !partsOf(snapshot, mainOf(snapshot, type)).some(({ traits }) => traits & Trait.Abstract) &&
    lineageOf(snapshot, type).some((each) => childrenOfParts(snapshot, each).some(isTestMethod)),
);

function isRunnable(snapshot: Snapshot, symbol: CodeSymbol): boolean {
  const type = isTestMethod(symbol) ? snapshot.parentOf(symbol) : symbol;
  return type !== undefined && isTestClass(snapshot, type);
}

function withHeirs(snapshot: Snapshot, type: CodeSymbol): CodeSymbol[] {
  const main = mainOf(snapshot, type);
  return [main, ...subtypesOf(snapshot, main).map(({ symbol }) => symbol)].flatMap((each) => partsOf(snapshot, each));
}

/** The classes that take a fixture, themselves or through the collection that they name. */
function usersOfFixture(snapshot: Snapshot, fixture: CodeSymbol): CodeSymbol[] {
  return snapshot.edgesTo(mainOf(snapshot, fixture)).flatMap(({ source }) => {
    const user = source.kind === 'constructor' ? snapshot.parentOf(source) : source;
    return user?.kind === 'class' && user.isTest ? withHeirs(snapshot, user) : [];
  });
}

function runFor(snapshot: Snapshot, symbol: CodeSymbol): readonly CodeSymbol[] {
  const type = symbol.isTest ? snapshot.parentOf(symbol) : undefined;
  if (type?.kind !== 'class') return [];
  if (isTestMethod(symbol)) {
    const own = partsOf(snapshot, mainOf(snapshot, type));
    return withHeirs(snapshot, type).filter((each) => !own.includes(each));
  }
  if ([...symbol.decorators, ...type.decorators].some((each) => ASSEMBLY_HOOK.test(each))) {
    // Such a class mostly lies at the top of its project, or of the namespace that it is for.
    return modulesOf(
      snapshot,
      filesBelow(snapshot, folderOf(symbol.file.path)).filter(({ isTest }) => isTest),
    );
  }
  if (symbol.decorators.some((each) => HOOK.test(each))) return withHeirs(snapshot, type);
  if (symbol.kind !== 'constructor' && !LIFETIME.test(symbol.name)) return [];
  const classes = withHeirs(snapshot, type);
  return classes.flatMap((each) => (isTestClass(snapshot, each) ? each : usersOfFixture(snapshot, each)));
}

export const dotnet: TestRules = {
  holdsTests: remembered(
    (snapshot, { path, isTest }: FileInfo): boolean =>
      isTest && snapshot.symbolsIn(path).some((each) => isRunnable(snapshot, each)),
  ),
  isRunnable,
  runFor,
  loadedWith: () => [],
  computedMember: /\bGetType\(\)\s*\.Get(?:Method|Property|Field)/,
  configuration:
    /\.(?:csproj|slnx?|runsettings)$|^(?:Directory\.\w+\.(?:props|targets)|global\.json|xunit\.runner\.json)$/,
  importLine: /^(?:global\s+)?using\s+(?:static\s+)?[\w.]+(?:\s*=\s*[\w.<>, ]+)?;$/,
  // A container makes whatever a constructor's parameter names.
  typesMakeValues: true,
  hasOnlyStaticImports: false,
};
