import { groupedBy } from '../../../../facts/grouping.js';
import { folderHolds, foldersAbove } from '../../../../workspace/paths.js';
import { perCheckout, type Checkout } from '../../checkout.js';
import { testFilesBelow } from '../../rules/index.js';
import { distinct } from '../lists.js';
import type { Check, Runner } from '../runner.js';
import { lineIn, pathFrom } from '../shell.js';
import { buildOf, GRADLE_SETTINGS, gradleScriptsIn, programIn } from './builds.js';
import { classesOf, packageIn, type SelectedClass } from './classes.js';

const LINTERS = [
  [/\bspotless\b/, 'spotlessCheck'],
  [/\bcheckstyle\s*\{|\bid\W+checkstyle\b|plugin\W+checkstyle\b/, 'checkstyleMain'],
  [/\bjlleitschuh\b|\bplugins\.ktlint\b/, 'ktlintCheck'],
  [/\bdetekt\b/, 'detekt'],
] as const;

interface Project {
  readonly folder: string;
  /** The folder of the build that it is a part of. */
  readonly root: string;
  readonly platform: 'jvm' | 'android' | 'multiplatform';
  /** The arguments that run one of its tasks. */
  task(name: string): string[];
}

function scriptOf(checkout: Checkout, folder: string, names = gradleScriptsIn(folder)): string {
  return names.map((name) => checkout.text(folder, name).replace(/^\s*\/\/.*/gm, '')).join('\n');
}

const projectIn = perCheckout((checkout, folder): Project => {
  const root = foldersAbove(`${folder}/`).find((above) => checkout.has(above, ...GRADLE_SETTINGS)) ?? folder;
  const [script, settings] = [scriptOf(checkout, folder), scriptOf(checkout, root, GRADLE_SETTINGS)];
  const isAndroid = /^android\s*\{/m.test(script);
  const platform = checkout.has(folder, 'src/commonMain', 'src/commonTest')
    ? 'multiplatform'
    : isAndroid
      ? 'android'
      : 'jvm';
  const relative = pathFrom(root, folder);
  const path = relative.replaceAll('/', ':');
  const quoted = [...settings.matchAll(/["']:?([^"'\n]+)["']/g)].map(([, name]) => name);
  // Settings are a program, which can give a folder's project any name. Gradle then finds it by the folder.
  const isNamedByFolder = quoted.includes(path) && !/\bprojectDir\b|(?<!rootProject)\.name\s*=[^=]/.test(settings);
  const task = (name: string): string[] => {
    if (folder === root) return [/\binclude/.test(settings) ? `:${name}` : name];
    return isNamedByFolder ? [`:${path}:${name}`] : ['-p', relative, name];
  };
  return { folder, root, platform, task };
});

/** A subproject needs no script of its own, so the folder that holds `src` counts too. */
function projectOf(checkout: Checkout, path: string): Project | undefined {
  const build = buildOf(checkout, path);
  if (build?.tool !== 'gradle') return undefined;
  const holder = /^(.+?)\/src\/\w+\/(?:java|kotlin|resources)\//.exec(path)?.[1];
  const isSubproject = holder !== undefined && folderHolds(build.folder, holder);
  const own = isSubproject ? projectIn(checkout, holder) : undefined;
  return own && own.root !== own.folder ? own : projectIn(checkout, build.folder);
}

/** Undefined for tests that need a device or another platform. A suite's task is named after its sources. */
function testTaskOf({ folder, platform }: Project, path: string): string | undefined {
  const sources = /^src\/(\w+)\//.exec(pathFrom(folder, path))?.[1] ?? 'test';
  if (platform === 'android') return sources.startsWith('androidTest') ? undefined : 'testDebugUnitTest';
  if (platform === 'jvm') return /Test$|^it$/.test(sources) ? sources : 'test';
  if (sources === 'androidUnitTest') return 'testDebugUnitTest';
  return sources === 'commonTest' ? 'jvmTest' : /^(?:jvm|desktop)/.test(sources) ? sources : undefined;
}

/** Gradle takes a pattern for a simple name only when it starts with a capital. */
function patternsOf({ name, fullName, methods, hasNested }: SelectedClass): string[] {
  const type = /^[A-Z][^$]*$/.test(name) ? name : fullName;
  if (methods.length > 0) return methods.map((method) => `${type}.${method}`);
  return hasNested ? [`${fullName}*`] : [type];
}

function lineOf(checkout: Checkout, root: string, words: readonly string[]): string {
  return lineIn(root, [programIn(checkout, root, 'gradle'), ...words]);
}

export const gradle: Runner = (checkout, file) => {
  const { snapshot } = checkout;
  const project = projectOf(checkout, file.path);
  if (!project) return undefined;
  const { folder, root } = project;
  const task = testTaskOf(project, file.path);
  if (task === undefined) {
    const note = 'some tests that reach the change need a device or another platform, so no step runs them';
    return { key: 'gradle elsewhere', folder, commandsFor: () => [], linesForFolders: () => [], note };
  }
  const lineFor = (patterns: readonly string[]): string =>
    lineOf(checkout, root, [...project.task(task), ...patterns.flatMap((pattern) => ['--tests', pattern])]);
  return {
    key: JSON.stringify(['gradle', folder, task]),
    folder,
    commandsFor: (tests) => [{ line: lineFor(classesOf(snapshot, tests).flatMap(patternsOf)), tests }],
    linesForFolders(folders) {
      const packages = folders.flatMap((each) =>
        testFilesBelow(snapshot, each)
          .filter(({ path }) => /\.(?:java|kt)$/.test(path))
          .map((below) => packageIn(snapshot, each, below).join('.')),
      );
      return [lineFor(packages.includes('') ? [] : distinct(packages).map((name) => `${name}.*`))];
    },
  };
};

const COMPILING_TASKS = { jvm: 'testClasses', android: 'compileDebugUnitTestSources', multiplatform: 'jvmTestClasses' };

export function gradleChecks(checkout: Checkout, paths: readonly string[]): Check[] {
  const projects = distinct(paths.flatMap((path) => projectOf(checkout, path) ?? []));
  return [...groupedBy(projects, ({ root }) => root)].flatMap(([root, own]): Check[] => {
    const scripts = distinct([root, ...own.map(({ folder }) => folder)]).map((folder) => scriptOf(checkout, folder));
    // A task without a project's path runs in every project that has it, and a change breaks those that use it.
    const compiling = distinct(own.map(({ platform }) => COMPILING_TASKS[platform]));
    const linting = LINTERS.flatMap(([sign, task]) => (scripts.some((script) => sign.test(script)) ? task : []));
    return [
      { kind: 'build', line: lineOf(checkout, root, compiling) },
      ...(linting.length > 0 ? [{ kind: 'lint' as const, line: lineOf(checkout, root, linting) }] : []),
    ];
  });
}
