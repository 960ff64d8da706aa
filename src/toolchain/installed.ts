/** Finds programs on this machine, without running any. */
import { accessSync, constants, readFileSync, realpathSync, statSync } from 'node:fs';
import { delimiter, dirname, extname, isAbsolute, join } from 'node:path';
import type { SearchPlaces } from './compiler.js';

export interface InstalledPackage {
  readonly folder: string;
  readonly version: string;
}

const WINDOWS_EXTENSIONS = ['.exe', '.cmd', '.bat'];

/** A relative entry would name a folder of whichever repository the command runs in. */
export function pathFolders(): string[] {
  const written = process.env.PATH ?? '';
  // Windows allows quotes around an entry.
  const list = process.platform === 'win32' ? written.replaceAll('"', '') : written;
  return list.split(delimiter).filter((folder) => isAbsolute(folder));
}

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The programs that a path stands for. On Windows it may leave out the extension, and a file without one is none. */
export function programsAt(path: string, platform = process.platform): string[] {
  const isWhole = platform !== 'win32' || WINDOWS_EXTENSIONS.includes(extname(path).toLowerCase());
  return (isWhole ? [path] : WINDOWS_EXTENSIONS.map((extension) => path + extension)).filter(isExecutable);
}

export function programsOnPath(name: string): string[] {
  return pathFolders().flatMap((folder) => programsAt(join(folder, name)));
}

/** The copies of a command that a Python virtual environment has. */
export function programsInEnvironment(folder: string, name: string, platform = process.platform): string[] {
  return programsAt(join(folder, platform === 'win32' ? 'Scripts' : 'bin', name), platform);
}

/** Windows has none of its own. Git brings one, whose folder is seldom on the PATH. */
export function posixShell(platform = process.platform): string | undefined {
  if (platform !== 'win32') return '/bin/sh';
  // Git is in `cmd`, `bin` or `mingw64/bin` of its installation.
  const gits = pathFolders().flatMap((folder) => programsAt(join(folder, 'git.exe'), platform));
  const homes = gits.flatMap((git) => foldersAbove(dirname(git)).slice(1, 3));
  return homes.map((home) => join(home, 'bin', 'sh.exe')).find(isExecutable);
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
