import { groupedBy } from '../../../../facts/grouping.js';
import { foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { distinct } from '../lists.js';
import type { Check } from '../runner.js';
import { pathFrom } from '../shell.js';
import { projectFolderOf, pythonLine } from './projects.js';

const MAX_LISTED_FILES = 20;

function hasRuff(checkout: Checkout, folder: string): boolean {
  return foldersAbove(`${folder}/`).some(
    (above) =>
      checkout.has(above, 'ruff.toml', '.ruff.toml') || /^\[tool\.ruff\b/m.test(checkout.text(above, 'pyproject.toml')),
  );
}

/** Mypy reads only the configuration of the folder that it starts in. */
function mypySettingsOf(checkout: Checkout, folder: string): string | undefined {
  return ['mypy.ini', '.mypy.ini', 'pyproject.toml', 'setup.cfg']
    .map((name) => /^\[(?:tool\.)?mypy\][^]*?(?=^\[|$(?![^]))/m.exec(checkout.text(folder, name))?.[0])
    .find((settings) => settings !== undefined);
}

export function pythonChecks(checkout: Checkout, paths: readonly string[], isBrief: boolean): Check[] {
  const sources = paths.filter((path) => checkout.snapshot.files.get(path));
  return [...groupedBy(sources, (path) => projectFolderOf(checkout, path))].flatMap(([folder, own]) => {
    const files = own.map((path) => pathFrom(folder, path));
    const outermost = (path: string): string =>
      foldersAbove(path).findLast((above) => above.length > folder.length) ?? path;
    const isLong = isBrief || files.length > MAX_LISTED_FILES;
    const places = isLong ? distinct(own.map(outermost)).map((each) => pathFrom(folder, each)) : files;
    const check = (kind: Check['kind'], ...args: string[]): Check => ({
      kind,
      line: pythonLine(checkout, folder, ['-m', ...args]),
    });
    const mypy = mypySettingsOf(checkout, folder);
    const namesItsFiles = /^(?:files|packages|modules)\s*=/m.test(mypy ?? '');
    return [
      isLong ? check('build', 'compileall', '-q', ...places) : check('build', 'py_compile', ...files),
      ...(hasRuff(checkout, folder) ? [check('lint', 'ruff', 'check', '--force-exclude', ...places)] : []),
      ...(mypy === undefined ? [] : [check('lint', 'mypy', ...(namesItsFiles ? [] : places))]),
    ];
  });
}
