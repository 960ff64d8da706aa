import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import { childrenOfParts, mainOf, partsOf } from '../../../../graph/parts.js';
import type { Snapshot } from '../../../../graph/snapshot.js';
import { ROOT_NAMESPACE } from '../../../../languages/csharp/names.js';
import { folderOf } from '../../../../workspace/paths.js';
import { isTestMethod, lineageOf } from '../../rules/dotnet.js';
import { ancestorsOf, textOf } from '../../rules/files.js';
import { isRunnable, testFilesBelow } from '../../rules/index.js';
import { distinct, runsWhole } from '../lists.js';
import type { Runner } from '../runner.js';
import { lineIn, pathFrom } from '../shell.js';
import { projectOf, workingFolderOf } from './projects.js';

const NUNIT_TEST = /^(?:Test|TestCase|TestCaseSource|Theory)$/;
// A longer filter costs more to read than the project's other tests cost to run.
const MAX_CONDITIONS = 40;

/** Without a generic class's arity. A file can declare one name in several namespaces. */
function fullNamesOf(snapshot: Snapshot, type: CodeSymbol): string[] {
  const [outermost = '', ...inner] = [...ancestorsOf(snapshot, type).reverse(), type].map(({ name }) => name);
  return type.file.header.globalNames
    .map((name) => name.slice(ROOT_NAMESPACE.length).replace(/`\d+$/, ''))
    .filter((name) => name.endsWith(`.${outermost}`))
    .map((name) => [name.slice(1), ...inner].join('+'));
}

/** NUnit puts the arguments of a fixture and of a case into a test's name, and lets a case rename itself. */
function conditionsFor(snapshot: Snapshot, type: CodeSymbol, selected: readonly CodeSymbol[]): string[] {
  const declarations = lineageOf(snapshot, type).flatMap((each) => partsOf(snapshot, each));
  const text = declarations.map((each) => textOf(snapshot, each)).join('\n');
  const names = fullNamesOf(snapshot, type);
  if (/\bTestFixture(?:Source)?\s*[(<]/.test(text)) return names.map((name) => `FullyQualifiedName~${name}`);
  const all = lineageOf(snapshot, type).flatMap((each) => childrenOfParts(snapshot, each).filter(isTestMethod));
  const isRenamed = /\bTestName\s*=|\bTestCaseSource\b/.test(text);
  if (isRenamed || !selected.every(isTestMethod) || runsWhole(selected.length, all.length))
    return names.map((name) => `FullyQualifiedName~${name}.`);
  const isXunit = all.some(({ decorators }) => decorators.includes('Fact'));
  return selected.flatMap(({ name: method, decorators, signature }) => {
    const hasArguments = !isXunit && decorators.some((each) => NUNIT_TEST.test(each)) && !signature.endsWith('()');
    return names.map((name) => `FullyQualifiedName${hasArguments ? '~' : '='}${name}.${method}`);
  });
}

function filterFor(snapshot: Snapshot, tests: readonly CodeSymbol[]): string[] {
  const targets = tests.flatMap((test) =>
    test.kind === 'module'
      ? snapshot.symbolsIn(test.file.path).filter((each) => each.kind === 'class' && isRunnable(snapshot, each))
      : [test, ...snapshot.childrenOf(test).filter((each) => each.kind === 'class' && isRunnable(snapshot, each))],
  );
  const byClass = groupedBy(distinct(targets), (test) =>
    mainOf(snapshot, test.kind === 'class' ? test : (snapshot.parentOf(test) ?? test)),
  );
  const exact = distinct([...byClass].flatMap(([type, own]) => conditionsFor(snapshot, type, own)));
  const conditions =
    exact.length > MAX_CONDITIONS
      ? distinct([...byClass.keys()].flatMap((type) => conditionsFor(snapshot, type, [type])))
      : exact;
  return conditions.length === 0 || conditions.length > MAX_CONDITIONS ? [] : ['--filter', conditions.join('|')];
}

export const dotnetTest: Runner = (checkout, file) => {
  const project = projectOf(checkout, file.path);
  if (project === undefined) return undefined;
  const { snapshot } = checkout;
  const [folder, from] = [folderOf(project), workingFolderOf(checkout, project)];
  // There each framework has filters of its own.
  const usesPlatform = /"runner"\s*:\s*"Microsoft\.Testing\.Platform"/i.test(checkout.text(from, 'global.json'));
  const lineWith = (args: readonly string[]): string =>
    lineIn(from, ['dotnet', 'test', ...(usesPlatform ? ['--project'] : []), pathFrom(from, project), ...args]);
  return {
    key: `dotnet ${project}`,
    folder,
    commandsFor(tests) {
      const whole = new Set(tests.flatMap((test) => (test.kind === 'module' ? test.file.path : [])));
      const isAll = usesPlatform || testFilesBelow(snapshot, folder).every(({ path }) => whole.has(path));
      return [{ line: lineWith(isAll ? [] : filterFor(snapshot, tests)), tests }];
    },
    linesForFolders: () => [lineWith([])],
  };
};
