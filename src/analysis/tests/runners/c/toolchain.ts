/** CMake with CTest, or else a Makefile's own target. Each test command builds first, since CTest would run a stale program. */
import { groupedBy } from '../../../../facts/grouping.js';
import type { CodeSymbol } from '../../../../graph/model.js';
import { isHeader } from '../../../../languages/c/names.js';
import { childOf, foldersAbove } from '../../../../workspace/paths.js';
import type { Checkout } from '../../checkout.js';
import { casesOf } from '../../rules/index.js';
import { distinct, runsWhole } from '../lists.js';
import type { Check, Runner, Toolchain } from '../runner.js';
import { lineIn, pathFrom } from '../shell.js';
import { programsWith, projectFolderOf, type Program } from './cmake-files.js';

const BUILD_FOLDERS = ['build', 'cmake-build-debug', 'out/build', 'build/debug', '_build', 'out'];
const GOOGLE_TEST = /^(?:TYPED_)?TEST(?:_[FP])?\s*\(/;

function buildFolderOf(checkout: Checkout, project: string): string | undefined {
  return BUILD_FOLDERS.find((folder) => checkout.has(childOf(project, folder), 'CMakeCache.txt'));
}

function buildLine(checkout: Checkout, project: string, targets: readonly string[] = []): string {
  const folder = buildFolderOf(checkout, project);
  const build = ['cmake', '--build', folder ?? 'build', ...(targets.length > 0 ? ['--target', ...targets] : [])];
  const lines = folder === undefined ? [['cmake', '-S', '.', '-B', 'build'], build] : [build];
  return lines.map((words) => lineIn(project, words)).join(' && ');
}

/** CMake's patterns know no escapes but that of a special character. */
function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]|]/g, '\\$&');
}

function isGoogleTest({ signature, container }: CodeSymbol): boolean {
  return container !== '' && GOOGLE_TEST.test(signature);
}

/** An instantiation adds its own name, and a parameter or a type. CMake allows a pattern too few groups to use any. */
function discoveredPattern(test: CodeSymbol): string {
  const { container, name, signature } = test;
  if (!isGoogleTest(test)) return literal(name);
  if (signature.startsWith('TYPED_')) return `${container}[/0-9]*\\.${name}`;
  return `${container}\\.${name}${signature.startsWith('TEST_P') ? '/' : '$'}`;
}

function filterFor({ container, name, signature }: CodeSymbol): string {
  if (signature.startsWith('TYPED_')) return `*${container}/*.${name}`;
  return signature.startsWith('TEST_P') ? `*${container}.${name}/*` : `${container}.${name}`;
}

function testLine(
  checkout: Checkout,
  project: string,
  programs: readonly Program[],
  cases: readonly CodeSymbol[],
): string {
  const isNamed = cases.length > 0 && cases.every(({ kind }) => kind === 'test') && !runsWhole(cases.length, Infinity);
  const isDiscovered = programs.some((program) => program.isDiscovered);
  const patterns = [
    ...(isDiscovered ? cases.map(discoveredPattern) : []),
    ...programs.flatMap(({ wholeNames }) => wholeNames.map((name) => `^${literal(name)}$`)),
  ];
  const selects = patterns.length > 0 && (isNamed || !isDiscovered);
  const words = [
    'ctest',
    '--test-dir',
    buildFolderOf(checkout, project) ?? 'build',
    '--output-on-failure',
    '--no-tests=error',
  ];
  const filter: Record<string, string> =
    isNamed && !isDiscovered && cases.every(isGoogleTest)
      ? { GTEST_FILTER: distinct(cases.map(filterFor)).join(':') }
      : {};
  const build = buildLine(checkout, project, selects ? programs.map(({ target }) => target) : []);
  return `${build} && ${lineIn(project, [...words, ...(selects ? ['-R', distinct(patterns).join('|')] : [])], filter)}`;
}

const ctest: Runner = (checkout, file) => {
  const folder = projectFolderOf(checkout, file.path);
  if (folder === undefined) return undefined;
  const programs = programsWith(checkout, file.path);
  const note =
    'the CMake files do not plainly say which of the tests of CTest some test files belong to, so it starts all of them';
  return {
    key: `ctest ${folder} ${programs.map(({ target }) => target).join(' ')}`,
    folder,
    commandsFor(tests) {
      const cases = distinct(tests.flatMap((test) => casesOf(checkout.snapshot, test)));
      return [{ line: testLine(checkout, folder, programs, cases), tests }];
    },
    linesForFolders: () => [testLine(checkout, folder, [], [])],
    ...(programs.length === 0 ? { note } : {}),
  };
};

function makeFolderOf(checkout: Checkout, path: string): string | undefined {
  return foldersAbove(path).findLast((folder) => checkout.has(folder, 'Makefile'));
}

const make: Runner = (checkout, file) => {
  const folder = makeFolderOf(checkout, file.path);
  const target =
    folder === undefined ? undefined : /^(check|test)[ \t]*:/m.exec(checkout.text(folder, 'Makefile'))?.[1];
  if (folder === undefined || target === undefined) return undefined;
  const line = lineIn(folder, ['make', target]);
  return { key: line, folder, commandsFor: (tests) => [{ line, tests }], linesForFolders: () => [line] };
};

function checksFor(checkout: Checkout, paths: readonly string[], isBrief: boolean): Check[] {
  return [...groupedBy(paths, (path) => projectFolderOf(checkout, path))].flatMap(([project, own]): Check[] => {
    if (project === undefined) {
      const folders = distinct(own.flatMap((path) => makeFolderOf(checkout, path) ?? []));
      return folders.map((folder) => ({ kind: 'build', line: lineIn(folder, ['make']) }));
    }
    const build = buildFolderOf(checkout, project) ?? 'build';
    const sources = own.filter((path) => !isHeader(path) && checkout.has('', path));
    const isLinted =
      !isBrief &&
      sources.length > 0 &&
      checkout.has(project, '.clang-tidy') &&
      checkout.has(project, `${build}/compile_commands.json`);
    const tidy = lineIn(project, ['clang-tidy', '-p', build, ...sources.map((path) => pathFrom(project, path))]);
    return [
      { kind: 'build', line: buildLine(checkout, project) },
      ...(isLinted ? [{ kind: 'lint' as const, line: tidy }] : []),
    ];
  });
}

export const cToolchain: Toolchain = { runners: [ctest, make], checksFor };
