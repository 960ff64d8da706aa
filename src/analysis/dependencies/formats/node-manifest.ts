/** What the lock formats of JavaScript share: package.json, workspaces and the spelling of a dependency. */
import picomatch from 'picomatch';
import { stringOf, stringsOf, tableAt, type Table } from '../../../languages/common/manifest-values.js';
import { pathBelow } from '../../../languages/common/module-paths.js';
import { baseNameOf, folderOf } from '../../../workspace/paths.js';
import { manifestOf, type LockSource } from '../format.js';

export const SHIPPED_FIELDS = ['dependencies', 'optionalDependencies', 'peerDependencies'];
export const DEV_FIELDS = ['devDependencies'];

/** Each name with its range. */
export function rangesIn(manifest: unknown, fields: readonly string[]): [string, string][] {
  return fields.flatMap((field) =>
    Object.entries(tableAt(manifest, field)).map(([name, range]): [string, string] => [name, stringOf(range) ?? '']),
  );
}

/** Splits `@scope/name@rest`. */
export function splitAtName(descriptor: string): [name: string, rest: string] {
  const at = descriptor.indexOf('@', 1);
  return at < 0 ? [descriptor, ''] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

/** Whether a range or a version leaves the choice to a registry, as opposed to naming a place. */
export function isRegistryRange(range: string): boolean {
  return range.startsWith('npm:') || !/[:/]|\.(?:tgz|tar\.gz)$/.test(range);
}

export function nodeManifestOf(source: LockSource, folder = source.folder): Table | undefined {
  return manifestOf(source, 'package.json', JSON.parse, folder);
}

/** Tells whether a folder, given from the lock file's, is one of the manifest's workspaces. */
export function workspaceCheck(manifest: Table | undefined): (folder: string) => boolean {
  const patterns = [...stringsOf(manifest?.['workspaces']), ...stringsOf(tableAt(manifest, 'workspaces')['packages'])]
    .map((pattern) => pattern.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''))
    .filter((pattern) => pattern !== '');
  const ignore = patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1));
  const matches = picomatch(
    patterns.filter((pattern) => !pattern.startsWith('!')),
    { ignore },
  );
  return (folder) => matches(folder);
}

/** The manifest beside the lock file and those of its workspaces. Undefined without the first. */
export function workspaceManifests(source: LockSource): Table[] | undefined {
  const root = nodeManifestOf(source);
  if (!root) return undefined;
  const isWorkspace = workspaceCheck(root);
  const members = [...source.paths]
    .filter((path) => baseNameOf(path) === 'package.json')
    .map(folderOf)
    .filter((folder) => folder !== source.folder && isWorkspace(pathBelow(source.folder, folder) ?? ''));
  return [root, ...members.map((folder) => nodeManifestOf(source, folder) ?? {})];
}
