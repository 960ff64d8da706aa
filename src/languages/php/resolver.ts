/** Files that are included by path, and which of several files Composer's autoloader would take a class from. */
import type { ModuleHost, ModuleResolver } from '../../facts/modules.js';
import { posix } from 'node:path';
import { folderOf } from '../../workspace/paths.js';
import { reasonOf, stringsOf, tableAt } from '../common/manifest-values.js';
import { nearestTo } from '../common/namespaces.js';
import { inside, ROOT_NAMESPACE } from './names.js';

interface Mapping {
  readonly namespace: string;
  /** Ends in a slash, unless it is the root. */
  readonly prefix: string;
}

function readMappings(host: ModuleHost, path: string): Mapping[] {
  let manifest: unknown;
  try {
    manifest = JSON.parse(host.readText(path) ?? '{}');
  } catch (error) {
    host.warn(`${path}: ${reasonOf(error)}`);
  }
  return ['autoload', 'autoload-dev']
    .flatMap((section) => Object.entries(tableAt(manifest, section, 'psr-4')))
    .flatMap(([namespace, folders]) =>
      stringsOf(folders).map((folder) => ({
        namespace: inside(ROOT_NAMESPACE, namespace.split('\\')),
        prefix: posix.join(folderOf(path), folder, './').replace(/^\.\/$/, ''),
      })),
    );
}

export function createResolver(host: ModuleHost): ModuleResolver {
  const mappingsAround: (folder: string) => readonly Mapping[] = host.memoize((folder) => [
    ...readMappings(host, posix.join(folder, 'composer.json')),
    ...(folder === '' ? [] : mappingsAround(folderOf(folder))),
  ]);
  const isAutoloaded = (path: string, name: string): boolean =>
    mappingsAround(folderOf(path)).some(
      ({ namespace, prefix }) =>
        path.startsWith(prefix) && inside(namespace, path.slice(prefix.length, -'.php'.length).split('/')) === name,
    );
  return {
    resolve(specifier, importer) {
      const found = [posix.join(folderOf(importer), specifier), posix.normalize(specifier)].find(
        (path, attempt) => (attempt === 0 || !specifier.startsWith('.')) && host.hasFile(path),
      );
      if (found !== undefined) return { files: [found] };
      // A bare path may be anywhere on the include path.
      return specifier.startsWith('.') && !/\bvendor\/|autoload\.php$/.test(specifier) ? 'missing' : 'external';
    },
    visibleAmong(paths, from, name) {
      if (paths.length === 1) return paths;
      if (paths.includes(from)) return [from];
      const autoloaded = paths.filter((path) => isAutoloaded(path, name));
      return nearestTo(autoloaded.length > 0 ? autoloaded : paths, from);
    },
  };
}
