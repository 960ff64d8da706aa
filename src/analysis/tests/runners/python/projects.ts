/** The folder that a Python project is run from, and the interpreter that has its dependencies. */
import { delimiter } from 'node:path';
import type { CodeSymbol, FileInfo } from '../../../../graph/model.js';
import { childOf, foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { casesOf } from '../../rules/index.js';
import { isTestCase } from '../../rules/python.js';
import { lineIn, pathFrom } from '../shell.js';

const MANIFESTS = ['pyproject.toml', 'setup.cfg', 'setup.py', 'pytest.ini', 'tox.ini', 'manage.py'];
const MANAGERS = [
  { name: 'uv', lock: 'uv.lock', table: /^\[tool\.uv[.\]]/m },
  { name: 'poetry', lock: 'poetry.lock', table: /^\[tool\.poetry]/m },
  { name: 'pdm', lock: 'pdm.lock', table: /^\[tool\.pdm(?:\.dev-dependencies|\.scripts)?]/m },
  { name: 'pipenv', lock: 'Pipfile.lock', table: undefined },
];
const INTERPRETERS = ['.venv', 'venv', 'env'].flatMap((name) => [`${name}/bin/python`, `${name}/Scripts/python.exe`]);
// On Windows, `python3` is a link to the Store unless Python came from there.
const SYSTEM_PYTHON = process.platform === 'win32' ? 'python' : 'python3';

export function projectFolderOf(checkout: Checkout, path: string): string {
  return foldersAbove(path).find((folder) => checkout.has(folder, ...MANIFESTS)) ?? '';
}

/** Undefined for a project without an environment of its own. */
function environmentOf(checkout: Checkout, folder: string): string[] | undefined {
  for (const above of foldersAbove(`${folder}/`)) {
    const locked = MANAGERS.find(({ lock }) => checkout.has(above, lock));
    if (locked) return [locked.name, 'run', 'python'];
    const interpreter = INTERPRETERS.find((name) => checkout.has(above, name));
    if (interpreter !== undefined) return [pathFrom(folder, childOf(above, interpreter))];
  }
  const declared = MANAGERS.find(({ table }) => table?.test(checkout.text(folder, 'pyproject.toml')));
  return declared && [declared.name, 'run', 'python'];
}

/** `importRoots` are further folders that the program must find modules in. */
export function pythonLine(
  checkout: Checkout,
  folder: string,
  args: readonly string[],
  importRoots: readonly string[] = [],
): string {
  const roots = importRoots.map((root) => pathFrom(folder, root));
  const words = [...(environmentOf(checkout, folder) ?? [SYSTEM_PYTHON]), ...args];
  return lineIn(folder, words, roots.length > 0 ? { PYTHONPATH: roots.join(delimiter) } : {});
}

/** Without an environment, nothing says that the package in `src` is installed, or that it is this copy. */
export function sourceRootsOf(checkout: Checkout, folder: string): string[] {
  const isSourceLayout = checkout.has(folder, 'src') && !checkout.has(folder, 'src/__init__.py');
  return isSourceLayout && !environmentOf(checkout, folder) ? [childOf(folder, 'src')] : [];
}

export function isPytestConfigured(checkout: Checkout, path: string): boolean {
  return foldersAbove(path).some(
    (folder) =>
      checkout.has(folder, 'pytest.ini', '.pytest.ini', 'pytest.toml', 'conftest.py') ||
      ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'].some((name) =>
        /\bpytest\b/.test(checkout.text(folder, name)),
      ),
  );
}

/** Whether unittest would find every test of the file. */
export function hasOnlyTestCases({ snapshot }: Checkout, file: FileInfo): boolean {
  const holderOf = (test: CodeSymbol): CodeSymbol => (test.kind === 'class' ? test : (snapshot.parentOf(test) ?? test));
  const cases = snapshot
    .symbolsIn(file.path)
    .slice(0, 1)
    .flatMap((module) => casesOf(snapshot, module));
  // A class named like a test may be only a mixin of the others.
  const holders = cases.map(holderOf);
  const isMixin = (type: CodeSymbol): boolean => snapshot.edgesTo(type).some(({ kind }) => kind === 'extends');
  return holders.every((holder) => holder.kind === 'class' && (isTestCase(snapshot, holder) || isMixin(holder)));
}

/** The dotted name of a module or a folder, from the folder that is on the path. */
export function labelOf(root: string, path: string): string {
  return path
    .slice(root === '' ? 0 : root.length + 1)
    .replace(/\.py$/, '')
    .replaceAll('/', '.');
}

/** As unittest and Django take them. A mixin's tests are left to the classes that inherit them. */
export function labelsOf({ snapshot }: Checkout, root: string, tests: readonly CodeSymbol[]): string[] {
  const labels = tests.flatMap((test) => {
    const module = labelOf(root, test.file.path);
    if (test.kind === 'module') return module;
    const holder = test.kind === 'class' ? test : snapshot.parentOf(test);
    return holder && isTestCase(snapshot, holder) ? `${module}.${test.qualifiedName}` : [];
  });
  return labels.some((label) => label.startsWith('-')) ? ['--', ...labels] : labels;
}
