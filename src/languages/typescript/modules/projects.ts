/** Which tsconfig governs a file. */
import type { ModuleHost } from '../../../facts/modules.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { dialectOf } from './files.js';
import { childPath, foldersUp, pathBelow } from '../../common/module-paths.js';
import type { Tsconfig } from './tsconfig.js';

const WILDCARDS: Readonly<Record<string, string>> = { '**/': '(?:[^/]+/)*', '*': '[^/]*', '?': '[^/]' };

/** Not a glob library's job: a tsconfig has three wildcards, and `[id]` or `(shop)` is a plain folder name. */
function matcherOf(patterns: readonly string[]): RegExp {
  const sources = patterns.map((pattern) =>
    pattern === '' ? '[^]*' : pattern.replace(/\*\*\/|[^\w/]/g, (token) => WILDCARDS[token] ?? `\\${token}`),
  );
  return new RegExp(`^(?:${sources.join('|')})/`);
}

/** The deepest folder that holds everything that an `include` pattern matches. */
export function baseOfPattern(pattern: string): string {
  const wildcard = pattern.search(/[*?]/);
  return wildcard === -1 ? pattern : folderOf(pattern.slice(0, wildcard + 1));
}

function mayCoverFilesIn(config: Tsconfig, folder: string): boolean {
  return [...config.include, ...config.files].some(
    (pattern) => pathBelow(baseOfPattern(pattern), folder) !== undefined || folderOf(pattern) === folder,
  );
}

export function createProjectFinder(
  host: ModuleHost,
  readTsconfig: (path: string) => Tsconfig,
): (file: string) => Tsconfig | undefined {
  const coverageOf = host.memoize((path) => {
    const config = readTsconfig(path);
    const files = new Set(config.files);
    // `src/*` includes the files of one folder, whereas `src` includes everything below it.
    const isShallow = (pattern: string): boolean => /^\*$|\.\w*$/.test(baseNameOf(pattern)) && /[*?]/.test(pattern);
    const shallow = matcherOf(config.include.filter(isShallow));
    const deep = matcherOf(config.include.filter((pattern) => !isShallow(pattern)));
    const excluded = matcherOf(config.exclude);
    const matchesWhole = new RegExp(`${shallow.source}$`);
    return (file: string): boolean => {
      if (files.has(file)) return true;
      if (!config.allowsJavaScript && dialectOf(file) === 'javascript') return false;
      const closed = `${file}/`;
      return (deep.test(closed) || matchesWhole.test(closed)) && !excluded.test(closed);
    };
  });

  /** The projects that a config references, directly or not, and then itself: a referenced project keeps its files. */
  const solutionOf = host.memoize((path) => {
    const reached = new Set([path]);
    for (const member of reached) for (const reference of readTsconfig(member).references) reached.add(reference);
    return [...[...reached].slice(1), path].map(readTsconfig);
  });

  const configsIn = host.memoize((folder) =>
    ['tsconfig.json', 'jsconfig.json'].map((name) => childPath(folder, name)).filter((path) => host.hasFile(path)),
  );

  const candidatesFor = host.memoize((key) => {
    const [path = '', folder = ''] = key.split('\0');
    return solutionOf(path)
      .filter((config) => mayCoverFilesIn(config, folder))
      .map((config) => ({ config, covers: coverageOf(config.path) }));
  });

  const configsAround = host.memoize((folder) => foldersUp(folder).flatMap((ancestor) => configsIn(ancestor)));

  return (file) => {
    const folder = folderOf(file);
    const paths = configsAround(folder);
    for (const path of paths) {
      for (const { config, covers } of candidatesFor(`${path}\0${folder}`)) if (covers(file)) return config;
    }
    // Tests and scripts are often left out of a project whose aliases they use.
    const [nearest] = paths;
    return nearest === undefined
      ? undefined
      : (candidatesFor(`${nearest}\0${folder}`)[0]?.config ?? readTsconfig(nearest));
  };
}
