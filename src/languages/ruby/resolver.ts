/** What `require` loads, and which of the files that open one class belong to the same program. */
import { posix } from 'node:path';
import type { ModuleHost, ModuleResolver } from '../../facts/modules.js';
import { baseNameOf, childOf, folderOf } from '../../workspace/paths.js';
import { nearestTo } from '../common/namespaces.js';

/** The folders that gems and test runners put on the load path. */
const LOAD_PATH = /(?:^|\/)(?:lib|test|spec)\/$/;

export function isTestFile(path: string): boolean {
  return /_(?:spec|test)\.rb$/.test(path) || /(?:^|\/)(?:tests?|spec)\//.test(path.replace(/(?:^|\/)lib\/.*/, ''));
}

export function createResolver(host: ModuleHost): ModuleResolver {
  const applicationOf: (folder: string) => string = host.memoize((folder) =>
    folder === '' || host.hasFile(childOf(folder, 'Gemfile')) ? folder : applicationOf(folderOf(folder)),
  );
  const isOnLoadPath = (prefix: string): boolean =>
    LOAD_PATH.test(prefix) || host.settings.importRoots.includes(prefix.slice(0, -1));
  return {
    resolve(specifier, importer) {
      const file = /\.(?:rb|rake)$/.test(specifier) ? specifier : `${specifier}.rb`;
      if (specifier.startsWith('.')) {
        const path = posix.join(folderOf(importer), file);
        // A compiled extension is not in the repository.
        return host.hasFile(path) ? { files: [path] } : /\.(?:so|bundle)$/.test(specifier) ? 'external' : 'missing';
      }
      const found = host
        .filesNamed(baseNameOf(file))
        .filter((path) => path !== importer && path.endsWith(file) && isOnLoadPath(path.slice(0, -file.length)));
      return found.length > 0 ? { files: nearestTo(found, importer).slice(0, 1) } : 'external';
    },
    visibleAmong(paths, from) {
      if (paths.length === 1) return paths;
      const own = applicationOf(folderOf(from));
      const inApplication = paths.filter((path) => applicationOf(folderOf(path)) === own);
      const candidates = inApplication.length > 0 ? inApplication : paths;
      // What a test adds to a class is not there when the program runs.
      const shipped = candidates.filter((path) => !isTestFile(path));
      if (shipped.length === 0) return candidates;
      return isTestFile(from) && paths.includes(from) ? [...shipped, from].sort() : shipped;
    },
  };
}
