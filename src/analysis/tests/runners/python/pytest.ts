import type { CodeSymbol } from '../../../../graph/model.js';
import { foldersAbove } from '../../rules/files.js';
import { distinct } from '../lists.js';
import type { Runner } from '../runner.js';
import { pathFrom } from '../shell.js';
import { hasOnlyTestCases, isPytestConfigured, projectFolderOf, pythonLine, sourceRootsOf } from './projects.js';

/** Pytest reads these as the start of a test's name or parameters, so such a path is reached through its folder. */
function nameablePath(path: string): string {
  return [path, ...foldersAbove(path)].find((each) => !/\[|::/.test(each)) ?? '';
}

export const pytest: Runner = (checkout, file) => {
  if (!isPytestConfigured(checkout, file.path) && hasOnlyTestCases(checkout, file)) return undefined;
  const folder = projectFolderOf(checkout, file.path);
  // A part of the suite misses any threshold of coverage.
  const measures = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'pytest.ini'].some((name) =>
    /^addopts\s*=.*(?:\n\s.*)*--cov\b/m.test(checkout.text(folder, name)),
  );
  const lineWith = (args: readonly string[]): string =>
    pythonLine(
      checkout,
      folder,
      ['-m', 'pytest', ...(measures ? ['--no-cov'] : []), ...distinct(args)],
      sourceRootsOf(checkout, folder),
    );
  const idOf = ({ kind, file: { path }, qualifiedName }: CodeSymbol): string => {
    const isWhole = kind === 'module' || nameablePath(path) !== path;
    return [pathFrom(folder, nameablePath(path)), ...(isWhole ? [] : qualifiedName.split('.'))].join('::');
  };
  return {
    key: `pytest ${folder}`,
    folder,
    commandsFor: (tests) => [{ line: lineWith(tests.map(idOf)), tests }],
    linesForFolders: (folders) => [
      lineWith(folders.includes(folder) ? [] : folders.map((each) => pathFrom(folder, nameablePath(each)))),
    ],
  };
};
