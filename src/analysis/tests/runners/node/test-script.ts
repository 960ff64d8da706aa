/** A `test` script that starts no known runner. Its arguments are not known either, so it runs as it is. */
import { childOf } from '../../../../workspace/paths.js';
import type { Runner } from '../runner.js';
import { lineIn } from '../shell.js';
import { packagesAbove, scriptWords, testScriptOf } from './packages.js';

export const testScript: Runner = (checkout, file) => {
  const folder = packagesAbove(checkout, file.path).find((pack) => testScriptOf(pack) !== undefined)?.folder;
  if (folder === undefined) return undefined;
  const line = lineIn(folder, scriptWords(checkout, folder, 'test'));
  return {
    key: `script ${folder}`,
    folder,
    commandsFor: (tests) => [{ line, tests }],
    linesForFolders: () => [line],
    note: `the test script of ${childOf(folder, 'package.json')} starts no known runner, so it runs whole`,
  };
};
