/** A workspace path is relative to the root, uses `/`, and has no `.` or `..` parts. The root itself is ''. */
import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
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

/** Reads a path as a person or an agent writes it. A path through a link gives the file that the link leads to. */
export function toWorkspacePath(root: string, input: string): string {
  const slashed = input.replaceAll('\\', '/');
  const isForeignDrive = /^[a-z]:\//i.test(slashed) && !isAbsolute(slashed);
  const path = isForeignDrive ? undefined : pathWithin(followLinks(root), followLinks(resolve(root, slashed)));
  if (path === undefined) {
    throw new InputError('outside_root', `"${input}" leads outside the root ${root}; give a path inside it.`);
  }
  return path;
}

/** The folders of a JVM package spell its name, such as `com/example`, and say nothing of what a file is for. */
export function withoutPackageFolders(path: string): string {
  return path.replace(/((?:^|\/)src\/\w+\/(?:java|kotlin)\/).*\//, '$1');
}
