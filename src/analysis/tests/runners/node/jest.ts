import type { Runner } from '../runner.js';
import { escapePattern, pathFrom } from '../shell.js';
import { launchOf } from './launch.js';
import { patternOf, titledCommands } from './titles.js';

export const jest: Runner = (checkout, file) => {
  const launch = launchOf(checkout, file, 'jest');
  if (!launch) return undefined;
  const { key, folder, settings } = launch;
  // A part of the suite misses any threshold of coverage.
  const options = /\bcollectCoverage["']?:\s*true/.test(settings) ? ['--coverage=false'] : [];
  return {
    key,
    folder,
    commandsFor: (tests) =>
      titledCommands(checkout.snapshot, tests, (paths, titles) =>
        launch.lineWith([
          ...options,
          // Without it, a path is read as a regular expression.
          '--runTestsByPath',
          ...paths.map((path) => pathFrom(folder, path)),
          ...(titles ? ['-t', `^${patternOf(titles)}`] : []),
        ]),
      ),
    linesForFolders(folders) {
      const patterns = folders.map((each) => `/${escapePattern(each)}/`);
      return [launch.lineWith(folders.includes(folder) ? [] : [...options, '--ci', ...patterns])];
    },
  };
};
