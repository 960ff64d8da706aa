/** Finds programs on this machine, without running any. */
import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import type { SearchPlaces } from './compiler.js';

export interface InstalledPackage {
  readonly folder: string;
  readonly version: string;
}

/** A relative entry would name a folder of whichever repository the command runs in. */
export function pathFolders(): string[] {
  return (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
}

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export function programsOnPath(name: string): string[] {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  return pathFolders()
    .map((folder) => join(folder, file))
    .filter(isExecutable);
}

/** The folder itself, and then each one above it. */
export function foldersAbove(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersAbove(dirname(folder))];
}

function packageIn(folder: string, name: string): InstalledPackage | undefined {
  try {
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<string, unknown>;
    if (manifest.name !== name || typeof manifest.version !== 'string') return undefined;
    return { folder: realpathSync.native(folder), version: manifest.version };
  } catch {
    return undefined;
  }
}

/** The copies of an npm package: the workspace's, the one beside Sextant, and those whose `command` is on PATH. */
export function npmPackages(name: string, command: string, { root, distFolder }: SearchPlaces): InstalledPackage[] {
  const modulesIn = (folder: string): string => join(folder, 'node_modules', name);
  return [
    ...[...foldersAbove(root), ...foldersAbove(distFolder)].map(modulesIn),
    ...programsOnPath(command).flatMap((link) => foldersAbove(dirname(realpathSync.native(link))).slice(0, 2)),
    // On Windows a global command is a script beside `node_modules`, not a link into it.
    ...pathFolders().map(modulesIn),
  ].flatMap((folder) => packageIn(folder, name) ?? []);
}
