/** Module resolution for TypeScript and JavaScript, in a repository that need not be installed or built. */
import { isBuiltin } from 'node:module';
import type {
  ImportStyle,
  LocalModule,
  ModuleHost,
  ModuleResolution,
  ModuleResolver,
  Sought,
  Surroundings,
} from '../../../facts/modules.js';
import { folderOf } from '../../../workspace/paths.js';
import { firstResult } from '../../common/dependency-paths.js';
import { nearestTo } from '../../common/namespaces.js';
import { AUTO_IMPORTED } from '../components/names.js';
import { createEntryPoints } from './entry-points.js';
import { dialectOf, findFile, findFileOrIndex, findIndex, findUnusualFile, isCode, type Dialect } from './files.js';
import { createFrameworks } from './frameworks.js';
import { tableAt, type Table } from '../../common/manifest-values.js';
import { createPackages, splitPackageSpecifier, type Package } from './packages.js';
import { childPath, isOutsideRoot, joinPath, pathBelow } from '../../common/module-paths.js';
import { aliasedPaths, linkedPackage, rootedPaths, spellingsOf } from './near-misses.js';
import { createProjectFinder } from './projects.js';
import { matchKey, targetsOf } from './specifier-maps.js';
import { createTsconfigReader, type Tsconfig } from './tsconfig.js';

/** All that resolution depends on in an importer, so that the files of a folder share results. */
interface Importer {
  readonly folder: string;
  readonly config: Tsconfig | undefined;
  readonly dialect: Dialect;
  readonly style: ImportStyle;
}

const RELATIVE = /^\.\.?([/\\]|$)/;
const NAMES_A_FOLDER = /(^|\/)\.{0,2}$/;
const URL_SCHEME = /^[a-z][a-z\d+.-]*:/i;
// No package can have such a name.
const ALIAS_PREFIX = /^[@~]\//;
const INSTALLED = /(^|\/)node_modules(\/|$)/;
const ALWAYS_ACTIVE_CONDITIONS = ['types', 'node', 'module-sync', 'default'];

function isInstalledOrOutside(path: string): boolean {
  return isOutsideRoot(path) || INSTALLED.test(path);
}

