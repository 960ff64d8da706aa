/** A workspace path is relative to the root, uses `/`, and has no `.` or `..` parts. The root itself is ''. */
import { lstatSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep, win32 } from 'node:path';
import { InputError } from './input-error.js';

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

export function baseNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function childOf(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

/** From the file's own folder up to the root. */
export function foldersAbove(path: string): string[] {
  const folder = folderOf(path);
  return folder === '' ? [''] : [folder, ...foldersAbove(folder)];
}

/** At any depth. */
export function folderHolds(folder: string, path: string): boolean {
  return folder === '' || (path[folder.length] === '/' && path.startsWith(folder));
}

/** A folder lies within itself. */
export function isWithin(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** Code-unit order, which is the same in every locale. */
export function comparePaths(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** The workspace path of an absolute one, by spelling alone; undefined when it lies outside. */
export function pathWithin(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute).replaceAll(sep, '/');
  return path === '..' || path.startsWith('../') || isAbsolute(path) ? undefined : path;
}

/** Follows the links in as much of the path as exists, so that a deleted file can still be named. */
function followLinks(absolute: string): string {
  for (let existing = absolute; ; existing = dirname(existing)) {
    try {
      return resolve(realpathSync.native(existing), relative(existing, absolute));
    } catch {
      if (dirname(existing) === existing) return absolute;
    }
  }
}

/** Whether it lies on a network share that none of the places is on. Windows signs in to a host merely to look there. */
export function isOnOtherShare(absolute: string, places: readonly string[]): boolean {
  const shareOf = (path: string): string => win32.resolve(win32.parse(path).root).toLowerCase();
  return absolute.startsWith('\\\\') && !places.some((place) => shareOf(place) === shareOf(absolute));
}

/** On macOS, git lists names with composed accents, while a real path has them as the disk does. */
export function withAccentsAsWritten(path: string, written: string): string {
  const tail = written.split(/[\\/]/).slice(-path.split('/').length).join('/');
  return tail.normalize() === path.normalize() ? tail : path;
}

/** The workspace path of the file that an absolute one leads to, which need not exist; undefined when it lies outside. */
export function realPathWithin(root: string, absolute: string): string | undefined {
  const path = isOnOtherShare(absolute, [root]) ? undefined : pathWithin(followLinks(root), followLinks(absolute));
  return path && withAccentsAsWritten(path, absolute);
}

/** Whether an existing file is reached through no link. macOS and Windows may spell its real path another way. */
export function isReachedDirectly(file: string): boolean {
  const real = realpathSync.native(file);
  if (real === file) return true;
  if (real.normalize().toLowerCase() !== file.normalize().toLowerCase()) return false;
  for (let part = file; dirname(part) !== part; part = dirname(part))
    if (lstatSync(part).isSymbolicLink()) return false;
  return true;
}

/** Reads a path as a person or an agent writes it. A path through a link gives the file that the link leads to. */
export function toWorkspacePath(root: string, input: string): string {
  const slashed = input.replaceAll('\\', '/');
  const isForeignDrive = /^[a-z]:\//i.test(slashed) && !isAbsolute(slashed);
  const path = isForeignDrive ? undefined : realPathWithin(root, resolve(root, slashed));
  if (path === undefined) {
    throw new InputError('outside_root', `"${input}" leads outside the root ${root}; give a path inside it.`);
  }
  return path;
}

/** The folders of a JVM package spell its name, such as `com/example`, and say nothing of what a file is for. */
export function withoutPackageFolders(path: string): string {
  return path.replace(/((?:^|\/)src\/\w+\/(?:java|kotlin)\/).*\//, '$1');
}
