/** Arithmetic on the root-relative paths that manifests and specifiers produce. */
import { posix } from 'node:path';
import { folderOf } from '../../workspace/paths.js';

/** Follows a path as a manifest or specifier writes it. The result may be outside the root. */
export function joinPath(folder: string, written: string): string {
  const relative = written.replaceAll('\\', '/');
  if (/^(\/|[a-z]:\/)/i.test(relative)) return posix.join('..', relative);
  const joined = posix.join(folder, relative).replace(/\/$/, '');
  return joined === '.' ? '' : joined;
}

export function childPath(folder: string, name: string): string {
  return folder === '' || name === '' ? folder + name : `${folder}/${name}`;
}

export function isOutsideRoot(path: string): boolean {
  return path === '..' || path.startsWith('../');
}

/** What is left of a path below a folder: empty for the folder itself, undefined for a path elsewhere. */
export function pathBelow(folder: string, path: string): string | undefined {
  if (folder === '') return path;
  if (!path.startsWith(folder)) return undefined;
  if (path.length === folder.length) return '';
  return path[folder.length] === '/' ? path.slice(folder.length + 1) : undefined;
}

/** The folder and its ancestors, nearest first, ending with the root. */
export function foldersUp(folder: string): string[] {
  const folders = [folder];
  for (let current = folder; current !== ''; folders.push(current)) current = folderOf(current);
  return folders;
}

/** The number of leading segments that two paths share. */
export function sharedDepth(left: string, right: string): number {
  const rightSegments = right.split('/');
  const leftSegments = left.split('/');
  const difference = leftSegments.findIndex((segment, index) => segment !== rightSegments[index]);
  return difference === -1 ? leftSegments.length : difference;
}
