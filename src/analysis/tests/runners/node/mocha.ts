import type { CodeSymbol } from '../../../../graph/model.js';
import type { Snapshot } from '../../../../graph/snapshot.js';
import { isRunnable, testFilesBelow } from '../../rules/index.js';
import { distinct } from '../lists.js';
import type { Runner } from '../runner.js';
import { pathFrom } from '../shell.js';
import { launchOf } from './launch.js';
import { patternOf, titledCommands, titleOf } from './titles.js';

/** A file as its outermost groups and tests, when their titles are known to cover it. */
function outermostOf(snapshot: Snapshot, test: CodeSymbol): CodeSymbol[] {
  if (test.kind !== 'module') return [test];
  const isTitled = (each: CodeSymbol): boolean => isRunnable(snapshot, each) && titleOf(snapshot, each) !== undefined;
  const outermost = snapshot.childrenOf(test).filter(({ kind }) => kind === 'test' || kind === 'callback');
  const callsMore = snapshot.edgesFrom(test).some(({ kind }) => kind === 'calls');
  return outermost.length > 0 && outermost.every(isTitled) && !callsMore ? outermost : [test];
}

export const mocha: Runner = (checkout, file) => {
  const launch = launchOf(checkout, file, 'mocha');
  if (!launch) return undefined;
  const { snapshot } = checkout;
  const { key, folder, settings } = launch;
  // Mocha adds the files of a command to those of its configuration, so then only titles narrow a run.
  const loadsAll = /\bspec["']?\s*:/.test(settings);
  return {
    key,
    folder,
    commandsFor: (tests) =>
      titledCommands(
        snapshot,
        loadsAll ? tests.flatMap((test) => outermostOf(snapshot, test)) : tests,
        (paths, titles) =>
          launch.lineWith([
            ...paths.map((path) => pathFrom(folder, path)),
            ...(titles ? ['--grep', `^${patternOf(titles)}`] : []),
          ]),
      ),
    linesForFolders(folders) {
      if (loadsAll) return [launch.lineWith([])];
      // A folder may hold helpers and fixtures too, which must not be loaded.
      const globs = folders.flatMap((each) =>
        testFilesBelow(snapshot, each)
          .filter(({ family }) => family === file.family)
          .map(({ path }) => {
            const ending = /(?:[._-](?:test|spec))?\.\w+$/.exec(path)?.[0] ?? '';
            return `${pathFrom(folder, each).replace(/[^\w./ -]/g, '\\$&')}/**/*${ending}`;
          }),
      );
      return [launch.lineWith([...distinct(globs), '--ignore=**/{node_modules,fixtures}/**'])];
    },
  };
};
