import { baseNameOf, foldersAbove } from '../../../../workspace/paths.js';
import { distinct } from '../lists.js';
import type { Runner } from '../runner.js';
import { pathFrom } from '../shell.js';
import { labelsOf, projectFolderOf, pythonLine, sourceRootsOf } from './projects.js';

export const unittest: Runner = (checkout, file) => {
  const folder = projectFolderOf(checkout, file.path);
  // As in discovery, names start above the outermost package. A bare `test` folder would lose to Python's own.
  const root = foldersAbove(file.path).find((above) => above === folder || !checkout.has(above, '__init__.py')) ?? '';
  const sources = sourceRootsOf(checkout, folder);
  const pattern = baseNameOf(file.path).startsWith('test') ? [] : ['-p', '*_test*.py'];
  return {
    key: `unittest ${folder} ${root} ${pattern.length}`,
    folder: root,
    commandsFor(tests) {
      const labels = labelsOf(checkout, root, tests);
      const line = pythonLine(
        checkout,
        folder,
        ['-m', 'unittest', ...labels],
        distinct([root, ...sources]).filter((each) => each !== folder),
      );
      return labels.length > 0 ? [{ line, tests }] : [];
    },
    linesForFolders: (folders) =>
      folders.map((each) => {
        const places = ['-s', pathFrom(folder, each), '-t', pathFrom(folder, root)];
        return pythonLine(checkout, folder, ['-m', 'unittest', 'discover', ...places, ...pattern], sources);
      }),
  };
};
