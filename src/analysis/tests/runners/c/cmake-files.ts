/** What CMake's files say, as far as that can be told without running them: which program has a file, and its tests' names. */
import { joinPath } from '../../../../languages/common/module-paths.js';
import { folderOf, foldersAbove } from '../../../../workspace/paths.js';
import { perCheckout, type Checkout } from '../../checkout.js';

export const LISTS = 'CMakeLists.txt';

interface Call {
  readonly name: string;
  readonly args: readonly string[];
  readonly folder: string;
}

export interface Program {
  readonly target: string;
  /** Whether each of its tests is one of CTest's, under a name that holds its own. */
  readonly isDiscovered: boolean;
  /** The tests of CTest that run all of it. */
  readonly wholeNames: readonly string[];
}

const COMMENT_OR_STRING = /("(?:\\.|[^"\\])*")|#\[(=*)\[[^]*?\]\2\]|#.*/g;
const CALL = /^[ \t]*(\w+)[ \t]*\(((?:"(?:\\.|[^"\\])*"|[^()"]|\([^()]*\))*)\)/gm;
const DISCOVERY = /^(?:(?:gtest|catch|doctest)_discover_tests|gtest_add_tests)$/;

/** Variables that are set outright are filled in. Any other stays as written, and so matches nothing. */
function readCalls(checkout: Checkout, folders: readonly string[]): Call[] {
  const variables = new Map<string, readonly string[]>();
  return folders.flatMap((folder) => {
    for (const name of ['CMAKE_CURRENT_SOURCE_DIR', 'CMAKE_CURRENT_LIST_DIR']) variables.set(name, ['.']);
    const text = checkout.text(folder, LISTS).replace(COMMENT_OR_STRING, '$1');
    return [...text.matchAll(CALL)].map(([, written = '', inside = '']) => {
      const name = written.toLowerCase();
      const args = (inside.match(/"(?:\\.|[^"\\])*"|[^\s"]+/g) ?? []).flatMap((word) =>
        word
          .replace(/^"|"$/g, '')
          .replace(/\$\{(\w+)\}/g, (whole, variable: string) => variables.get(variable)?.join(';') ?? whole)
          .split(';'),
      );
      const [first = '', second = ''] = args;
      if (name === 'project') variables.set('PROJECT_NAME', [first]);
      else if (name === 'set') variables.set(first, args.slice(1));
      else if (name === 'list' && first === 'APPEND')
        variables.set(second, [...(variables.get(second) ?? []), ...args.slice(2)]);
      return { name, args, folder };
    });
  });
}

const callsDownTo = perCheckout((checkout, folder) => readCalls(checkout, foldersAbove(`${folder}/`).toReversed()));

/** The outermost folder with CMake's file, which adds the others. */
export function projectFolderOf(checkout: Checkout, path: string): string | undefined {
  return foldersAbove(path).findLast((folder) => checkout.has(folder, LISTS));
}

/** Empty unless every program that has the file is known, with how CTest runs it. */
export function programsWith(checkout: Checkout, path: string): Program[] {
  const calls = callsDownTo(checkout, folderOf(path));
  const targets = calls.flatMap(({ name, args: [target = '', ...sources], folder }) =>
    /^(?:add_executable|target_sources)$/.test(name) && sources.some((source) => joinPath(folder, source) === path)
      ? target
      : [],
  );
  const programs = [...new Set(targets)].map((target) => ({
    target,
    isDiscovered: calls.some(({ name, args }) => DISCOVERY.test(name) && args.slice(0, 2).includes(target)),
    wholeNames: calls.flatMap(({ name, args }) => {
      const [test = '', ...command] = args[0] === 'NAME' ? args.slice(1) : args;
      return name === 'add_test' && command.some((word) => word === target || word === `$<TARGET_FILE:${target}>`)
        ? test
        : [];
    }),
  }));
  const isKnown = ({ target, isDiscovered, wholeNames }: Program): boolean =>
    (isDiscovered || wholeNames.length > 0) && [target, ...wholeNames].every((name) => /^\w[^$]*$/.test(name));
  return programs.every(isKnown) ? programs : [];
}
