/** Finds a dependency's licence where its package manager put it. Invariant: only the locked version counts. */
import type { Disk } from '../../../facts/dependencies.js';
import { dependencyPathOf } from '../../../languages/common/dependency-paths.js';
import { stringOf, tableAt } from '../../../languages/common/manifest-values.js';
import { findModuleCache } from '../../../languages/go/dependencies/installation.js';
import { cachedFolder } from '../../../languages/go/dependencies/requirements.js';
import { createEnvironmentFinder } from '../../../languages/python/dependencies/environments.js';
import { folderOf } from '../../../workspace/paths.js';
import { memoized } from '../../modules/workspace-host.js';
import { normalizedName } from '../formats/python-names.js';
import type { Dependency, Ecosystem } from '../model.js';
import {
  classifiedLicences,
  firstLicence,
  licenceInFiles,
  licenceInFolder,
  manifestAt,
  statedLicence,
  type Licence,
} from './statements.js';

/** `folder` is the lock file's. */
type Finder = (name: string, version: string, folder: string) => Licence | undefined;

function foldersIn(disk: Disk, folder: string): string[] {
  return disk.namesIn(folder).map((name) => `${folder}/${name}`);
}

function homeOf(disk: Disk, variable: string, usual: string): string {
  return dependencyPathOf(disk.variable(variable)) ?? `${disk.home}/${usual}`;
}

function inFirstFile(disk: Disk, paths: readonly string[], namesIn: (text: string) => string[]): Licence | undefined {
  return firstLicence(paths.map((path) => () => statedLicence(namesIn(disk.readText(path) ?? ''), path)));
}

function nodeFinder(disk: Disk): Finder {
  const installedBelow = memoized((root) => {
    const packages = new Map<string, string>();
    const pending = new Set([
      root,
      ...['.pnpm', '.store'].flatMap((store) => foldersIn(disk, `${root}/node_modules/${store}`)),
    ]);
    for (const folder of pending) {
      const { name, version } = manifestAt(disk, `${folder}/package.json`);
      packages.set(`${stringOf(name)}@${stringOf(version)}`, folder);
      for (const child of foldersIn(disk, `${folder}/node_modules`).filter((path) => !/\/\.[^/]*$/.test(path)))
        for (const each of /\/@[^/]*$/.test(child) ? foldersIn(disk, child) : [child]) pending.add(disk.realPath(each));
    }
    return packages;
  });
  return (name, version, folder) => {
    const usual = `${folder}/node_modules/${name}`;
    const isUsual = manifestAt(disk, `${usual}/package.json`)['version'] === version;
    const found = isUsual ? usual : installedBelow(folder).get(`${name}@${version}`);
    return found === undefined ? undefined : licenceInFolder(disk, found, ['package.json']);
  };
}

function pythonFinder(disk: Disk): Finder {
  const sitesOf = createEnvironmentFinder({ memoize: memoized }, disk);
  const recordsIn = memoized((site) => new Map(disk.namesIn(site).map((name) => [normalizedName(name), name])));
  return (name, version, folder) => {
    const wanted = normalizedName(`${name}-${version}.dist-info`);
    const site = sitesOf(folder).find((each) => recordsIn(each).has(wanted));
    if (site === undefined) return undefined;
    const record = `${site}/${recordsIn(site).get(wanted)}`;
    const source = `${record}/METADATA`;
    const [headers = ''] = (disk.readText(source) ?? '').split('\n\n', 1);
    const field = (key: string): string[] => headers.match(new RegExp(`(?<=^${key}: ).*(?:\\n[ \\t].*)*`, 'gm')) ?? [];
    return firstLicence([
      () => statedLicence(field('License-Expression'), source),
      () => statedLicence(field('License'), source),
      () => statedLicence(classifiedLicences(field('Classifier')), source),
      () => licenceInFiles(disk, `${record}/licenses`),
      () => licenceInFiles(disk, record),
    ]);
  };
}

