import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import { casesOf } from '../../rules/index.js';
import { distinct, runsWhole } from '../lists.js';
import type { Runner } from '../runner.js';
import { pathFrom } from '../shell.js';
import { projectFolderOf, rubyLine } from './projects.js';

export const rspec: Runner = (checkout, file) => {
  const { snapshot } = checkout;
  const folder = projectFolderOf(checkout, file.path);
  const helpers = [checkout.text(folder, 'spec/spec_helper.rb'), checkout.text('', file.path)];
  const isMinitest = helpers.some((text) => /^\s*require\W+minitest/m.test(text));
  if (!file.path.endsWith('_spec.rb') || isMinitest) return undefined;

  /** By line, since a title may be computed, or left out. */
  const placeOf = (path: string, tests: readonly CodeSymbol[]): string => {
    const total = snapshot
      .symbolsIn(path)
      .slice(0, 1)
      .flatMap((module) => casesOf(snapshot, module)).length;
    const isWhole = tests.some(({ kind }) => kind !== 'test') || runsWhole(tests.length, total);
    return [pathFrom(folder, path), ...(isWhole ? [] : distinct(tests.map(({ line }) => line)))].join(':');
  };
  return {
    key: `rspec ${folder}`,
    folder,
    commandsFor(tests) {
      const places = [...groupedBy(tests, (test) => test.file.path)].map(([path, own]) => placeOf(path, own));
      return [{ line: rubyLine(checkout, folder, ['rspec', ...places]), tests }];
    },
    linesForFolders(folders) {
      const isAll = folders.includes(folder) && checkout.has(folder, 'spec');
      return [rubyLine(checkout, folder, ['rspec', ...(isAll ? [] : folders.map((each) => pathFrom(folder, each)))])];
    },
  };
};
