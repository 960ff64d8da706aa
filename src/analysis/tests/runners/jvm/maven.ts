import { groupedBy } from '../../../../facts/grouping.js';
import type { FileInfo } from '../../../../graph/model.js';
import { baseNameOf } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { testFilesBelow } from '../../rules/index.js';
import { distinct } from '../lists.js';
import type { Check, Runner } from '../runner.js';
import { lineIn, pathFrom } from '../shell.js';
import { buildOf, programIn } from './builds.js';
import { classesOf, packageIn, type SelectedClass } from './classes.js';
import { moduleIn, pluginOf, type Module } from './poms.js';

/** The names that Failsafe takes by default. */
const INTEGRATION_TEST = /^IT|IT(?:Case)?\.\w+$/;
const WITHOUT_INTEGRATION_TESTS = ['!IT*', '!*IT', '!*ITCase'];
// `-am` also visits the modules that the selected ones need, where the names match nothing.
const MAY_MATCH_NOTHING = '-Dsurefire.failIfNoSpecifiedTests=false';
const FAILSAFE_MAY_MATCH_NOTHING = ['-Dfailsafe.failIfNoSpecifiedTests=false', '-Dit.failIfNoSpecifiedTests=false'];
const LINTERS = [
  ['spotless-maven-plugin', 'spotless:check'],
  ['maven-checkstyle-plugin', 'checkstyle:check'],
] as const;

function moduleOf(checkout: Checkout, path: string): Module | undefined {
  const build = buildOf(checkout, path);
  return build?.tool === 'maven' ? moduleIn(checkout, build.folder) : undefined;
}

function lineOf(checkout: Checkout, root: string, profiles: readonly string[], words: readonly string[]): string {
  const activation = profiles.length > 0 ? [`-P${distinct(profiles).join(',')}`] : [];
  return lineIn(root, [programIn(checkout, root, 'mvn'), ...activation, ...words]);
}

/** A leading `!` or `?` in this list would be an operator. */
function projectList(root: string, modules: readonly Module[]): string[] {
  const folders = distinct(modules.map(({ folder }) => pathFrom(root, folder).replace(/^[!?]/, './$&')));
  return folders.includes('.') ? [] : ['-pl', folders.join(',')];
}

/** A name in Kotlin may hold the characters that separate patterns, so each of those becomes a wildcard. */
function patternsOf({ name, methods, hasNested }: SelectedClass): string[] {
  const plain = (text: string): string => text.replace(/[,+#!%]/g, '?');
  if (methods.length > 0) return [`${plain(name)}#${methods.map(plain).join('+')}`];
  return hasNested ? [plain(name), `${plain(name)}$*`] : [plain(name)];
}

export const maven: Runner = (checkout, file) => {
  const { snapshot } = checkout;
  const module = moduleOf(checkout, file.path);
  if (!module) return undefined;
  const { root } = module;
  const failsafeOf = ({ path }: FileInfo): ReturnType<typeof pluginOf> => {
    const own = INTEGRATION_TEST.test(baseNameOf(path)) ? moduleOf(checkout, path) : undefined;
    return own && pluginOf(checkout, own, 'maven-failsafe-plugin');
  };
  const failsafe = failsafeOf(file);
  const profiles = [...module.profiles, ...(failsafe?.profiles ?? [])];

  /** Without patterns, all the tests of the files' modules run. */
  function lineFor(files: readonly FileInfo[], patterns: readonly string[]): string {
    const modules = files.flatMap(({ path }) => moduleOf(checkout, path) ?? []);
    const projects = projectList(root, modules);
    const scope = projects.length > 0 ? [...projects, '-am'] : [];
    const isReactor = scope.length > 0 || /<module>/.test(checkout.text(root, 'pom.xml'));
    const selection = (property: string, ...lenience: string[]): string[] =>
      patterns.length === 0 ? [] : [`-D${property}=${patterns.join(',')}`, ...(isReactor ? lenience : [])];
    const words = failsafe
      ? [
          'verify',
          ...scope,
          '-Dtest=NoUnitTests',
          MAY_MATCH_NOTHING,
          ...selection('it.test', ...FAILSAFE_MAY_MATCH_NOTHING),
        ]
      : ['test', ...scope, ...selection('test', MAY_MATCH_NOTHING)];
    return lineOf(checkout, root, profiles, words);
  }

  return {
    key: JSON.stringify(['maven', root, profiles, failsafe !== undefined]),
    folder: root,
    commandsFor(tests) {
      const files = distinct(tests.map((test) => test.file));
      return [{ line: lineFor(files, classesOf(snapshot, tests).flatMap(patternsOf)), tests }];
    },
    linesForFolders(folders) {
      const found = folders.flatMap((folder) =>
        testFilesBelow(snapshot, folder)
          .filter(({ path }) => {
            const own = moduleOf(checkout, path);
            return (
              /\.(?:java|kt)$/.test(path) && own?.root === root && own.profiles.every((id) => profiles.includes(id))
            );
          })
          .map((each) => ({ file: each, prefix: [...packageIn(snapshot, folder, each), '**/*'].join('/') })),
      );
      const own = found.filter((each) => (failsafeOf(each.file) === undefined) === (failsafe === undefined));
      const files = own.map((each) => each.file);
      if (failsafe) return [lineFor(files, [])];
      const prefixes = distinct(own.map(({ prefix }) => prefix));
      const isUsual = files.every(({ path }) => /^Test|Test(?:s|Case)?\.\w+$/.test(baseNameOf(path)));
      if (prefixes.includes('**/*') && isUsual) return [lineFor(files, [])];
      return [lineFor(files, [...prefixes, ...(own.length < found.length ? WITHOUT_INTEGRATION_TESTS : [])])];
    },
  };
};

export function mavenChecks(checkout: Checkout, paths: readonly string[]): Check[] {
  const modules = distinct(paths.flatMap((path) => moduleOf(checkout, path) ?? []));
  return [...groupedBy(modules, ({ root }) => root)].flatMap(([root, own]): Check[] => {
    const profiles = own.flatMap((module) => module.profiles);
    const lints = LINTERS.flatMap(([artifact, goal]): Check[] => {
      const linted = own.filter((module) => {
        const plugin = pluginOf(checkout, module, artifact);
        // A goal that is named on the command line does not get the settings of an execution.
        const settings = plugin?.text.replace(/<executions>[^]*<\/executions>/, '');
        return plugin?.profiles.length === 0 && settings?.includes('<configuration');
      });
      if (linted.length === 0) return [];
      return [{ kind: 'lint', line: lineOf(checkout, root, profiles, [goal, ...projectList(root, linted)]) }];
    });
    // All modules, since a change breaks those that use it.
    return [{ kind: 'build', line: lineOf(checkout, root, profiles, ['test-compile']) }, ...lints];
  });
}
