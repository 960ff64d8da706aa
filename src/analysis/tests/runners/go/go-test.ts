import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import type { Snapshot } from '../../../../graph/snapshot.js';
import { folderOf } from '../../../../workspace/paths.js';
import { modulesOf } from '../../rules/files.js';
import { testsRunningSuite } from '../../rules/go.js';
import { casesOf, testFilesBelow } from '../../rules/index.js';
import { distinct, runsWhole } from '../lists.js';
import type { Command, Runner } from '../runner.js';
import { anyOf, lineIn } from '../shell.js';
import { buildOf, moduleFolderOf, packageArgument } from './builds.js';

// A few packages read best with a command each.
const MAX_OWN_COMMANDS = 3;

function exactly(tests: readonly CodeSymbol[]): string {
  return `^${anyOf(tests.map(({ name }) => name))}$`;
}

/** What to run in one package. */
interface Selected {
  readonly argument: string;
  readonly tests: readonly CodeSymbol[];
  /** The top-level tests that were selected, and those that were not. With none left out, all of the package runs. */
  readonly functions: readonly CodeSymbol[];
  readonly leftOut: readonly CodeSymbol[];
  /** Values of `-run` for the methods of suites, which are subtests. */
  readonly inSuites: readonly string[];
}

function selectedIn(snapshot: Snapshot, folder: string, tests: readonly CodeSymbol[]): Omit<Selected, 'argument'> {
  const casesIn = (symbols: readonly CodeSymbol[], kind: CodeSymbol['kind']): CodeSymbol[] =>
    distinct(symbols.flatMap((symbol) => casesOf(snapshot, symbol))).filter((each) => each.kind === kind);
  const files = testFilesBelow(snapshot, folder).filter(
    ({ path }) => folderOf(path) === folder && path.endsWith('.go'),
  );
  const [functions, all] = [casesIn(tests, 'function'), casesIn(modulesOf(snapshot, files), 'function')];
  if (runsWhole(functions.length, all.length)) return { tests, functions, leftOut: [], inSuites: [] };
  const chosen = new Set(functions);
  const leftOut = all.filter((each) => !chosen.has(each));
  const subtests = casesIn(tests, 'method')
    .flatMap((method) => testsRunningSuite(snapshot, method).map((suite) => ({ suite, method })))
    .filter(({ suite }) => leftOut.includes(suite));
  const inSuites = [...groupedBy(subtests, ({ suite }) => suite)].map(
    ([suite, own]) => `${exactly([suite])}/${exactly(own.map(({ method }) => method))}`,
  );
  return { tests, functions, leftOut, inSuites };
}

/** Packages of one command run side by side. One stays apart where another's names would select more of it. */
function sharingCommands(packages: readonly Selected[]): Selected[][] {
  const names = new Set(packages.flatMap(({ functions }) => functions.map(({ name }) => name)));
  const staysApart = ({ leftOut }: Selected): boolean =>
    packages.length <= MAX_OWN_COMMANDS || leftOut.some(({ name }) => names.has(name));
  return [...groupedBy(packages, (each) => (staysApart(each) ? each : undefined)).values()];
}

export const goTest: Runner = (checkout, file) => {
  const { snapshot, changed } = checkout;
  const folder = moduleFolderOf(checkout, file.path);
  // A test without tags runs the changed code only under the tags which that code asks for.
  const neighbours = changed.filter((path) => /(?<!_test)\.go$/.test(path) && folderOf(path) === folderOf(file.path));
  const build = [[file.path, ...neighbours], [file.path]]
    .map((paths) => buildOf(checkout, paths))
    .find((each) => each && !each.variables);
  if (!build) {
    const note = 'some Go tests that reach the change are built only for other systems, so no step runs them';
    return { key: 'go elsewhere', folder, commandsFor: () => [], linesForFolders: () => [], note };
  }
  const lineWith = (args: readonly string[]): string => lineIn(folder, ['go', 'test', ...build.flags, ...args]);
  return {
    key: `go ${folder} ${build.flags.join(' ')}`,
    folder,
    commandsFor(tests) {
      const packages = [...groupedBy(tests, (test) => folderOf(test.file.path))].map(([place, own]): Selected => ({
        argument: packageArgument(folder, place),
        ...selectedIn(snapshot, place, own),
      }));
      const commandOf = (group: readonly Selected[], pattern?: string): Command => ({
        line: lineWith([...group.map(({ argument }) => argument), ...(pattern ? ['-run', pattern] : [])]),
        tests: group.flatMap((each) => each.tests),
      });
      const whole = packages.filter(({ leftOut }) => leftOut.length === 0);
      const named = packages.filter(({ functions, leftOut }) => functions.length > 0 && leftOut.length > 0);
      return [
        ...(whole.length > 0 ? [commandOf(whole)] : []),
        ...sharingCommands(named).map((group) =>
          commandOf(group, exactly(group.flatMap(({ functions }) => functions))),
        ),
        ...packages.flatMap((each) => each.inSuites.map((pattern) => commandOf([each], pattern))),
      ];
    },
    linesForFolders: (folders) => [lineWith(folders.map((each) => `${packageArgument(folder, each)}/...`))],
  };
};
