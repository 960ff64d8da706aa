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

function exactly(tests: readonly CodeSymbol[]): string {
  return `^${anyOf(tests.map(({ name }) => name))}$`;
}

/** The values of `-run` for some tests of a package, or undefined for all of it. A suite's method is a subtest. */
function patternsOf(snapshot: Snapshot, folder: string, tests: readonly CodeSymbol[]): string[] | undefined {
  const functionsIn = (symbols: readonly CodeSymbol[]): CodeSymbol[] =>
    distinct(symbols.flatMap((symbol) => casesOf(snapshot, symbol))).filter(({ kind }) => kind === 'function');
  const files = testFilesBelow(snapshot, folder).filter(
    ({ path }) => folderOf(path) === folder && path.endsWith('.go'),
  );
  const functions = functionsIn(tests);
  if (runsWhole(functions.length, functionsIn(modulesOf(snapshot, files)).length)) return undefined;
  const subtests = tests
    .flatMap((test) => casesOf(snapshot, test))
    .filter(({ kind }) => kind === 'method')
    .flatMap((method) => testsRunningSuite(snapshot, method).map((suite) => ({ suite, method })))
    .filter(({ suite }) => !functions.includes(suite));
  const inSuites = [...groupedBy(subtests, ({ suite }) => suite)].map(
    ([suite, own]) => `${exactly([suite])}/${exactly(own.map(({ method }) => method))}`,
  );
  return [...(functions.length > 0 ? [exactly(functions)] : []), ...inSuites];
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
      const packages = [...groupedBy(tests, (test) => folderOf(test.file.path))].map(([place, own]) => ({
        argument: packageArgument(folder, place),
        patterns: patternsOf(snapshot, place, own),
        own,
      }));
      const named = packages.flatMap(({ argument, patterns = [], own }) =>
        patterns.map((pattern): Command => ({ line: lineWith([argument, '-run', pattern]), tests: own })),
      );
      const whole = packages.filter(({ patterns }) => !patterns);
      if (whole.length === 0) return named;
      return [
        { line: lineWith(whole.map(({ argument }) => argument)), tests: whole.flatMap(({ own }) => own) },
        ...named,
      ];
    },
    linesForFolders: (folders) => [lineWith(folders.map((each) => `${packageArgument(folder, each)}/...`))],
  };
};
