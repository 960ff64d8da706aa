/** The folders that absolute imports start from: a reconstruction of `sys.path` for the code in a folder. */
import type { ModuleHost } from '../../../facts/modules.js';
import { folderOf } from '../../../workspace/paths.js';
import { childPath, foldersUp, joinPath, pathBelow, sharedDepth } from '../../common/module-paths.js';
import { PROJECT_MANIFESTS, readProject, type ImportRoot } from './projects.js';

export interface SearchRoot extends ImportRoot {
  /** Whether the folder surely comes before the standard library on the search path. */
  readonly shadowsStandard: boolean;
}

export interface ImportRoots {
  /** The roots of the folder's own code and of the projects around it, in search order. */
  readonly around: (folder: string) => readonly SearchRoot[];
  /** The roots of the repository's projects that offer a top-level name, the nearest to `folder` first. */
  readonly offering: (name: string, folder: string) => readonly ImportRoot[];
}

// A project under such a folder is sample data, and a `tests` package belongs to its own project alone.
const PRIVATE_FOLDER = /(^|\/)(tests?|test_?data|fixtures?|examples?|samples?|docs?|site-packages|node_modules)(\/|$)/;

export function createImportRoots(host: ModuleHost): ImportRoots {
  const projectAt = host.memoize((folder) => readProject(host, folder));
  const isPackage = host.memoize(
    (folder) => host.hasFile(childPath(folder, '__init__.py')) || host.hasFile(childPath(folder, '__init__.pyi')),
  );

  /** The folder of a script, or the parent of a module's top-most package. */
  function ownRoots(folder: string, sourceFolders: readonly string[]): SearchRoot[] {
    const ancestors = foldersUp(folder);
    const boundary = ancestors.findIndex((ancestor) => ancestor === '' || projectAt(ancestor) !== undefined);
    const topPackage = ancestors.slice(0, boundary).findLast(isPackage);
    const nearest = ancestors.find((ancestor) => !isPackage(ancestor));
    const roots = topPackage === undefined ? [] : [folderOf(topPackage)];
    // A folder without `__init__.py` inside a package is a subpackage, though a package below it may be a tree apart.
    if (nearest !== undefined && (topPackage === undefined || nearest !== folder)) roots.push(nearest);
    return roots.map((root, index) => ({
      folder: root,
      shadowsStandard: index === 0 && !sourceFolders.some((source) => pathBelow(source, root)),
    }));
  }

  const around = host.memoize((folder) => {
    const projects = foldersUp(folder).flatMap((ancestor) => projectAt(ancestor) ?? []);
    const sourceFolders = projects.flatMap((project) =>
      project.roots.map((root) => root.folder).filter((root) => root !== project.folder && root !== ''),
    );
    const declared: ImportRoot[] = [
      ...host.settings.importRoots.map((root) => ({ folder: joinPath('', root) })),
      ...projects.flatMap((project) => [...project.testRoots, ...project.roots]),
      { folder: '' },
    ];
    const roots: SearchRoot[] = [
      ...ownRoots(folder, sourceFolders),
      ...(isPackage('') ? [{ folder: '', packageName: host.rootName, shadowsStandard: true }] : []),
      ...declared.map((root) => ({ ...root, shadowsStandard: true })),
      { folder: 'src', shadowsStandard: false },
    ];
    const keys = roots.map((root) => `${root.folder}\0${root.packageName ?? ''}`);
    return roots
      .filter((_, index) => keys.indexOf(keys[index] ?? '') === index)
      .map((root) =>
        root.packageName === undefined && isPackage(root.folder) ? { ...root, shadowsStandard: false } : root,
      );
  });

  const sharedProjects = host.memoize(() => {
    const folders = new Set(PROJECT_MANIFESTS.flatMap((name) => host.filesNamed(name)).map(folderOf));
    return [...folders].filter((folder) => !PRIVATE_FOLDER.test(folder)).flatMap((folder) => projectAt(folder) ?? []);
  });

  const rootsOffering = host.memoize((name) => {
    if (PRIVATE_FOLDER.test(name)) return [];
    return sharedProjects('').flatMap((project) =>
      project.roots.filter((root) => {
        if (root.packageName !== undefined) return root.packageName === name;
        const path = childPath(root.folder, name);
        const installsModule = root.folder !== project.folder || project.modules.includes(name);
        return host.hasFolder(path) || (installsModule && host.hasFile(`${path}.py`));
      }),
    );
  });

  function offering(name: string, folder: string): ImportRoot[] {
    return rootsOffering(name).toSorted((a, b) => sharedDepth(b.folder, folder) - sharedDepth(a.folder, folder));
  }

  return { around, offering };
}