function goFinder(disk: Disk): Finder {
  const cache = findModuleCache(disk);
  const vendoredIn = memoized((folder) => disk.readText(`${folder}/vendor/modules.txt`)?.match(/^# .*/gm) ?? []);
  return (name, version, folder) => {
    // A replaced module is vendored under the name that the code imports.
    const vendored = vendoredIn(folder).find((line) => line.endsWith(` ${name} ${version}`));
    return firstLicence([
      () => (vendored === undefined ? undefined : licenceInFiles(disk, `${folder}/vendor/${vendored.split(' ')[1]}`)),
      () => licenceInFiles(disk, cachedFolder(cache, name, version)),
    ]);
  };
}

function cargoFinder(disk: Disk): Finder {
  const registries = foldersIn(disk, `${homeOf(disk, 'CARGO_HOME', '.cargo')}/registry/src`);
  return (name, version, folder) => {
    const found = [
      `${folder}/vendor/${name}`,
      ...[`${folder}/vendor`, ...registries].map((parent) => `${parent}/${name}-${version}`),
    ].find((each) => tableAt(manifestAt(disk, `${each}/Cargo.toml`), 'package')['version'] === version);
    return found === undefined ? undefined : licenceInFolder(disk, found, ['Cargo.toml']);
  };
}

function composerFinder(disk: Disk): Finder {
  return (name, _version, folder) => licenceInFiles(disk, `${folder}/vendor/${name}`);
}

function gemFinder(disk: Disk): Finder {
  return (name, version, folder) =>
    inFirstFile(
      disk,
      [...foldersIn(disk, `${folder}/vendor/bundle/ruby`), homeOf(disk, 'GEM_HOME', '.gem')].map(
        (home) => `${home}/specifications/${name}-${version}.gemspec`,
      ),
      (text) => [...(/\.licenses = \[(.*)\]/.exec(text)?.[1] ?? '').matchAll(/"([^"]*)"/g)].map(([, id = '']) => id),
    );
}

function nugetFinder(disk: Disk): Finder {
  const packages = homeOf(disk, 'NUGET_PACKAGES', '.nuget/packages');
  return (name, version) =>
    inFirstFile(
      disk,
      [`${packages}/${`${name}/${version}/${name}`.toLowerCase()}.nuspec`],
      (text) => /(?<=<license type="expression">)[^<]+/.exec(text)?.slice() ?? [],
    );
}

function gradleFinder(disk: Disk): Finder {
  const cache = `${homeOf(disk, 'GRADLE_USER_HOME', '.gradle')}/caches/modules-2/files-2.1`;
  return (name, version) => {
    const [group = '', artifact = ''] = name.split(':');
    const folders = [
      ...foldersIn(disk, `${cache}/${group}/${artifact}/${version}`),
      `${disk.home}/.m2/repository/${group.replaceAll('.', '/')}/${artifact}/${version}`,
    ];
    return inFirstFile(
      disk,
      folders.map((folder) => `${folder}/${artifact}-${version}.pom`),
      (text) => [...text.matchAll(/<license>\s*<name>([^<]+)/g)].map(([, stated = '']) => stated),
    );
  };
}

const FINDERS: Readonly<Record<Ecosystem, (disk: Disk) => Finder>> = {
  npm: nodeFinder,
  PyPI: pythonFinder,
  Go: goFinder,
  'crates.io': cargoFinder,
  Packagist: composerFinder,
  RubyGems: gemFinder,
  NuGet: nugetFinder,
  Maven: gradleFinder,
};

export function createInstalledFinder(disk: Disk): (dependency: Dependency) => Licence | undefined {
  const finderOf = memoized((ecosystem) => FINDERS[ecosystem as Ecosystem](disk));
  return ({ ecosystem, name, version, file }) => {
    // A lock file must not steer the search out of the install folders.
    if (version === undefined || /(?:^|[/\\:])\.\.(?:$|[/\\:])/.test(`${name}/${version}`)) return undefined;
    return finderOf(ecosystem)(name, version, folderOf(`${disk.root}/${file}`));
  };
}
