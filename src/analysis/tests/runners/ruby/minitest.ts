import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import type { Snapshot } from '../../../../graph/snapshot.js';
import { casesOf } from '../../rules/index.js';
import { runsWhole } from '../lists.js';
import type { Runner } from '../runner.js';
import { anyOf, escapePattern, lineIn, pathFrom } from '../shell.js';
import { projectFolderOf, rubyLine } from './projects.js';

/** Ruby runs one script, so this one loads the files below its arguments. */
const LOAD_ALL =
  'ARGV.shift(ARGV.size).each { |d| Dir.glob("**/{test_*,*_test,spec_*,*_spec}.rb", base: d).each { |f| require File.expand_path(f, d) } }';

/** What a test's name ends with. A title's spaces become underscores in some frameworks. Undefined for a group. */
function patternOf({ kind, name, signature }: CodeSymbol): string | undefined {
  if (kind === 'method') return `\\b${escapePattern(name)}`;
  const isLiteral = /^(?:it|test|specify) (["'])[^\\#…]*\1$/.test(signature) && !/\s["']$/.test(signature);
  return isLiteral ? escapePattern(name).replace(/ +/g, '[\\s_]+') : undefined;
}

function filterFor(snapshot: Snapshot, path: string, tests: readonly CodeSymbol[]): string[] {
  const total = snapshot
    .symbolsIn(path)
    .slice(0, 1)
    .flatMap((module) => casesOf(snapshot, module)).length;
  const patterns = tests.flatMap((test) => patternOf(test) ?? []);
  return patterns.length < tests.length || runsWhole(tests.length, total) ? [] : ['-n', `/${anyOf(patterns)}$/`];
}

/** Test::Unit takes the same options. */
export const minitest: Runner = (checkout, file) => {
  const folder = projectFolderOf(checkout, file.path);
  const isRails = checkout.has(folder, 'bin/rails') && checkout.has(folder, 'config/application.rb');
  const loadPath = ['lib', 'test', 'spec'].flatMap((name) => (checkout.has(folder, name) ? `-I${name}` : []));
  const lineWith = (words: readonly string[]): string =>
    isRails
      ? lineIn(folder, ['bin/rails', 'test', ...words])
      : rubyLine(checkout, folder, ['ruby', ...loadPath, ...words]);
  return {
    key: `minitest ${folder}`,
    folder,
    commandsFor: (tests) =>
      [...groupedBy(tests, (test) => test.file.path)].map(([path, own]) => ({
        line: lineWith([pathFrom(folder, path), ...filterFor(checkout.snapshot, path, own)]),
        tests: own,
      })),
    linesForFolders(folders) {
      const own = ['test', 'tests', 'spec'].find((name) => checkout.has(folder, name)) ?? '.';
      const places = folders.map((each) => (each === folder ? own : pathFrom(folder, each)));
      return [lineWith(isRails ? places : ['-e', LOAD_ALL, ...places])];
    },
  };
};
