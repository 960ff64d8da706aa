import { testFilesBelow } from '../../rules/index.js';
import type { Runner } from '../runner.js';
import { pathFrom } from '../shell.js';
import { launchOf } from './launch.js';
import { patternOf, titledCommands } from './titles.js';

export const vitest: Runner = (checkout, file) => {
  const launch = launchOf(checkout, file, 'vitest');
  if (!launch) return undefined;
  const { key, folder, settings, version = '' } = launch;
  const once = /\bvitest\b.* (?:--)?run\b/.test(settings.split('\n', 1).join('')) ? [] : ['--run'];
  // These releases are known to join titles with a space, and others may use the arrow of their reports.
  const separator = /^\D*[0-4]\./.test(version) ? ' ' : ' (> )?';
  // A filter takes every file whose path contains it.
  const lookalikesOf = (filters: readonly string[]): string[] =>
    testFilesBelow(checkout.snapshot, folder)
      .map(({ path }) => pathFrom(folder, path))
      .filter((path) => !filters.includes(path) && filters.some((filter) => path.includes(filter)));
  return {
    key,
    folder,
    commandsFor: (tests) =>
      titledCommands(checkout.snapshot, tests, (paths, titles) => {
        const filters = paths.map((path) => pathFrom(folder, path));
        const excluded = lookalikesOf(filters).map((path) => `--exclude=${path.replace(/[^\w./ -]/g, '\\$&')}`);
        return launch.lineWith([
          ...filters,
          ...once,
          ...excluded,
          ...(titles ? ['-t', `^ ?${patternOf(titles, separator)}`] : []),
        ]);
      }),
    linesForFolders: (folders) => [
      launch.lineWith([
        ...(folders.includes(folder) ? [] : folders.map((each) => `${pathFrom(folder, each)}/`)),
        ...once,
      ]),
    ],
  };
};
