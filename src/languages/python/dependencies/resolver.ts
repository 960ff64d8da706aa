/** Finds the stubs and modules of the distributions in an environment. */
import { isOutsideWorkspace, type DependencyResolverFactory } from '../../../facts/dependencies.js';
import type { LocalModule, ModuleResolution } from '../../../facts/modules.js';
import { diskFolderOf, firstResult } from '../../common/dependency-paths.js';
import { foldersUp } from '../../common/module-paths.js';
import { DESCRIBED_MODULES, STANDARD_LIBRARY } from '../modules/standard-library.js';
import { createEnvironmentFinder } from './environments.js';

const IN_SITE = /^(.*\/site-packages)(?:\/(.*))?$/;
const ENDINGS = ['/__init__.pyi', '/__init__.py', '.pyi', '.py'];

export const createDependencyResolver: DependencyResolverFactory = (workspace, disk) => {
  const environmentOf = createEnvironmentFinder(workspace, disk);

  /**
   * The first package or module among some paths, or else the namespace that their folders form.
   * A package keeps the later folders, since stubs may cover only some of its modules.
   */
  const moduleAmong = workspace.memoize((key): LocalModule | undefined => {
    const paths = key.split('\0');
    const candidates = paths.flatMap((path) => ENDINGS.map((ending) => path + ending));
    const file = candidates.find((candidate) => disk.hasFile(candidate));
    const files = file === undefined ? [] : [disk.realPath(file)];
    if (file !== undefined && !/\/__init__\.pyi?$/.test(file)) return { files };
    const folders = paths.filter((path) => disk.hasFolder(path)).map((path) => disk.realPath(path));
    return folders.length === 0 ? undefined : { files, folders };
  });

  function submodule(module: LocalModule, name: string): LocalModule | undefined {
    if (name === '' || !module.folders) return undefined;
    return moduleAmong(module.folders.map((folder) => `${folder}/${name}`).join('\0'));
  }

  function descend(start: LocalModule | undefined, names: readonly string[]): LocalModule | undefined {
    let module = start;
    for (const name of names) module &&= submodule(module, name);
    return module;
  }

  function findInSites([name = '', ...rest]: readonly string[], sites: readonly string[]): LocalModule | undefined {
    if (name === '' || sites.length === 0) return undefined;
    const paths = [`${name}-stubs`, name].flatMap((each) => sites.map((site) => `${site}/${each}`));
    return descend(moduleAmong(paths.join('\0')), rest);
  }

  function findRelative(specifier: string, folder: string): LocalModule | undefined {
    const dotted = specifier.replace(/^\.+/, '');
    const names = dotted === '' ? [] : dotted.split('.');
    const base = foldersUp(folder)[specifier.length - dotted.length - 1];
    if (base === undefined) return undefined;
    const [, site, below = ''] = IN_SITE.exec(base) ?? [];
    if (site === undefined) return descend(moduleAmong(base), names);
    // Going by the package's name reaches its stubs and its code alike, from either.
    const owner = below.replace(/^([^/]+)-stubs(?=\/|$)/, '$1').split('/');
    return findInSites([...owner, ...names], [site]);
  }

  const resolveKey = workspace.memoize((key): ModuleResolution => {
    const [folder = '', origin, specifier = ''] = key.split('\0');
    const isDependency = origin === 'dependency';
    if (specifier.startsWith('.')) return (isDependency ? findRelative(specifier, folder) : undefined) ?? 'external';
    if (DESCRIBED_MODULES.has(specifier)) return 'standard';
    const names = specifier.split('.');
    if (STANDARD_LIBRARY.has(names[0] ?? '')) return 'external';
    if (!isDependency) return findInSites(names, environmentOf(folder)) ?? 'external';
    // An installer that links files leaves them with real paths outside any environment.
    const own = IN_SITE.exec(folder)?.[1];
    const searches = [() => (own === undefined ? [] : [own]), () => environmentOf(own ?? disk.root)];
    return firstResult(searches, (sites) => findInSites(names, sites())) ?? 'external';
  });

  return {
    resolve(specifier, importer) {
      const origin = isOutsideWorkspace(importer) ? 'dependency' : 'workspace';
      return resolveKey(`${diskFolderOf(disk, importer)}\0${origin}\0${specifier}`);
    },
    submodule,
  };
};
