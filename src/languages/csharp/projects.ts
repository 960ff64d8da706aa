/** Which project a file is compiled in, and what that lets it see. MSBuild's conditions and properties are not evaluated. */
import { posix } from 'node:path';
import type { ModuleHost, ModuleResolver } from '../../facts/modules.js';
import { childOf, folderOf } from '../../workspace/paths.js';
import { nearestTo } from '../common/namespaces.js';
import { extensionName, GLOBAL_USINGS, partsName, ROOT_NAMESPACE } from './names.js';

const SHARED_SETTINGS = ['Directory.Build.props', 'Directory.Build.targets'];

/** The attributes of each element with this name. */
function itemsIn(projectText: string, element: string): ReadonlyMap<string, string>[] {
  const tags = projectText.replace(/<!--[^]*?-->/g, '').matchAll(new RegExp(`<${element}\\s[^<>]*>`, 'g'));
  return [...tags].map(
    ([tag]) =>
      new Map([...tag.matchAll(/\b(\w+)\s*=\s*(["'])(.*?)\2/g)].map(([, name = '', , value = '']) => [name, value])),
  );
}

function referencedProjects(project: string, text: string): string[] {
  return itemsIn(text, 'ProjectReference').flatMap((item) =>
    (item.get('Include')?.split(';') ?? []).map((path) => posix.join(folderOf(project), path.replaceAll('\\', '/'))),
  );
}

export function createResolver(host: ModuleHost): ModuleResolver {
  const nearest = (isWanted: (folder: string) => string | undefined): ((folder: string) => string | undefined) => {
    const from: (folder: string) => string | undefined = host.memoize(
      (folder) => isWanted(folder) ?? (folder === '' ? undefined : from(folderOf(folder))),
    );
    return from;
  };
  const projectAbove = nearest((folder) => host.filesIn(folder).find((path) => path.endsWith('.csproj')));
  const projectOf = (path: string): string | undefined => projectAbove(folderOf(path));
  const settingsAbove = SHARED_SETTINGS.map((name) =>
    nearest((folder) => (host.hasFile(childOf(folder, name)) ? childOf(folder, name) : undefined)),
  );
  const reachOf = host.memoize((project) => {
    const reached = new Set([project]);
    for (const each of reached)
      for (const next of referencedProjects(each, host.readText(each) ?? '')) reached.add(next);
    return reached;
  });
  const usingsOf = host.memoize((project) => {
    const files = [...settingsAbove.flatMap((above) => above(folderOf(project)) ?? []), project];
    const names = new Set<string>();
    for (const item of files.flatMap((path) => itemsIn(host.readText(path) ?? '', 'Using'))) {
      if (item.has('Alias')) continue;
      for (const name of item.get('Include')?.split(';') ?? []) names.add(`${ROOT_NAMESPACE}.${name.trim()}`);
      for (const name of item.get('Remove')?.split(';') ?? []) names.delete(`${ROOT_NAMESPACE}.${name.trim()}`);
    }
    return [...names];
  });

  return {
    resolve: () => 'external',
    openedByBuild(path) {
      const project = projectOf(path);
      return project === undefined ? [] : usingsOf(project);
    },
    visibleAmong(paths, from, name) {
      const project = projectOf(from);
      const own = paths.filter((path) => projectOf(path) === project);
      if (name.endsWith(GLOBAL_USINGS) || name.endsWith(partsName(''))) return own;
      if (paths.length === 1) return paths;
      const reach = project === undefined ? undefined : reachOf(project);
      const reached = paths.filter((path) => reach?.has(projectOf(path) ?? '') ?? true);
      // A file can also be linked into a project, or a reference be spelled with a property.
      const visible = reached.length > 0 ? reached : paths;
      return name.endsWith(extensionName('')) ? visible : nearestTo(own.length > 0 ? own : visible, from);
    },
  };
}