export function createResolver(host: ModuleHost): ModuleResolver {
  const packages = createPackages(host);
  const readTsconfig = createTsconfigReader(host, packages);
  const projectOf = host.memoize(createProjectFinder(host, readTsconfig));
  const entryPoints = createEntryPoints(host, readTsconfig);
  const frameworks = createFrameworks(host);
  const moduleOfFile = host.memoize((path): LocalModule => ({ files: [path] }));

  function moduleOf(path: string | undefined): LocalModule | undefined {
    return path === undefined ? undefined : moduleOfFile(path);
  }

  function findInFolder(folder: string, { dialect, style }: Importer): string | undefined {
    const owner = packages.at(folder);
    return owner ? entryPoints.mainOf(owner, dialect, style === 'require') : findIndex(host, folder, dialect);
  }

  function findPath(path: string, importer: Importer): string | undefined {
    if (isOutsideRoot(path)) return undefined;
    return findFile(host, path, importer.dialect) ?? findInFolder(path, importer) ?? findUnusualFile(host, path);
  }

  function findUnbuilt(path: string): string | undefined {
    const [owner] = isOutsideRoot(path) ? [] : packages.around(folderOf(path));
    return owner && entryPoints.sourceOf(owner, path);
  }

  function findInRootDirs(path: string, importer: Importer): string | undefined {
    const roots = importer.config?.rootDirs ?? [];
    const [below] = roots.flatMap((root) => pathBelow(root, path) ?? []).sort((a, b) => a.length - b.length);
    if (below === undefined) return undefined;
    return firstResult(roots, (root) => findPath(childPath(root, below), importer));
  }

  function resolveRelative(specifier: string, importer: Importer): ModuleResolution {
    const path = joinPath(importer.folder, specifier);
    if (isOutsideRoot(path)) return 'external';
    const direct = NAMES_A_FOLDER.test(specifier) ? findInFolder(path, importer) : findPath(path, importer);
    const found = direct ?? findInRootDirs(path, importer) ?? findUnbuilt(path);
    return moduleOf(found) ?? (isInstalledOrOutside(path) ? 'external' : 'missing');
  }

  function findMapped(owner: Package, map: Table, specifier: string, importer: Importer): ModuleResolution {
    const active = [...ALWAYS_ACTIVE_CONDITIONS, importer.style, ...(importer.config?.customConditions ?? [])];
    // A package that offers nothing under the usual conditions still has a target for some other environment.
    for (const isActive of [(condition: string) => active.includes(condition), () => true]) {
      const targets = targetsOf(map, specifier, isActive);
      const paths = targets.filter((target) => RELATIVE.test(target));
      const found = moduleOf(entryPoints.pick(owner, paths, importer.dialect));
      const other = specifier.startsWith('#') ? targets.find((target) => !RELATIVE.test(target)) : undefined;
      if (other !== undefined && (!found || other === targets[0])) return resolvePackage(other, importer);
      if (found) return found;
    }
    return 'missing';
  }

  function resolvePackage(specifier: string, importer: Importer): ModuleResolution {
    if (isBuiltin(specifier) || URL_SCHEME.test(specifier)) return 'external';
    const { name, subpath } = splitPackageSpecifier(specifier);
    const folder = packages.locate(name, importer.folder);
    return folder === undefined ? 'external' : resolveInPackage(folder, subpath, importer);
  }

  function resolveInPackage(folder: string, subpath: string, importer: Importer): ModuleResolution {
    const owner = packages.at(folder);
    if (owner?.exports) return findMapped(owner, owner.exports, childPath('.', subpath), importer);
    if (subpath === '') return moduleOf(findInFolder(folder, importer)) ?? 'missing';
    const path = joinPath(folder, subpath);
    const found =
      findUnbuilt(path) ??
      findPath(path, importer) ??
      findFileOrIndex(host, joinPath(childPath(folder, 'src'), subpath), importer.dialect);
    return moduleOf(found) ?? 'missing';
  }

  function findFromBaseUrl(specifier: string, importer: Importer): string | undefined {
    const baseUrl = importer.config?.baseUrl;
    const found = baseUrl === undefined ? undefined : findPath(joinPath(baseUrl, specifier), importer);
    // `firebase.json` and a script named `eslint` are not what `firebase` and `eslint` mean.
    return found !== undefined && (isCode(found) || /\/|\.\w+$/.test(specifier)) ? found : undefined;
  }

  function resolveBare(specifier: string, importer: Importer): ModuleResolution {
    const aliases = importer.config?.paths ?? {};
    const alias = matchKey(aliases, specifier);
    const targets = alias ? (aliases[alias.key] ?? []).map((target) => joinPath('', alias.expand(target))) : [];
    const aliased =
      firstResult(targets, (target) => findPath(target, importer)) ??
      firstResult(targets, findUnbuilt) ??
      findFromBaseUrl(specifier, importer);
    if (aliased !== undefined) return moduleOfFile(aliased);
    if (targets.length > 0 && targets.every(isInstalledOrOutside)) return 'external';
    const usual = frameworks.aliasedPath(specifier, importer.folder);
    if (usual !== undefined) return moduleOf(findPath(usual, importer)) ?? 'missing';
    if (frameworks.isGenerated(specifier, importer.folder)) return 'external';
    if (ALIAS_PREFIX.test(specifier)) return 'missing';
    if (specifier.startsWith('#')) {
      const [owner] = packages.around(importer.folder);
      return owner ? findMapped(owner, tableAt(owner.fields, 'imports'), specifier, importer) : 'missing';
    }
    const resolution = resolvePackage(specifier, importer);
    // A catch-all pattern matches the names of real packages too.
    if (resolution !== 'external' || !alias || /^@?\*/.test(alias.key) || isBuiltin(specifier)) return resolution;
    return packages.isDependency(splitPackageSpecifier(specifier).name, importer.folder) ? 'external' : 'missing';
  }

  /** Development servers read a leading slash as the package's folder. */
  function resolveRooted(specifier: string, importer: Importer): ModuleResolution {
    const folder = packages.around(importer.folder)[0]?.folder ?? '';
    return moduleOf(findPath(joinPath(folder, `.${specifier}`), importer)) ?? 'external';
  }

  function findAutoImported(specifier: string, importer: Importer): LocalModule | undefined {
    const name = specifier.slice(specifier.indexOf('/') + 1);
    if (specifier.startsWith(AUTO_IMPORTED.folder)) return frameworks.autoImportedFolder(name, importer.folder);
    const path = frameworks.autoImportedComponent(name, importer.folder);
    return path === undefined ? undefined : moduleOf(findPath(path, importer));
  }

  const resolveKey = host.memoize((key): ModuleResolution => {
    const [folder = '', configPath = '', dialect, style, specifier = ''] = key.split('\0');
    const importer: Importer = {
      folder,
      config: configPath === '' ? undefined : readTsconfig(configPath),
      dialect: dialect === 'javascript' ? dialect : 'typescript',
      style: style === 'require' ? style : 'import',
    };
    if (specifier === '' || specifier.startsWith('node:')) return 'external';
    if (specifier.startsWith(AUTO_IMPORTED.component) || specifier.startsWith(AUTO_IMPORTED.folder))
      return findAutoImported(specifier, importer) ?? 'missing';
    if (specifier.startsWith('/')) return resolveRooted(specifier, importer);
    if (!RELATIVE.test(specifier)) return resolveBare(specifier, importer);
    const resolution = resolveRelative(specifier, importer);
    const fragment = specifier.lastIndexOf('#');
    return resolution === 'missing' && fragment > specifier.lastIndexOf('/')
      ? resolveRelative(specifier.slice(0, fragment), importer)
      : resolution;
  });

  function resolve(specifier: string, importer: string, style: ImportStyle): ModuleResolution {
    const configPath = projectOf(importer)?.path ?? '';
    return resolveKey(
      `${folderOf(importer)}\0${configPath}\0${dialectOf(importer)}\0${style}\0${withoutQuery(specifier)}`,
    );
  }

  function traceBare(specifier: string, importer: Importer, around: Surroundings): ModuleResolution | Sought {
    const { folder, config } = importer;
    const { name, subpath } = splitPackageSpecifier(specifier);
    const linked = linkedPackage(around, specifier, folder);
    if (linked !== undefined) return resolveInPackage(linked, subpath, importer);
    // A nested project's `paths` replace the root's, whose aliases a bundler often still knows.
    const [rootConfig] = ['tsconfig.json', 'jsconfig.json'].filter((path) => host.hasFile(path)).map(readTsconfig);
    const configs = packages.isDependency(name, folder) ? [] : [config, rootConfig];
    const inherited = configs.length > 0 && resolveBare(specifier, { ...importer, config: rootConfig });
    if (typeof inherited === 'object') return inherited;
    const paths = configs.flatMap((each) => aliasedPaths(host, specifier, each));
    return { paths: paths.filter((path) => !INSTALLED.test(path)) };
  }

  const trace: ModuleResolver['trace'] = (written, path, form, around) => {
    const style = form === 'require' ? form : 'import';
    const resolution = resolve(written, path, style);
    const specifier = withoutQuery(written);
    if (typeof resolution === 'object' || isBuiltin(specifier) || URL_SCHEME.test(specifier)) return resolution;
    const folder = folderOf(path);
    let traced: ModuleResolution | Sought;
    if (specifier.startsWith('/')) traced = { paths: rootedPaths(specifier, packages.around(folder)[0]?.folder ?? '') };
    else if (RELATIVE.test(specifier))
      traced = { paths: INSTALLED.test(specifier) ? [] : [joinPath(folder, specifier)] };
    else traced = traceBare(specifier, { folder, config: projectOf(path), dialect: dialectOf(path), style }, around);
    if (typeof traced === 'string' || !('paths' in traced)) return traced;
    return traced.paths.length > 0 ? { paths: traced.paths.flatMap(spellingsOf) } : resolution;
  };

  return { resolve, trace, visibleAmong: nearestTo };
}

function withoutQuery(specifier: string): string {
  const query = specifier.indexOf('?');
  return query === -1 ? specifier : specifier.slice(0, query);
}
