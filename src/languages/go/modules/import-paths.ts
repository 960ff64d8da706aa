/** Which folder an import path means. */
import type { ModuleHost } from '../../../facts/modules.js';
import { baseNameOf } from '../../../workspace/paths.js';
import { childPath, foldersUp, isOutsideRoot, joinPath, pathBelow, sharedDepth } from '../../common/module-paths.js';
import { readModuleFile, type ModuleFile } from './module-files.js';

/** The folder lies outside the root for a module that is replaced with one there, and for a relative path. */
export type Location = { readonly folder: string } | 'external' | 'missing';

/** A folder that provides the import paths that start with a prefix. */
interface Mount {
  readonly prefix: string;
  readonly folder: string;
}

const STANDARD_ROOTS = new Set(
  `archive bufio bytes cmp compress container context crypto database debug embed encoding errors expvar flag fmt go
  hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv
  strings structs sync syscall testing text time unicode unique unsafe weak`.split(/\s+/),
);

function firstElementOf(importPath: string): string {
  return importPath.split('/', 1)[0] ?? '';
}

function mountsOf(module: ModuleFile | undefined): Mount[] {
  if (module?.modulePath === undefined) return [];
  return [{ prefix: module.modulePath === 'std' ? '' : module.modulePath, folder: module.folder }];
}

function replacementsOf(file: ModuleFile | undefined): Mount[] {
  return (file?.replaces ?? []).map(({ modulePath, folder }) => ({ prefix: modulePath, folder }));
}

export function createLocator(host: ModuleHost): (importPath: string, folder: string) => Location {
  const fileAt = host.memoize((path) => (host.hasFile(path) ? readModuleFile(host, path) : undefined));
  const moduleAt = (folder: string): ModuleFile | undefined => fileAt(childPath(folder, 'go.mod'));
  const holdsGo = host.memoize(
    (folder) => !isOutsideRoot(folder) && host.filesIn(folder).some((path) => path.endsWith('.go')),
  );
  const moduleFolderOf = host.memoize((folder) => foldersUp(folder).find((ancestor) => moduleAt(ancestor)));

  /** What a module's own files and its workspace say, in order of precedence. */
  const buildListOf = host.memoize((folder) => {
    const own = moduleAt(folder);
    const [nearest] = foldersUp(folder).flatMap((ancestor) => fileAt(childPath(ancestor, 'go.work')) ?? []);
    const workspace = nearest?.uses.includes(folder) ? nearest : undefined;
    const members = (workspace?.uses ?? []).map(moduleAt);
    return {
      mounts: [...[own, ...members].flatMap(mountsOf), ...[workspace, own, ...members].flatMap(replacementsOf)],
      vendors: [workspace?.folder ?? [], folder].flat().map((owner) => childPath(owner, 'vendor')),
      requires: own?.requires ?? [],
    };
  });

  const repositoryMounts = host.memoize(() =>
    host
      .filesNamed('go.mod')
      .filter((path) => !/(^|\/)(testdata|vendor)\//.test(path))
      .flatMap((path) => mountsOf(fileAt(path))),
  );

  function firstWithGo(folders: readonly string[]): Location | undefined {
    const folder = folders.find((candidate) => holdsGo(candidate));
    return folder === undefined ? undefined : { folder };
  }

  function locateFromModule(importPath: string, moduleFolder: string | undefined): Location {
    const list = moduleFolder === undefined ? undefined : buildListOf(moduleFolder);
    const covers = (mount: Mount): boolean => pathBelow(mount.prefix, importPath) !== undefined;
    const isStandard = STANDARD_ROOTS.has(firstElementOf(importPath));
    const declared = (list?.mounts ?? []).filter(covers);
    const others = repositoryMounts('')
      .filter((mount) => covers(mount) && (mount.prefix === '' || !isStandard))
      .sort((a, b) => sharedDepth(b.folder, moduleFolder ?? '') - sharedDepth(a.folder, moduleFolder ?? ''));
    const mounts = [...declared, ...others].sort((a, b) => b.prefix.length - a.prefix.length);
    const vendored = (): Location | undefined =>
      firstWithGo((list?.vendors ?? []).map((vendor) => childPath(vendor, importPath)));

    for (const mount of mounts) {
      const folder = childPath(mount.folder, pathBelow(mount.prefix, importPath) ?? '');
      if (isOutsideRoot(folder)) return vendored() ?? { folder };
      if (holdsGo(folder)) return (declared.includes(mount) ? undefined : vendored()) ?? { folder };
    }
    const prefix = mounts[0]?.prefix ?? '';
    const isRequired = (list?.requires ?? []).some(
      (required) => required.length > prefix.length && pathBelow(required, importPath) !== undefined,
    );
    return vendored() ?? (prefix === '' || isStandard || isRequired ? 'external' : 'missing');
  }

  const locateKey = host.memoize((key) => {
    const [importPath = '', moduleFolder] = key.split('\0');
    return locateFromModule(importPath, moduleFolder);
  });

  /** Without a go.mod, the root is a GOPATH, or a checkout that the import path names. */
  function locateWithoutModule(importPath: string, folder: string): Location | undefined {
    const ancestors = foldersUp(folder);
    const elements = importPath.split('/');
    const candidates = ancestors.map((ancestor) => childPath(ancestor, `vendor/${importPath}`));
    if (STANDARD_ROOTS.has(firstElementOf(importPath))) return firstWithGo(candidates);
    const sourceFolders = ancestors.filter((ancestor) => ancestor === '' || baseNameOf(ancestor) === 'src');
    candidates.push(...sourceFolders.map((source) => childPath(source, importPath)));
    for (const [index, element] of elements.entries()) {
      if (element === host.rootName) candidates.push(elements.slice(index + 1).join('/'));
    }
    return firstWithGo(candidates);
  }

  return (importPath, folder) => {
    if (importPath === '' || importPath === 'C') return 'external';
    if (/^\.\.?(\/|$)/.test(importPath)) {
      const target = joinPath(folder, importPath);
      return isOutsideRoot(target) ? { folder: target } : (firstWithGo([target]) ?? 'missing');
    }
    const moduleFolder = moduleFolderOf(folder);
    if (moduleFolder !== undefined) return locateKey(`${importPath}\0${moduleFolder}`);
    return locateWithoutModule(importPath, folder) ?? locateKey(importPath);
  };
}
