import type { CodeSymbol, FileInfo } from '../../../../graph/model.js';
import { foldersAbove } from '../../../../workspace/paths.js';
import { isCollectedByPlugin, isTestCase } from '../../rules/python.js';
import { distinct } from '../lists.js';
import type { Runner } from '../runner.js';
import { pathFrom } from '../shell.js';
import { hasOnlyTestCases, isPytestConfigured, projectFolderOf, pythonLine, sourceRootsOf } from './projects.js';

const SETTINGS = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'pytest.ini'];

/** Pytest reads these as the start of a test's name or parameters, so such a path is reached through its folder. */
function nameablePath(path: string): string {
  return [path, ...foldersAbove(path)].find((each) => !/\[|::/.test(each)) ?? '';
}

export const pytest: Runner = (checkout, file) => {
  if (!isPytestConfigured(checkout, file.path) && hasOnlyTestCases(checkout, file)) return undefined;
  const folder = projectFolderOf(checkout, file.path);
  const isSet = (setting: RegExp): boolean => SETTINGS.some((name) => setting.test(checkout.text(folder, name)));
  // A part of the suite misses any threshold of coverage.
  const measures = isSet(/^addopts\s*=.*(?:\n\s.*)*--cov\b/m);
  // Pytest runs nothing when it is given one name that it does not collect, and a project can choose which it does.
  const choosesNames = isSet(/^python_(?:functions|classes)\s*=(?!.*["'\s](?:test_?|Test)\*?(?:["'\s]|$))/m);
  const isSurelyCollected = (test: CodeSymbol): boolean => {
    const { snapshot } = checkout;
    const holder = test.kind === 'class' ? test : snapshot.parentOf(test);
    return (
      !choosesNames || (holder?.kind === 'class' && isTestCase(snapshot, holder)) || isCollectedByPlugin(snapshot, test)
    );
  };
  const lineWith = (args: readonly string[]): string =>
    pythonLine(
      checkout,
      folder,
      ['-m', 'pytest', ...(measures ? ['--no-cov'] : []), ...distinct(args)],
      sourceRootsOf(checkout, folder),
    );
  const idOf = (test: CodeSymbol, unsure: ReadonlySet<FileInfo>): string => {
    const {
      kind,
      file: { path },
      qualifiedName,
    } = test;
    const isWhole = kind === 'module' || nameablePath(path) !== path || unsure.has(test.file);
    return [pathFrom(folder, nameablePath(path)), ...(isWhole ? [] : qualifiedName.split('.'))].join('::');
  };
  return {
    key: `pytest ${folder}`,
    folder,
    commandsFor(tests) {
      const unsure = new Set(tests.flatMap((test) => (isSurelyCollected(test) ? [] : test.file)));
      return [{ line: lineWith(tests.map((test) => idOf(test, unsure))), tests }];
    },
    linesForFolders: (folders) => [
      lineWith(folders.includes(folder) ? [] : folders.map((each) => pathFrom(folder, nameablePath(each)))),
    ],
  };
};
