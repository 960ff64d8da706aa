/** Finds the `site-packages` folders of the environment that a project runs in, without running Python. */
import type { Disk } from '../../../facts/dependencies.js';
import type { ModuleHost } from '../../../facts/modules.js';
import { dependencyPathOf, firstResult } from '../../common/dependency-paths.js';
import { foldersUp } from '../../common/module-paths.js';

const USUAL_NAMES = ['.venv', 'venv', 'env'];
const VARIABLES = ['VIRTUAL_ENV', 'CONDA_PREFIX'];

/** The nearest environment wins over the active one, which may belong to the project that the shell was last in. */
export function createEnvironmentFinder(
  workspace: Pick<ModuleHost, 'memoize'>,
  disk: Disk,
): (folder: string) => readonly string[] {
  function sitesOf(prefix: string): string[] | undefined {
    const libraries = ['lib', 'lib64'].flatMap((library) =>
      disk
        .namesIn(`${prefix}/${library}`)
        .filter((name) => /^(python|pypy)\d/.test(name))
        .sort((left, right) => right.localeCompare(left, 'en', { numeric: true }))
        .map((name) => `${library}/${name}`),
    );
    const sites = [...libraries, 'Lib']
      .map((library) => `${prefix}/${library}/site-packages`)
      .filter((site) => disk.hasInstallFolder(site))
      .map((site) => disk.realPath(site));
    return sites.length === 0 ? undefined : [...new Set(sites)];
  }

  const environmentIn = workspace.memoize((folder) =>
    firstResult(USUAL_NAMES, (name) => {
      const prefix = `${folder}/${name}`;
      return disk.hasInstallFolder(prefix) && disk.hasFile(`${prefix}/pyvenv.cfg`) ? sitesOf(prefix) : undefined;
    }),
  );

  const activeEnvironment = workspace.memoize(() =>
    firstResult(VARIABLES, (variable) => {
      const prefix = dependencyPathOf(disk.variable(variable));
      return prefix !== undefined && disk.hasInstallFolder(prefix) ? sitesOf(prefix) : undefined;
    }),
  );

  return workspace.memoize((folder) => firstResult(foldersUp(folder), environmentIn) ?? activeEnvironment('') ?? []);
}
