/** Finds the packages of the standard library and of the module cache. */
import { posix } from 'node:path';
import { isOutsideWorkspace, type DependencyResolverFactory } from '../../../facts/dependencies.js';
import type { LocalModule, ModuleResolution } from '../../../facts/modules.js';
import { folderOf } from '../../../workspace/paths.js';
import { firstResult } from '../../common/dependency-paths.js';
import { childPath, foldersUp, pathBelow } from '../../common/module-paths.js';
import { parseConstraint, termsOfFileName } from '../modules/build-constraints.js';
import { directivesOf } from '../modules/module-files.js';
import { configuredPlatform, isTagSet } from '../modules/platforms.js';
import { importedPackageName } from '../modules/resolver.js';
import { DESCRIBED_PACKAGES } from '../prelude.js';
import { findModuleCache, findStandardLibrary } from './installation.js';
import { cachedModuleAround, requiredModules, type Manifest, type ModuleFolder } from './requirements.js';

export const createDependencyResolver: DependencyResolverFactory = (workspace, disk) => {
  const platform = configuredPlatform(workspace.settings.build);
  const isSet = (tag: string): boolean => isTagSet(platform, tag);
  const moduleCache = workspace.memoize(() => findModuleCache(disk));
  const standardLibrary = workspace.memoize(() => findStandardLibrary(disk));

  /** Files that need only cgo come last, so that they supply just the names that nothing else declares. */
  const packageIn = workspace.memoize((folder): LocalModule | undefined => {
    const files = disk
      .namesIn(folder)
      .filter((name) => /^[^_.].*(?<!_test)\.go$/.test(name) && termsOfFileName(name).every(isSet))
      .flatMap((name) => {
        const path = disk.realPath(`${folder}/${name}`);
        const header = disk.headerOf(path);
        return header ? [{ path, packageName: header.packageName, ...parseConstraint(header.buildCondition) }] : [];
      });
    const compiled = [
      ...files.filter((file) => file.holds(isSet)),
      ...files.filter((file) => !file.holds(isSet) && file.holds((tag) => tag === 'cgo' || isSet(tag))),
    ];
    const name = importedPackageName(compiled, folder);
    if (name === undefined) return undefined;
    return { files: compiled.filter((file) => file.packageName === name).map((file) => file.path) };
  });

  function workspaceManifest(folder: string, name: string): Manifest | undefined {
    const path = childPath(folder, name);
    if (!workspace.hasFile(path)) return undefined;
    return { folder: posix.join(disk.root, folder), text: workspace.readText(path) ?? '' };
  }

  const requirementsAt = workspace.memoize((folder): readonly ModuleFolder[] | undefined => {
    const own = workspaceManifest(folder, 'go.mod');
    if (!own) return undefined;
    const work = firstResult(foldersUp(folder), (ancestor) => workspaceManifest(ancestor, 'go.work'));
    return requiredModules(moduleCache(''), own, work ? [work, own] : [own]);
  });

  /** The repository decides the versions that a dependency is built with. Its outermost module is asked first. */
  const repositoryRequirements = workspace.memoize(() =>
    workspace
      .filesNamed('go.mod')
      .filter((path) => !/(^|\/)(testdata|vendor)\//.test(path))
      .sort((left, right) => left.split('/').length - right.split('/').length)
      .flatMap((path) => requirementsAt(folderOf(path)) ?? []),
  );

  const modulesOfDependency = workspace.memoize((folder): readonly ModuleFolder[] => {
    const cached = cachedModuleAround(moduleCache(''), folder);
    const home = cached?.folder ?? foldersUp(folder).find((ancestor) => disk.hasFile(`${ancestor}/go.mod`));
    if (home === undefined) return repositoryRequirements('');
    const text = disk.readText(`${home}/go.mod`) ?? '';
    // A fork keeps the module path of what it replaces.
    const modulePath = directivesOf(text).find(([verb]) => verb === 'module')?.[1] ?? cached?.modulePath;
    return [
      ...(modulePath === undefined ? [] : [{ modulePath, folder: home }]),
      ...repositoryRequirements(''),
      ...requiredModules(moduleCache(''), { folder: home, text }, []),
    ];
  });

  function findInModules(importPath: string, modules: readonly ModuleFolder[]): LocalModule | undefined {
    const providers = modules
      .filter(({ modulePath }) => pathBelow(modulePath, importPath) !== undefined)
      .sort((left, right) => right.modulePath.length - left.modulePath.length);
    for (const { modulePath, folder } of providers) {
      // A module of the repository is no dependency, and its files have workspace paths.
      const inRoot = pathBelow(disk.root, folder);
      if (inRoot !== undefined && workspace.hasFile(childPath(inRoot, 'go.mod'))) return undefined;
      if (!disk.hasInstallFolder(folder)) continue;
      const found = packageIn(disk.realPath(folder + importPath.slice(modulePath.length)));
      if (found) return found;
    }
    return undefined;
  }

  function findPackage(importPath: string, folder: string): LocalModule | undefined {
    const library = standardLibrary('');
    const isInLibrary = library !== undefined && pathBelow(library, folder) !== undefined;
    const mayBeStandard = library !== undefined && !/^[^/]*\./.test(importPath);
    const standard = mayBeStandard ? packageIn(`${library}/${importPath}`) : undefined;
    if (standard) return standard;
    if (isInLibrary) return packageIn(`${library}/vendor/${importPath}`);
    if (isOutsideWorkspace(folder)) return findInModules(importPath, modulesOfDependency(folder));
    return findInModules(importPath, firstResult(foldersUp(folder), requirementsAt) ?? []);
  }

  const resolveKey = workspace.memoize((key): ModuleResolution => {
    const [folder = '', importPath = ''] = key.split('\0');
    if (importPath === 'unsafe' || DESCRIBED_PACKAGES.has(importPath)) return 'standard';
    if (importPath === 'C' || /(^|\/)\.{0,2}(\/|$)/.test(importPath)) return 'external';
    return findPackage(importPath, folder) ?? 'external';
  });

  const packageOf = workspace.memoize((path): LocalModule => {
    const siblings = packageIn(folderOf(path));
    return siblings?.files.includes(path) ? siblings : { files: [path] };
  });

  return {
    resolve: (specifier, importer) => resolveKey(`${folderOf(importer)}\0${specifier}`),
    packageOf,
    methodScopeOf: packageOf,
  };
};
