/** Module resolution for Go: which files make up a package, as seen from a given file. */
import type { LocalModule, ModuleHost, ModuleResolution, ModuleResolver } from '../../../facts/modules.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { isOutsideRoot, joinPath } from '../../common/module-paths.js';
import { embeddedFiles } from './embedded-files.js';
import { parseConstraint, termsOfFileName, type Constraint } from './build-constraints.js';
import { createLocator } from './import-paths.js';
import { configuredPlatform, isTagSet, keyOfPlatform, nearestPlatform, platformOfKey } from './platforms.js';

interface GoFile {
  readonly path: string;
  readonly packageName: string;
  readonly isTest: boolean;
  readonly constraint: Constraint;
  /** The key of the nearest platform that compiles the file. Undefined if none does. */
  readonly platform: string | undefined;
}

/** A folder may also hold generators and stray files, so its package is the one most files name. */
export function importedPackageName(files: readonly { packageName: string }[], folder: string): string | undefined {
  const counts = new Map<string, number>();
  for (const { packageName } of files) counts.set(packageName, (counts.get(packageName) ?? 0) + 1);
  if (counts.has(baseNameOf(folder))) return baseNameOf(folder);
  const weightOf = (name: string): number =>
    ['main', 'documentation', ''].includes(name) ? 0 : (counts.get(name) ?? 0);
  return [...counts.keys()].sort((a, b) => weightOf(b) - weightOf(a))[0];
}

export function createResolver(host: ModuleHost): ModuleResolver {
  const configured = configuredPlatform(host.settings.build);
  const configuredKey = keyOfPlatform(configured);
  const locate = createLocator(host);
  const moduleOfFiles = host.memoize((key): LocalModule => ({ files: key === '' ? [] : key.split('\0') }));

  const buildOf = host.memoize((key) => {
    const [condition = '', ...terms] = key.split('\0');
    const written = parseConstraint(condition);
    const constraint: Constraint = { tags: written.tags, holds: (isSet) => terms.every(isSet) && written.holds(isSet) };
    const platform = nearestPlatform(configured, constraint);
    return { constraint, platform: platform && keyOfPlatform(platform) };
  });

  const fileAt = host.memoize((path): GoFile | undefined => {
    const header = host.headerOf(path);
    if (!header) return undefined;
    const { constraint, platform } = buildOf([header.buildCondition, ...termsOfFileName(path)].join('\0'));
    const isHidden = /^[_.]/.test(baseNameOf(path));
    const isTest = path.endsWith('_test.go');
    return { path, packageName: header.packageName, isTest, constraint, platform: isHidden ? undefined : platform };
  });

  const buildableFilesIn = host.memoize((folder) =>
    host
      .filesIn(folder)
      .flatMap((path) => (path.endsWith('.go') ? (fileAt(path) ?? []) : []))
      .filter((file) => file.platform !== undefined),
  );

  /** Files that need only cgo come last, so that they supply just the names that nothing else declares. */
  function compiledFiles(folder: string, platformKey: string): GoFile[] {
    const platform = platformOfKey(platformKey);
    const compiled: GoFile[] = [];
    const withCgo: GoFile[] = [];
    for (const file of buildableFilesIn(folder)) {
      if (file.constraint.holds((tag) => isTagSet(platform, tag))) compiled.push(file);
      else if (file.constraint.holds((tag) => tag === 'cgo' || isTagSet(platform, tag))) withCgo.push(file);
    }
    return [...compiled, ...withCgo];
  }

  const packageOfKey = host.memoize((key) => {
    const [folder = '', platform = '', name, withTests] = key.split('\0');
    const files = compiledFiles(folder, platform).filter(
      (file) => file.packageName === name && (withTests === 'true' || !file.isTest),
    );
    return moduleOfFiles(files.map((file) => file.path).join('\0'));
  });

  function packageIn(folder: string, platform: string, name: string, withTests: boolean): LocalModule {
    return packageOfKey(`${folder}\0${platform}\0${name}\0${withTests}`);
  }

  const importedPackage = host.memoize((key): ModuleResolution => {
    const [folder = '', wanted = ''] = key.split('\0');
    // A package that has nothing for the importer's platform is still the one meant.
    const fallback = buildableFilesIn(folder).find((file) => !file.isTest)?.platform;
    for (const platform of [wanted, fallback ?? wanted]) {
      const files = compiledFiles(folder, platform).filter((file) => !file.isTest);
      const name = importedPackageName(files, folder);
      if (name !== undefined) return packageIn(folder, platform, name, false);
    }
    return 'missing';
  });

  function resolve(specifier: string, importer: string): ModuleResolution {
    const folder = folderOf(importer);
    const location = locate(specifier, folder);
    if (typeof location === 'string') return location;
    if (isOutsideRoot(location.folder)) return 'external';
    const file = fileAt(importer);
    const platform = file?.platform ?? configuredKey;
    if (file?.isTest && location.folder === folder && file.packageName.endsWith('_test')) {
      const tested = packageIn(folder, platform, file.packageName.slice(0, -'_test'.length), true);
      if (tested.files.length > 0) return tested;
    }
    return importedPackage(`${location.folder}\0${platform}`);
  }

  function packageOf(path: string, withTests = false): LocalModule {
    const file = fileAt(path);
    if (!file || (file.platform === undefined && file.packageName === 'main')) return moduleOfFiles(path);
    const siblings = packageIn(
      folderOf(path),
      file.platform ?? configuredKey,
      file.packageName,
      withTests || file.isTest,
    );
    return file.platform === undefined ? moduleOfFiles([path, ...siblings.files].join('\0')) : siblings;
  }

  const trace: ModuleResolver['trace'] = (specifier, importer, form, around) => {
    const folder = folderOf(importer);
    if (form === 'embed') {
      const files = embeddedFiles(around, specifier, folder);
      return files.length > 0 ? { files } : { paths: [joinPath(folder, specifier.replace(/^all:/, ''))] };
    }
    const location = locate(specifier, folder);
    const isOutside = typeof location === 'object' && isOutsideRoot(location.folder);
    return isOutside ? { paths: [`${location.folder}/`] } : resolve(specifier, importer);
  };

  return { resolve, trace, packageOf, methodScopeOf: (path) => packageOf(path, true) };
}
