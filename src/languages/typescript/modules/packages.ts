/** package.json files, and which of them a package name means. */
import picomatch from 'picomatch';
import { parse as parseYaml } from 'yaml';
import type { ModuleHost } from '../../../facts/modules.js';
import { folderOf } from '../../../workspace/paths.js';
import { readJson } from './json.js';
import { reasonOf, stringOf, stringsOf, tableAt, type Table } from '../../common/manifest-values.js';
import { childPath, foldersUp, isOutsideRoot, joinPath, pathBelow } from '../../common/module-paths.js';
import { exportMapOf } from './specifier-maps.js';

export interface Package {
  readonly folder: string;
  readonly name: string | undefined;
  readonly fields: Table;
  readonly exports: Table | undefined;
}

export interface Packages {
  readonly at: (folder: string) => Package | undefined;
  /** The packages that enclose a folder, nearest first. */
  readonly around: (folder: string) => readonly Package[];
  /** The folder of the repository's package that a name means for code in `folder`. */
  readonly locate: (name: string, folder: string) => string | undefined;
  readonly isDependency: (name: string, folder: string) => boolean;
}

const INSTALLED_DEPENDENCIES = ['dependencies', 'devDependencies', 'optionalDependencies'];

export function splitPackageSpecifier(specifier: string): { name: string; subpath: string } {
  const segments = specifier.split('/');
  const name = segments.splice(0, specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: segments.join('/') };
}

function requirementOf(owner: Package, name: string): string | undefined {
  for (const section of INSTALLED_DEPENDENCIES) {
    const requirement = stringOf(tableAt(owner.fields, section)[name]);
    if (requirement !== undefined) return requirement;
  }
  // A peer dependency installs nothing, so its range says nothing about which copy is used.
  return stringOf(tableAt(owner.fields, 'peerDependencies')[name]) === undefined ? undefined : '*';
}

/** Package managers link a workspace only if it meets the requirement. The major version tells namesakes apart. */
function canSatisfy(member: Package, requirement: string): boolean {
  if (/^(?!catalog:).*[:/]/.test(requirement)) return false;
  const major = /^[\^~=v]?(\d+)(\.\S*)?$/.exec(requirement)?.[1];
  return major === undefined || stringOf(member.fields['version'])?.split('.')[0] === major;
}

function pnpmPatterns(host: ModuleHost, folder: string): string[] {
  const path = childPath(folder, 'pnpm-workspace.yaml');
  if (!host.hasFile(path)) return [];
  try {
    return stringsOf(tableAt(parseYaml(host.readText(path) ?? '', { logLevel: 'error' }))['packages']);
  } catch (error) {
    host.warn(`${path}: invalid YAML (${reasonOf(error)}); its packages may not resolve until it is fixed`);
    return [];
  }
}

function matcherOf(patterns: readonly string[]): (folder: string) => boolean {
  // Matching the manifest rather than its folder lets `.` name the workspace's own root.
  const matches = picomatch(patterns.map((pattern) => childPath(joinPath('', pattern), 'package.json')));
  return (folder) => matches(childPath(folder, 'package.json'));
}

export function createPackages(host: ModuleHost): Packages {
  const at = host.memoize((folder): Package | undefined => {
    const path = childPath(folder, 'package.json');
    if (!host.hasFile(path)) return undefined;
    const fields = readJson(host, path);
    return { folder, name: stringOf(fields['name']), fields, exports: exportMapOf(fields['exports']) };
  });

  const around = host.memoize((folder) => foldersUp(folder).flatMap((ancestor) => at(ancestor) ?? []));

  function workspacePatterns(folder: string): string[] {
    const workspaces = at(folder)?.fields['workspaces'];
    const lerna = childPath(folder, 'lerna.json');
    return [
      ...stringsOf(workspaces),
      ...stringsOf(tableAt(workspaces)['packages']),
      ...pnpmPatterns(host, folder),
      ...(host.hasFile(lerna) ? stringsOf(readJson(host, lerna)['packages']) : []),
    ];
  }

  /** Of two packages with one name, the shallower is taken: the deeper is usually a fixture or a built copy. */
  function byName(isMember: (folder: string) => boolean): ReadonlyMap<string, Package> {
    const folders = host.filesNamed('package.json').map(folderOf).filter(isMember);
    const members = new Map<string, Package>();
    for (const folder of folders.sort((left, right) => left.split('/').length - right.split('/').length)) {
      const member = at(folder);
      if (member?.name !== undefined && !members.has(member.name)) members.set(member.name, member);
    }
    return members;
  }

  const membersOf = host.memoize((workspace) => {
    const patterns = workspacePatterns(workspace);
    if (patterns.length === 0) return undefined;
    const isIncluded = matcherOf(patterns.filter((pattern) => !pattern.startsWith('!')));
    const isExcluded = matcherOf(patterns.filter((pattern) => pattern.startsWith('!')).map((text) => text.slice(1)));
    return byName((folder) => {
      const below = pathBelow(workspace, folder);
      return below !== undefined && !below.includes('node_modules/') && isIncluded(below) && !isExcluded(below);
    });
  });

  const allPackages = host.memoize(() => byName(() => true));

  function memberNamed(name: string, folder: string): Package | undefined {
    for (const ancestor of foldersUp(folder)) {
      const member = membersOf(ancestor)?.get(name);
      if (member) return member;
    }
    return undefined;
  }

  function locateDependency(name: string, requirement: string, owner: Package): string | undefined {
    const linked = /^(?:(?:file|link|portal):|workspace:(?=\.)|(?=\.\.?\/))(.*)/.exec(requirement)?.[1];
    if (linked !== undefined) {
      const folder = joinPath(owner.folder, linked);
      return !isOutsideRoot(folder) && (folder === '' || host.hasFolder(folder)) ? folder : undefined;
    }
    if (requirement.startsWith('workspace:')) {
      const realName = /^workspace:(.+)@/.exec(requirement)?.[1] ?? name;
      return (memberNamed(realName, owner.folder) ?? allPackages('').get(realName))?.folder;
    }
    const member = memberNamed(name, owner.folder);
    return member && canSatisfy(member, requirement) ? member.folder : undefined;
  }

  function locate(name: string, folder: string): string | undefined {
    const owners = around(folder);
    const [nearest] = owners;
    if (nearest?.name === name && nearest.exports) return nearest.folder;
    for (const owner of owners) {
      const requirement = requirementOf(owner, name);
      if (requirement !== undefined) return locateDependency(name, requirement, owner);
    }
    return (memberNamed(name, folder) ?? owners.find((owner) => owner.name === name))?.folder;
  }

  function isDependency(name: string, folder: string): boolean {
    return around(folder).some((owner) => requirementOf(owner, name) !== undefined);
  }

  return { at, around, locate, isDependency };
}
