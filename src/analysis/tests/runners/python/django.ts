/** Django's runner, through a project's `manage.py` or a library's `runtests.py`. */
import { childOf, foldersAbove } from '../../../../workspace/paths.js';
import type { Runner } from '../runner.js';
import { pathFrom } from '../shell.js';
import { hasOnlyTestCases, labelOf, labelsOf, projectFolderOf, pythonLine } from './projects.js';

const SETTINGS_FILES = ['pytest.ini', 'pyproject.toml', 'setup.cfg', 'tox.ini', 'conftest.py'];

export const django: Runner = (checkout, file) => {
  const above = foldersAbove(file.path);
  const usesPytest = above.some((folder) =>
    SETTINGS_FILES.some((name) => {
      const text = checkout.text(folder, name);
      return (
        /pytest[-_]django/.test(text) ||
        (text.includes('DJANGO_SETTINGS_MODULE') && (name === 'pytest.ini' || /\bpytest\b/.test(text)))
      );
    }),
  );
  const scriptIn = (folder: string): string | undefined =>
    ['manage.py', 'runtests.py'].find((name) => {
      const text = checkout.text(folder, name);
      return /\bdjango\b/.test(text) && !/^\s*import pytest\b/m.test(text);
    });
  const root = above.find(scriptIn);
  const script = root === undefined ? undefined : scriptIn(root);
  if (root === undefined || script === undefined || usesPytest) return undefined;
  if (script === 'manage.py' && !hasOnlyTestCases(checkout, file)) return undefined;
  const folder = projectFolderOf(checkout, childOf(root, script));
  const start = [pathFrom(folder, childOf(root, script)), ...(script === 'manage.py' ? ['test'] : [])];
  // Python puts the script's folder on the path, and not the project's.
  const lineWith = (labels: readonly string[]): string =>
    pythonLine(checkout, folder, [...start, ...labels], root === folder ? [] : [folder]);
  return {
    key: `django ${root}`,
    folder: root,
    commandsFor(tests) {
      const labels = labelsOf(checkout, root, tests);
      return labels.length > 0 ? [{ line: lineWith(labels), tests }] : [];
    },
    linesForFolders(folders) {
      const labels = folders.map((each) => labelOf(root, each));
      return [lineWith(labels.some((label) => label === '' || label.startsWith('-')) ? [] : labels)];
    },
  };
};
