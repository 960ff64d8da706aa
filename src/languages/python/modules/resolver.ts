/** Module resolution for Python, without an interpreter or an installed environment. */
import type { LocalModule, ModuleHost, ModuleResolution, ModuleResolver } from '../../../facts/modules.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { childPath, foldersUp, joinPath } from '../../common/module-paths.js';
import { createImportRoots } from './import-roots.js';
import type { ImportRoot } from './projects.js';
import { DESCRIBED_MODULES, STANDARD_LIBRARY } from './standard-library.js';

const COMPILED_EXTENSION = /\.(pyx|pyx\.in|pyx\.tp|c|cc|cpp|cxx|rs|so|pyd)$/;

function isNamespace(module: LocalModule): boolean {
  return module.files.length === 0;
}

function notLocal(specifier: string): ModuleResolution {
  return DESCRIBED_MODULES.has(specifier) ? 'standard' : 'external';
}

export function createResolver(host: ModuleHost): ModuleResolver {
  const importRoots = createImportRoots(host);
  const namespaceOf = host.memoize((key): LocalModule => ({ files: [], folders: key.split('\0') }));

  const packageAt = host.memoize((folder): LocalModule | undefined => {
    const file = ['__init__.py', '__init__.pyi']
      .map((name) => childPath(folder, name))
      .find((path) => host.hasFile(path));
    return file === undefined ? undefined : { files: [file], folders: [folder] };
  });

  const moduleAt = host.memoize((path): LocalModule | undefined => {
    const file = [`${path}.py`, `${path}.pyi`].find((candidate) => host.hasFile(candidate));
    return packageAt(path) ?? (file === undefined ? undefined : { files: [file] });
  });

  /** As Python searches: the first package or module wins, and failing that all bare folders form one namespace. */
  function findAmong(paths: readonly string[]): LocalModule | undefined {
    for (const path of paths) {
      const found = path === '' ? packageAt(path) : moduleAt(path);
      if (found) return found;
    }
    const folders = [...new Set(paths)].filter((path) => host.hasFolder(path));
    return folders.length === 0 ? undefined : namespaceOf(folders.join('\0'));
  }

  function submodule(module: LocalModule, name: string): LocalModule | undefined {
    if (name === '' || !module.folders) return undefined;
    return findAmong(module.folders.map((folder) => childPath(folder, name)));
  }

  function compiledSourcesOf(parent: LocalModule, name: string): string[] {
    return (parent.folders ?? []).flatMap((folder) =>
      host.filesIn(folder).filter((path) => baseNameOf(path).startsWith(`${name}.`) && COMPILED_EXTENSION.test(path)),
    );
  }

  function descend(start: LocalModule, names: readonly string[], isRelative: boolean): ModuleResolution {
    let module = start;
    let isOwned = isRelative;
    for (const name of names) {
      // An installed distribution can add to a namespace, so a name that is absent from one is not missing.
      isOwned ||= !isNamespace(module);
      const child = submodule(module, name);
      if (!child) return isOwned && compiledSourcesOf(module, name).length === 0 ? 'missing' : 'external';
      module = child;
    }
    return module;
  }

  function resolveRelative(specifier: string, folder: string): ModuleResolution {
    const dotted = specifier.replace(/^\.+/, '');
    const base = foldersUp(folder)[specifier.length - dotted.length - 1];
    if (base === undefined) return packageAt('') ? 'external' : 'missing';
    return descend(packageAt(base) ?? namespaceOf(base), dotted === '' ? [] : dotted.split('.'), true);
  }

  /** Tells a namespace package from a folder such as `redis/` that holds a service's configuration. */
  const mayHoldPython = host.memoize((folder) => {
    const files = host.filesIn(folder);
    if (files.length === 0 || files.some((path) => /\.pyi?$/.test(path))) return true;
    return host.filesNamed('__init__.py').some((path) => path.startsWith(`${folder}/`));
  });

  function findTopLevel(name: string, folder: string): LocalModule | undefined {
    const pathsIn = (roots: readonly ImportRoot[]): string[] =>
      roots.flatMap((root) => {
        if (root.packageName === undefined) return [childPath(root.folder, name)];
        return root.packageName === name ? [root.folder] : [];
      });
    const roots = importRoots.around(folder);
    if (STANDARD_LIBRARY.has(name) || DESCRIBED_MODULES.has(name)) {
      const shadow = findAmong(pathsIn(roots.filter((root) => root.shadowsStandard)));
      return shadow && !isNamespace(shadow) ? shadow : undefined;
    }
    const own = findAmong(pathsIn(roots));
    if (own && !isNamespace(own)) return own;
    return findAmong([...(own?.folders ?? []), ...pathsIn(importRoots.offering(name, folder))]);
  }

  function resolveAbsolute(specifier: string, folder: string): ModuleResolution {
    const [name = '', ...rest] = specifier.split('.');
    const top = name === '' ? undefined : findTopLevel(name, folder);
    if (!top) return notLocal(specifier);
    if (isNamespace(top) && rest.length === 0 && !top.folders?.some(mayHoldPython)) return 'external';
    const resolution = descend(top, rest, false);
    return resolution === 'missing' && !top.folders ? notLocal(specifier) : resolution;
  }

  const resolveKey = host.memoize((key) => {
    const [folder = '', specifier = ''] = key.split('\0');
    return specifier.startsWith('.') ? resolveRelative(specifier, folder) : resolveAbsolute(specifier, folder);
  });

  function resolve(specifier: string, importer: string): ModuleResolution {
    const resolution = resolveKey(`${folderOf(importer)}\0${specifier}`);
    // A `redis.py` that says `import redis` means the library: it could not work with its folder on the path.
    const isOwnName = typeof resolution !== 'string' && resolution.files[0] === importer && !resolution.folders;
    return isOwnName && !specifier.includes('.') ? notLocal(specifier) : resolution;
  }

  const trace: ModuleResolver['trace'] = (specifier, importer) => {
    const resolution = resolve(specifier, importer);
    if (typeof resolution === 'object' || resolution === 'standard') return resolution;
    const [, dots = '', dotted = ''] = /^(\.*)(.*)/.exec(specifier) ?? [];
    const names = dotted.split('.');
    const name = names.pop() ?? '';
    const parent = dots === '' && names.length === 0 ? 'external' : resolve(dots + names.join('.'), importer);
    const [compiled] = typeof parent === 'object' ? compiledSourcesOf(parent, name) : [];
    if (compiled !== undefined) return { files: [compiled] };
    if (dots === '' && resolution === 'external') return resolution;
    const relative = joinPath(folderOf(importer), `./${'../'.repeat(Math.max(dots.length - 1, 0))}${names.join('/')}`);
    const folders = dots === '' ? (typeof parent === 'object' ? (parent.folders ?? []) : []) : [relative];
    const stems = folders.map((folder) => childPath(folder, name));
    return { paths: stems.flatMap((stem) => [`${stem}/__init__.py`, `${stem}.py`, `${stem}.pyi`]) };
  };

  return { resolve, trace, submodule };
}
