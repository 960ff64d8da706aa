/** The disk outside the file set, as the resolvers for installed dependencies see it. */
import { readdirSync, realpathSync, statSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname } from 'node:path';
import type { Disk } from '../facts/dependencies.js';
import type { FileHeader } from '../facts/modules.js';
import { readKey } from '../facts/read-keys.js';
import { pathWithin } from '../workspace/paths.js';
import { readSource, readText, type SourceText } from '../workspace/source-text.js';
import type { Texts } from '../workspace/texts.js';

// A declaration file past this size describes a whole cloud's API, and would cost more than the sites it resolves.
const MAX_DEPENDENCY_BYTES = 2 * 1024 * 1024;

/** A network path starts with `/UNC/`, since path arithmetic would fold its two slashes into one. */
export function toDependencyPath(native: string, platform = process.platform): string {
  return platform === 'win32' ? `/${native.replace(/^\\\\/, 'UNC/').replaceAll('\\', '/')}` : native;
}

/** The result is never relative, as `C:` alone would be, also for a path above a drive. */
export function toNativePath(path: string, platform = process.platform): string {
  return platform === 'win32' ? path.replace(/^\/([a-z]:)\/?/i, '$1/').replace(/^\/UNC\//, '//') : path;
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(toNativePath(path), { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function orElse<T>(attempt: () => T, fallback: T): T {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}

/** Installing, upgrading or removing a package adds or renames something directly in its install folder. */
function stampOf(folder: string): string {
  const stats = statsOf(folder);
  return stats?.isDirectory() ? `${stats.ino} ${stats.mtimeMs}` : '';
}

export function readDependency(path: string): SourceText | undefined {
  const native = toNativePath(path);
  const source = readSource(dirname(native), basename(native), MAX_DEPENDENCY_BYTES);
  return 'text' in source ? source : undefined;
}

/** The install folders that linking has looked for, each with its stamp at the time. Absent ones have an empty stamp. */
export class InstallFolders {
  /** Those that a watcher cannot answer for. Most probes are for absent folders beside source, which it can. */
  #unwatched: readonly string[] | undefined;

  constructor(readonly stamps = new Map<string, string>()) {}

  has(folder: string): boolean {
    let stamp = this.stamps.get(folder);
    if (stamp === undefined) {
      this.stamps.set(folder, (stamp = stampOf(folder)));
      this.#unwatched = undefined;
    }
    return stamp !== '';
  }

  /** Without `isWatched`, every folder is looked at. It tells whether a folder's appearance would have been noticed. */
  changed(isWatched?: (folder: string) => boolean): string[] {
    const { stamps } = this;
    if (!isWatched) this.#unwatched = undefined;
    const suspects = isWatched
      ? (this.#unwatched ??= [...stamps.keys()].filter((folder) => stamps.get(folder) !== '' || !isWatched(folder)))
      : [...stamps.keys()];
    return suspects.filter((folder) => stamps.has(folder) && stampOf(folder) !== stamps.get(folder));
  }
}

/** All else is absent. A path is judged as it is written, since such a root holds no link. */
function confined(disk: Disk, root: string): Disk {
  const isInside = (path: string): boolean => pathWithin(root, toNativePath(path)) !== undefined;
  return {
    root: disk.root,
    home: disk.home,
    variable: () => undefined,
    hasInstallFolder: (folder) => isInside(folder) && disk.hasInstallFolder(folder),
    hasFile: (path) => isInside(path) && disk.hasFile(path),
    hasFolder: (folder) => isInside(folder) && disk.hasFolder(folder),
    namesIn: (folder) => (isInside(folder) ? disk.namesIn(folder) : []),
    realPath: (path) => (isInside(path) ? disk.realPath(path) : path),
    readText: (path) => (isInside(path) ? disk.readText(path) : undefined),
    headerOf: (path) => (isInside(path) ? disk.headerOf(path) : undefined),
  };
}

export function createDisk(
  { root, isConfined }: Pick<Texts, 'root' | 'isConfined'>,
  installs: InstallFolders,
  record: (key: number) => void,
  headerOf: (path: string) => FileHeader | undefined,
): Disk {
  const disk: Disk = {
    root: toDependencyPath(root),
    home: toDependencyPath(homedir()),
    variable: (name) => process.env[name],
    hasInstallFolder(folder) {
      record(readKey.entry(folder));
      return installs.has(folder);
    },
    hasFile: (path) => statsOf(path)?.isFile() ?? false,
    hasFolder: (folder) => statsOf(folder)?.isDirectory() ?? false,
    namesIn: (folder) => orElse(() => readdirSync(toNativePath(folder)).sort(), []),
    realPath: (path) => orElse(() => toDependencyPath(realpathSync.native(toNativePath(path))), path),
    readText: (path) => readText(dirname(toNativePath(path)), basename(path)),
    headerOf,
  };
  return isConfined ? confined(disk, root) : disk;
}
