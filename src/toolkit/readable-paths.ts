/**
 * Which files a caller may read.
 *
 * Invariant: a path is judged by where it really leads, and every path that leads outside gets the same refusal,
 * whether or not anything is there.
 */
import { readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { InputError } from '../workspace/input-error.js';
import { isOnOtherShare, pathWithin } from '../workspace/paths.js';
import { absolutePathOf } from '../workspace/root.js';
import { errorCodeOf, isMissing } from '../workspace/system-error.js';
import { quoted } from './wording.js';

/** Every folder is a real path. */
export interface ReadableArea {
  /** The repository that relative paths start from. It is always readable. */
  readonly root: string | undefined;
  /** The roots of other repositories. */
  readonly repositories?: readonly string[];
  /** Folders that are read and never indexed. */
  readonly folders?: readonly string[];
  /** How to make more readable, as a sentence, where the caller can. */
  readonly remedy?: string;
  /** Why the lists may lack something. It is thrown in place of a refusal, so that it never keeps the root from being read. */
  readonly problem?: InputError | undefined;
}

export interface ReadablePath {
  /** Absolute, and through no link. */
  readonly real: string;
  readonly isFolder: boolean;
}

// The limit of Linux.
const MAX_LINKS = 40;
// Its `config` can hold a token. Windows ignores case, and dots and spaces at the end of a name.
const GIT_FOLDER = /(?:^|\/)\.git[. ]*(?:\/|$)/i;

function targetOfLink(path: string): string | undefined {
  try {
    return resolve(dirname(path), readlinkSync(path));
  } catch {
    return undefined;
  }
}

/** A dangling link is followed too, or its refusal would tell whether its target exists. Undefined for a loop. */
function destinationOf(path: string, links = { left: MAX_LINKS }): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
  }
  const parent = destinationOf(dirname(path), links);
  if (parent === undefined) return undefined;
  const place = join(parent, basename(path));
  const target = targetOfLink(place);
  if (target === undefined) return place;
  return links.left-- > 0 ? destinationOf(target, links) : undefined;
}

function refusal({ problem, remedy = '' }: ReadableArea, written: string): InputError {
  const message = `Access denied: ${quoted(written)} is outside the folders that may be read. ${remedy}`;
  return problem ?? new InputError('access_denied', message.trim());
}

/** The real path of what a caller wrote, absolute or from the root. It need not exist. Throws `InputError`. */
export function readablePathOf(area: ReadableArea, written: string): string {
  const { root, repositories = [], folders = [] } = area;
  const slashed = written.replaceAll('\\', '/');
  if (/^[a-z]:\//i.test(slashed) && !isAbsolute(slashed)) throw refusal(area, written);
  if (root === undefined && !isAbsolute(slashed) && !/^~(?:\/|$)/.test(slashed))
    throw new InputError('no_root', `There is no root for ${quoted(written)}; give an absolute path, or "repo".`);
  const absolute = absolutePathOf(slashed, root ?? '/');
  const tops = [...(root === undefined ? [] : [root]), ...repositories, ...folders];
  const pathsTo = (place: string): string[] => tops.flatMap((top) => pathWithin(top, place) ?? []);
  const real = isOnOtherShare(absolute, tops) ? undefined : destinationOf(absolute);
  const inside = real === undefined ? [] : pathsTo(real);
  if (real === undefined || inside.length === 0) throw refusal(area, written);
  if (inside.every((path) => GIT_FOLDER.test(path)))
    throw new InputError('access_denied', `Access denied: ${quoted(written)} is git's own data, which is never read.`);
  return real;
}

/** As `readablePathOf`, for a regular file or a folder that must exist. */
export function findReadable(area: ReadableArea, written: string): ReadablePath {
  const real = readablePathOf(area, written);
  let problem = 'is neither a regular file nor a folder';
  try {
    const stats = statSync(real);
    if (stats.isFile() || stats.isDirectory()) return { real, isFolder: stats.isDirectory() };
  } catch (error) {
    problem = isMissing(error) ? 'does not exist' : `cannot be opened (${errorCodeOf(error)})`;
  }
  throw new InputError('unknown_file', `${quoted(written)} ${problem}; check the path.`);
}

/** A real path as an answer gives it: from the root when it lies there, and otherwise absolute. */
export function shownPathOf({ root }: ReadableArea, real: string): string {
  return (root === undefined ? undefined : pathWithin(root, real)) ?? real;
}

/** The root of the innermost repository that holds a real path. */
export function repositoryAround({ root, repositories = [] }: ReadableArea, real: string): string | undefined {
  return [...(root === undefined ? [] : [root]), ...repositories]
    .filter((top) => pathWithin(top, real) !== undefined)
    .sort((a, b) => b.length - a.length)[0];
}
