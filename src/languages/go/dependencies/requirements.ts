/** From a go.mod's requirements and replacements to the folders that hold those modules. */
import { posix } from 'node:path';
import { dependencyPathOf } from '../../common/dependency-paths.js';
import { directivesOf, FOLDER_PATH } from '../modules/module-files.js';

export interface ModuleFolder {
  readonly modulePath: string;
  readonly folder: string;
}

/** A go.mod or go.work, and the folder that its relative paths start from. */
export interface Manifest {
  readonly folder: string;
  readonly text: string;
}

/** The cache spells a capital as `!` and its small letter, for file systems that ignore case. */
export function cachedFolder(cache: string, modulePath: string, version: string): string {
  return `${cache}/${`${modulePath}@${version}`.replace(/[A-Z]/g, (capital) => `!${capital.toLowerCase()}`)}`;
}

/** The module of the cache that a folder lies in. */
export function cachedModuleAround(cache: string, folder: string): ModuleFolder | undefined {
  const found = folder.startsWith(`${cache}/`) ? /^([^@]+)@[^/]+/.exec(folder.slice(cache.length + 1)) : null;
  if (!found) return undefined;
  const modulePath = (found[1] ?? '').replace(/!([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return { modulePath, folder: `${cache}/${found[0]}` };
}

/** What `module` requires. Earlier manifests' replacements win, and within one, that of the exact version. */
export function requiredModules(cache: string, module: Manifest, replacers: readonly Manifest[]): ModuleFolder[] {
  const replacements = replacers.flatMap(({ folder, text }) =>
    directivesOf(text)
      .filter(([verb]) => verb === 'replace')
      .map(([, modulePath, ...rest]) => {
        const arrow = rest.indexOf('=>');
        const [target = '', version = ''] = rest.slice(arrow + 1);
        const replaced = FOLDER_PATH.test(target)
          ? (dependencyPathOf(target) ?? posix.join(folder, target.replaceAll('\\', '/')).replace(/\/$/, ''))
          : cachedFolder(cache, target, version);
        return { modulePath, version: arrow > 0 ? rest[0] : undefined, folder: replaced };
      })
      .sort((left, right) => Number(left.version === undefined) - Number(right.version === undefined)),
  );
  return directivesOf(module.text).flatMap(([verb, modulePath, version]) => {
    if (verb !== 'require' || modulePath === undefined || version === undefined) return [];
    const replaced = replacements.find(
      (each) => each.modulePath === modulePath && (each.version ?? version) === version,
    );
    return [{ modulePath, folder: replaced?.folder ?? cachedFolder(cache, modulePath, version) }];
  });
}
