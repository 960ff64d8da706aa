import { groupedBy } from '../../../../facts/grouping.js';
import type { Runner } from '../runner.js';
import { anyOf, escapePattern, lineIn, pathFrom } from '../shell.js';
import { importsOf, scriptsStarting, type Script } from './launch.js';
import { execWords, packagesAbove, scriptWords, versionOf, type Package } from './packages.js';
import { titledCommands, type Title } from './titles.js';

// From release 21, `--test` reads a path as a glob, and earlier ones take no escapes.
const GLOB_CHARACTER = /[*?[\]{}()!]/;

/** Release 20 matches a test's own title alone, so one of the same title in another group runs too. */
function ownNamesOf(titles: readonly Title[]): string {
  return `^${anyOf(titles.map(({ parts }) => escapePattern(parts.at(-1) ?? '')))}$`;
}

export const nodeTest: Runner = (checkout, file) => {
  if (!importsOf(checkout, file).includes('node:test')) return undefined;
  const packages = packagesAbove(checkout, file.path);
  const scriptOf = (pack: Package): Script | undefined =>
    [...scriptsStarting(pack, /^node$/), ...scriptsStarting(pack, /^tsx$/)].find(({ options }) =>
      options.includes('--test'),
    );
  const pack = packages.find(scriptOf) ?? packages[0];
  const script = pack && scriptOf(pack);
  const folder = pack?.folder ?? '';
  const options = script?.options.filter((option) => option !== '--test') ?? [];
  const needsTsx = script
    ? /(?:^|\s)tsx\s.*--test/.test(pack.scripts.get(script.name) ?? '') && !options.includes('tsx')
    : file.language === 'typescript' && packages.some((each) => versionOf(each, 'tsx') !== undefined);
  const head = [...(needsTsx ? execWords(checkout, folder, 'tsx') : ['node']), ...options];
  // The options of `node` stand before its files, so they cannot be added to a script's.
  const lineWith = (args: readonly string[]): string => lineIn(folder, [...head, ...args], script?.variables);
  return {
    key: `node:test ${folder} ${needsTsx}`,
    folder,
    commandsFor: (tests) =>
      [...groupedBy(tests, ({ file: { path } }) => GLOB_CHARACTER.test(path) && path)].flatMap(([alone, group]) =>
        titledCommands(checkout.snapshot, group, (paths, titles) =>
          lineWith([
            ...(alone ? [] : ['--test']),
            ...(titles ? [`--test-name-pattern=${ownNamesOf(titles)}`] : []),
            ...paths.map((path) => pathFrom(folder, path)),
          ]),
        ),
      ),
    // No way of naming a folder works in every release.
    linesForFolders: () => [script ? lineIn(folder, scriptWords(checkout, folder, script.name)) : lineWith(['--test'])],
  };
};
