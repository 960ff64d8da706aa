/** What SvelteKit, Nuxt and Vue's tools resolve by convention, or through generated files that are seldom committed. */
import type { LocalModule, ModuleHost } from '../../../facts/modules.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { childPath, foldersUp, joinPath } from '../../common/module-paths.js';
import { pascalCase } from '../components/names.js';
import { isCode } from './files.js';

export interface Frameworks {
  /** The path that an alias stands for when no tsconfig says so. */
  readonly aliasedPath: (specifier: string, folder: string) => string | undefined;
  /** Whether Nuxt generates the module. */
  readonly isGenerated: (specifier: string, folder: string) => boolean;
  readonly autoImportedComponent: (name: string, folder: string) => string | undefined;
  /** The files in one of Nuxt's folders, whose exports need no import. */
  readonly autoImportedFolder: (name: string, folder: string) => LocalModule | undefined;
}

const DECLARED_COMPONENT =
  /^\s*['"]?(\w+)['"]?: typeof import\(['"](\.[^'"]+)['"]\)(?:\[['"]default['"]\]|\.default)/gm;

function wordsOf(name: string): string[] {
  return pascalCase(name).split(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u);
}

/** Nuxt puts a component's folders before its name, less those that the name starts with already. */
function nuxtNameOf(path: string): string {
  const folders = path.replace(/(?:\.(?:client|server|global))?\.vue$/, '').split('/');
  const stem = folders.pop() ?? '';
  const own = stem.toLowerCase() === 'index' ? [] : wordsOf(stem);
  const prefix = folders.flatMap(wordsOf);
  const repeated = prefix.findIndex((_, from) => prefix.slice(from).every((word, at) => word === own[at]));
  return [...(repeated < 0 ? prefix : prefix.slice(0, repeated)), ...own].join('');
}

export function createFrameworks(host: ModuleHost): Frameworks {
  const packageFolderOf = host.memoize(
    (folder) => foldersUp(folder).find((each) => host.hasFile(childPath(each, 'package.json'))) ?? '',
  );
  const configOf = (home: string, tool: string): string | undefined =>
    ['ts', 'js', 'mjs'].map((ending) => childPath(home, `${tool}.config.${ending}`)).find((path) => host.hasFile(path));

  const nuxtOf = host.memoize((home) => {
    const config = configOf(home, 'nuxt');
    if (config === undefined) return undefined;
    const text = host.readText(config) ?? '';
    const written = /\bsrcDir:\s*['"]([^'"]+)/.exec(text)?.[1] ?? (host.hasFolder(childPath(home, 'app')) ? 'app' : '');
    // A list of folders or a prefix changes the names, and only running the file would tell how.
    return { sources: joinPath(home, written), hasUsualNames: !/^\s*components:(?!\s*true\b)/m.test(text) };
  });

  /** `unplugin-vue-components` lists what it imports. */
  const declaredComponentsOf = host.memoize((home) => {
    const lists = host.filesNamed('components.d.ts').filter((path) => packageFolderOf(folderOf(path)) === home);
    return new Map(
      lists.flatMap((list) =>
        Array.from(
          (host.readText(list) ?? '').matchAll(DECLARED_COMPONENT),
          ([, name = '', path = '']) => [name, joinPath(folderOf(list), path)] as const,
        ),
      ),
    );
  });

  /** Folders cannot be listed, so each way to divide the name into folders and a file is tried. */
  function findNuxtComponent(root: string, folder: string, name: string, words: readonly string[]): string | undefined {
    const isNamed = (path: string): boolean =>
      path.endsWith('.vue') && nuxtNameOf(path.slice(root.length + 1)) === name;
    let found = host.filesIn(folder).find(isNamed);
    for (let count = 1; count <= words.length && found === undefined; count++) {
      const [joined, dashed] = [words.slice(0, count).join(''), words.slice(0, count).join('-').toLowerCase()];
      for (const spelling of new Set([joined, dashed, joined.charAt(0).toLowerCase() + joined.slice(1)])) {
        const inner = childPath(folder, spelling);
        if (host.hasFolder(inner)) found ??= findNuxtComponent(root, inner, name, words.slice(count));
      }
    }
    return found;
  }

  const moduleOfFolder = host.memoize((folder) => {
    const files = host.filesIn(folder).filter((path) => isCode(path) && !/\.(?:test|spec)\./.test(baseNameOf(path)));
    return files.length > 0 ? { files } : undefined;
  });

  return {
    aliasedPath(specifier, folder) {
      const [, alias, rest = ''] = /^(\$lib|[@~]{1,2})(?:\/(.*))?$/.exec(specifier) ?? [];
      if (alias === undefined) return undefined;
      const home = packageFolderOf(folder);
      const lib = childPath(home, 'src/lib');
      if (alias === '$lib') return host.hasFolder(lib) ? joinPath(lib, rest) : undefined;
      const sources = nuxtOf(home)?.sources;
      if (sources !== undefined) return joinPath(alias.length === 2 ? home : sources, rest);
      return alias === '@' && configOf(home, 'vue') ? joinPath(childPath(home, 'src'), rest) : undefined;
    },
    isGenerated: (specifier, folder) =>
      /^#(?:app|imports|components|build)\b/.test(specifier) && nuxtOf(packageFolderOf(folder)) !== undefined,
    autoImportedComponent(name, folder) {
      const home = packageFolderOf(folder);
      const [declared, nuxt] = [declaredComponentsOf(home).get(name), nuxtOf(home)];
      if (declared !== undefined || !nuxt?.hasUsualNames) return declared;
      const root = childPath(nuxt.sources, 'components');
      const find = (wanted: string): string | undefined => findNuxtComponent(root, root, wanted, wordsOf(wanted));
      return find(name) ?? (name.startsWith('Lazy') ? find(name.slice('Lazy'.length)) : undefined);
    },
    autoImportedFolder(name, folder) {
      const nuxt = nuxtOf(packageFolderOf(folder));
      return nuxt && moduleOfFolder(childPath(nuxt.sources, name));
    },
  };
}
