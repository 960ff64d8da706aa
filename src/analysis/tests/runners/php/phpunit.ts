import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import type { Snapshot } from '../../../../graph/snapshot.js';
import { textOf } from '../../rules/files.js';
import { casesOf } from '../../rules/index.js';
import { runsWhole } from '../lists.js';
import type { Runner } from '../runner.js';
import { anyOf, lineIn, pathFrom } from '../shell.js';
import { folderWith, PHPUNIT_SETTINGS, programIn } from './projects.js';

/** Nothing where the whole file must run. A test that depends on another is skipped without it. */
function filterFor(snapshot: Snapshot, path: string, tests: readonly CodeSymbol[]): string[] {
  const [module] = snapshot.symbolsIn(path);
  if (!module || tests.some(({ kind }) => kind !== 'method')) return [];
  if (runsWhole(tests.length, casesOf(snapshot, module).length)) return [];
  if (/@depends\b|[[,]\s*(?:[\w\\]+\\)?Depends/.test(textOf(snapshot, module))) return [];
  return ['--filter', `/::${anyOf(tests.map(({ name }) => name))}\\b/`];
}

/** Pest takes PHPUnit's options, and runs its classes too. */
export const phpunit: Runner = (checkout, file) => {
  const { snapshot } = checkout;
  const folder =
    folderWith(checkout, file.path, PHPUNIT_SETTINGS) ?? folderWith(checkout, file.path, ['composer.json']) ?? '';
  const isPest =
    checkout.text(folder, 'composer.json').includes('"pestphp/pest"') ||
    snapshot.symbolsIn(file.path).some(({ kind }) => kind === 'test');
  const program = programIn(checkout, folder, isPest ? 'pest' : 'phpunit');
  return {
    key: `${program} ${folder}`,
    folder,
    // Before version 10, PHPUnit ignores every path after the first.
    commandsFor: (tests) =>
      [...groupedBy(tests, (test) => test.file.path)].map(([path, own]) => ({
        line: lineIn(folder, [program, ...filterFor(snapshot, path, own), pathFrom(folder, path)]),
        tests: own,
      })),
    linesForFolders: (folders) =>
      folders.map((each) =>
        each === folder && checkout.has(folder, ...PHPUNIT_SETTINGS)
          ? lineIn(folder, [program])
          : lineIn(folder, [program, pathFrom(folder, each)]),
      ),
  };
};
