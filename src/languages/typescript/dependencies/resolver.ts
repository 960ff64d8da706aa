/** Finds the declarations of the packages in `node_modules`. */
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { isOutsideWorkspace, type DependencyResolverFactory } from '../../../facts/dependencies.js';
import type { ImportStyle, LocalModule, ModuleResolution } from '../../../facts/modules.js';
import { baseNameOf } from '../../../workspace/paths.js';
import { diskFolderOf, firstResult } from '../../common/dependency-paths.js';
import { tableAt } from '../../common/manifest-values.js';
import { foldersUp } from '../../common/module-paths.js';
import { splitPackageSpecifier } from '../modules/packages.js';
import { createInstalledPackages, mappedTargets, type Wanted } from './installed-package.js';

const RELATIVE = /^\.\.?(\/|$)/;
const NAMES_A_FOLDER = /(^|\/)\.{0,2}$/;
const PACKAGE_SPECIFIER = /^(@[^/]+\/)?[^/@#.:][^/:]*(\/|$)/;
const SEARCH_ORDER: readonly Wanted[] = ['types', 'scripts'];

function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@([^/]+)\//, '$1__')}`;
}

export const createDependencyResolver: DependencyResolverFactory = (workspace, disk) => {
  const packages = createInstalledPackages(workspace, disk);
  const moduleOfFile = workspace.memoize((path): LocalModule => ({ files: [path] }));

  const installFoldersOf = workspace.memoize((folder) =>
    foldersUp(folder)
      .filter((ancestor) => baseNameOf(ancestor) !== 'node_modules')
      .map((ancestor) => `${ancestor}/node_modules`)
      .filter((installed) => disk.hasInstallFolder(installed)),
  );

  function findPackage(specifier: string, folder: string, style: ImportStyle, wanted: Wanted): string | undefined {
    if (isBuiltin(specifier) || !PACKAGE_SPECIFIER.test(specifier)) return undefined;
    const { name, subpath } = splitPackageSpecifier(specifier);
    const names = wanted === 'types' ? [name, typesPackageOf(name)] : [name];
    const places = installFoldersOf(folder).flatMap((installed) => names.map((each) => `${installed}/${each}`));
    return firstResult(places, (place) =>
      disk.hasFolder(place) ? packages.findEntry(place, subpath, style, wanted) : undefined,
    );
  }

  /** Of a workspace's own paths, only those into an install folder are followed: no other would be watched. */
  function findRelative(specifier: string, folder: string, isDependency: boolean, wanted: Wanted): string | undefined {
    const path = posix.join(`${folder}/`, specifier, NAMES_A_FOLDER.test(specifier) ? '/' : '');
    const installed = /^.*\/node_modules(?=\/)/.exec(path)?.[0];
    const isReachable = isDependency || (installed !== undefined && disk.hasInstallFolder(installed));
    return isReachable ? packages.findPath(path, wanted) : undefined;
  }

  /** Follows the `imports` of the package around a folder. */
  function findPrivate(specifier: string, folder: string, style: ImportStyle, wanted: Wanted): string | undefined {
    const importsAt = (owner: string): unknown => packages.manifestAt(owner)?.['imports'];
    const owner = foldersUp(folder).find(importsAt);
    if (owner === undefined) return undefined;
    return firstResult(mappedTargets(tableAt(importsAt(owner)), specifier, style), (target) =>
      RELATIVE.test(target)
        ? packages.findTarget(posix.join(owner, target), wanted)
        : findPackage(target, owner, style, wanted),
    );
  }

  const resolveKey = workspace.memoize((key): ModuleResolution => {
    const [folder = '', origin, written, specifier = ''] = key.split('\0');
    const style = written === 'require' ? written : 'import';
    const isDependency = origin === 'dependency';
    const found = firstResult(SEARCH_ORDER, (wanted) => {
      if (RELATIVE.test(specifier)) return findRelative(specifier, folder, isDependency, wanted);
      if (specifier.startsWith('#')) return isDependency ? findPrivate(specifier, folder, style, wanted) : undefined;
      return findPackage(specifier, folder, style, wanted);
    });
    return found === undefined ? 'external' : moduleOfFile(disk.realPath(found));
  });

  return {
    resolve(specifier, importer, style) {
      const origin = isOutsideWorkspace(importer) ? 'dependency' : 'workspace';
      return resolveKey(`${diskFolderOf(disk, importer)}\0${origin}\0${style}\0${specifier}`);
    },
  };
};
