/** Reads a tsconfig.json or jsconfig.json, with everything that it extends. */
import type { ModuleHost } from '../../../facts/modules.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { isObject } from '../../../workspace/strings/json.js';
import { readJson } from './json.js';
import { listOf, stringOf, stringsOf, tableAt, type Table } from '../../common/manifest-values.js';
import { splitPackageSpecifier, type Packages } from './packages.js';
import { childPath, isOutsideRoot, joinPath } from '../../common/module-paths.js';
import { targetsOf } from './specifier-maps.js';

/** Every path is relative to the repository's root. */
export interface Tsconfig {
  readonly path: string;
  readonly baseUrl: string | undefined;
  readonly paths: Readonly<Record<string, readonly string[]>>;
  readonly rootDirs: readonly string[];
  readonly rootDir: string | undefined;
  readonly outputFolders: readonly string[];
  readonly customConditions: readonly string[];
  readonly allowsJavaScript: boolean;
  readonly files: readonly string[];
  readonly include: readonly string[];
  readonly exclude: readonly string[];
  readonly references: readonly string[];
}

/** Options by name, each with the folder of the file that set it, where its relative paths start. */
type Options = Map<string, { readonly value: unknown; readonly folder: string }>;

const CONFIG_DIR = '${configDir}';

function interpret(path: string, options: Options, references: readonly string[]): Tsconfig {
  const ownFolder = folderOf(path);
  const valueOf = (name: string): unknown => options.get(name)?.value ?? undefined;
  const follow = (folder: string, written: string): string =>
    written.startsWith(CONFIG_DIR)
      ? joinPath(ownFolder, `./${written.slice(CONFIG_DIR.length)}`)
      : joinPath(folder, written);
  const pathsIn = (name: string): string[] =>
    stringsOf(valueOf(name)).map((written) => follow(options.get(name)?.folder ?? ownFolder, written));

  const [baseUrl] = pathsIn('baseUrl');
  const aliasBase = baseUrl ?? options.get('paths')?.folder ?? ownFolder;
  const aliases = Object.entries(tableAt(valueOf('paths'))).map(
    ([pattern, targets]) => [pattern, stringsOf(targets).map((target) => follow(aliasBase, target))] as const,
  );
  const listsFiles = valueOf('files') !== undefined || valueOf('include') !== undefined;
  return {
    path,
    baseUrl,
    paths: Object.fromEntries(aliases),
    rootDirs: pathsIn('rootDirs'),
    rootDir: pathsIn('rootDir')[0],
    outputFolders: [...pathsIn('declarationDir'), ...pathsIn('outDir')],
    customConditions: stringsOf(valueOf('customConditions')),
    allowsJavaScript: (valueOf('allowJs') ?? valueOf('checkJs') ?? baseNameOf(path) === 'jsconfig.json') === true,
    files: pathsIn('files'),
    include: listsFiles ? pathsIn('include') : [ownFolder],
    exclude: pathsIn('exclude'),
    references,
  };
}

export function createTsconfigReader(host: ModuleHost, packages: Packages): (path: string) => Tsconfig {
  const jsonOf = host.memoize((path) => readJson(host, path));

  function configFileAt(path: string): string | undefined {
    return [path, `${path}.json`, childPath(path, 'tsconfig.json')].find((candidate) => host.hasFile(candidate));
  }

  function findListed(owner: string, written: string, relation: string): string | undefined {
    const path = joinPath(folderOf(owner), written);
    const found = configFileAt(path);
    // These folders are installed or generated, so a fresh checkout lacks them.
    if (found === undefined && !/(?:node_modules|\.svelte-kit|\.nuxt)\//.test(path)) {
      const reason = isOutsideRoot(path) ? 'is outside the root' : 'was not found';
      host.warn(`${owner}: ${relation} ${JSON.stringify(written)}, which ${reason}; some imports may not resolve`);
    }
    return found;
  }

  function findBase(owner: string, written: string): string | undefined {
    if (/^(\.\.?([/\\]|$)|\/)/.test(written)) return findListed(owner, written, 'extends');
    const { name, subpath } = splitPackageSpecifier(written);
    const folder = packages.locate(name, folderOf(owner));
    if (folder === undefined) return undefined;
    const found = packages.at(folder);
    const exported = targetsOf(found?.exports ?? {}, childPath('.', subpath), () => true);
    const targets = [...exported, subpath || (stringOf(found?.fields['tsconfig']) ?? 'tsconfig.json')];
    return targets.map((target) => configFileAt(joinPath(folder, target))).find((path) => path?.endsWith('.json'));
  }

  /** Not memoized: what a file in a cycle contributes depends on where the cycle was entered. */
  function collectOptions(path: string, chain: readonly string[], options: Options): Options {
    const json = jsonOf(path);
    for (const written of stringsOf(json['extends'])) {
      const base = findBase(path, written);
      if (base === undefined) continue;
      if (chain.includes(base)) host.warn(`${path}: extends ${JSON.stringify(written)} in a cycle; remove one link`);
      else collectOptions(base, [...chain, base], options);
    }
    const { files, include, exclude } = json;
    const own: Table = { ...tableAt(json, 'compilerOptions'), files, include, exclude };
    for (const [name, value] of Object.entries(own)) {
      if (value !== undefined) options.set(name, { value, folder: folderOf(path) });
    }
    return options;
  }

  return host.memoize((path) => {
    const references = listOf(jsonOf(path)['references'])
      .filter(isObject)
      .flatMap((reference) => stringsOf(reference['path']))
      .flatMap((written) => findListed(path, written, 'references') ?? []);
    return interpret(path, collectOptions(path, [path], new Map()), references);
  });
}
