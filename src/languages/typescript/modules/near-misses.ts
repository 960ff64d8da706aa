/** The paths that a specifier points at when it resolves to no file of the workspace. */
import { posix } from 'node:path';
import type { ModuleHost, Surroundings } from '../../../facts/modules.js';
import { childPath, foldersUp, joinPath } from '../../common/module-paths.js';
import { isCode, withoutCodeExtension } from './files.js';
import { splitPackageSpecifier } from './packages.js';
import { matchKey } from './specifier-maps.js';
import type { Tsconfig } from './tsconfig.js';

const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];

/** Every file that a path can mean, the likeliest first. */
export function spellingsOf(path: string): string[] {
  const stems = isCode(path) ? [withoutCodeExtension(path)] : [path, `${path}/index`];
  return [path, ...stems.flatMap((stem) => EXTENSIONS.map((extension) => stem + extension)), `${path}.json`];
}

/** A leading slash is the machine's root, or to a development server the package's folder or its `public/`. */
export function rootedPaths(specifier: string, packageFolder: string): string[] {
  const served = [packageFolder, childPath(packageFolder, 'public')].map((folder) => joinPath(folder, `.${specifier}`));
  return [...served, posix.normalize(specifier)];
}

/** Empty for a specifier that looks like a package's name to this project. */
export function aliasedPaths(host: ModuleHost, specifier: string, config: Tsconfig | undefined): string[] {
  const alias = matchKey(config?.paths ?? {}, specifier);
  const targets = alias ? (config?.paths[alias.key] ?? []).map((target) => joinPath('', alias.expand(target))) : [];
  if (alias && !/^@?\*/.test(alias.key)) return targets;
  // A catch-all pattern and `baseUrl` fit any name, so they count only where the specifier's first folder is there.
  const below = specifier.length - specifier.indexOf('/');
  const fromBase = config?.baseUrl === undefined ? [] : [joinPath(config.baseUrl, specifier)];
  return [...targets, ...fromBase].filter((path) => specifier.includes('/') && host.hasFolder(path.slice(0, -below)));
}

/** The workspace's folder that a package manager has linked into `node_modules` under the specifier's name. */
export function linkedPackage(around: Surroundings, specifier: string, folder: string): string | undefined {
  const { name } = splitPackageSpecifier(specifier);
  for (const ancestor of foldersUp(folder)) {
    const real = around.realFolder(childPath(ancestor, `node_modules/${name}`));
    if (real !== undefined) return /^\.\.(?:\/|$)|(?:^|\/)node_modules\//.test(real) ? undefined : real;
  }
  return undefined;
}
