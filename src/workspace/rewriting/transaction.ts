/**
 * Rewrites several of the user's files, all or none.
 *
 * Invariant: each file is at every moment wholly old or wholly new, and nothing is written through a link. It is
 * synchronous, so neither another call nor a signal's handler can run between two files.
 */
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { onceReleased } from '../programs/held-files.js';
import { InputError } from '../input-error.js';
import { isReachedDirectly } from '../paths.js';
import { errorCodeOf } from '../system-error.js';

export interface FileChange {
  readonly path: string;
  readonly before: Buffer;
  readonly after: Buffer;
}

/** The bytes of a plain file. Undefined for one that is gone, is a link or lies behind one. */
export function readUnlinked(root: string, path: string): Buffer | undefined {
  try {
    const file = join(fs.realpathSync.native(root), path);
    return isReachedDirectly(file) && fs.lstatSync(file).isFile() ? fs.readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

/** Writes the bytes beside the file, with its owner and mode. The name is short, since the file's may be the longest. */
function stage(file: string, bytes: Buffer, leftovers: Set<string>): string {
  const { mode, uid, gid } = fs.lstatSync(file);
  // A rename would replace a file that its owner has protected.
  if ((mode & 0o222) === 0) throw new Error('it is read-only');
  fs.accessSync(file, fs.constants.W_OK);
  const staged = join(dirname(file), `.sextant-${randomBytes(6).toString('hex')}.tmp`);
  const descriptor = fs.openSync(staged, 'wx', 0o600);
  leftovers.add(staged);
  try {
    fs.writeFileSync(descriptor, bytes);
    const own = fs.fstatSync(descriptor);
    if (own.uid !== uid || own.gid !== gid) fs.fchownSync(descriptor, uid, gid);
    fs.fchmodSync(descriptor, mode & 0o7777);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  return staged;
}

/** Gives the paths that could not be put back. */
function undo(root: string, written: readonly FileChange[], leftovers: Set<string>): string[] {
  return written.flatMap(({ path, before, after }) => {
    try {
      return onceReleased(() => {
        // Someone else's newer save is not ours to undo.
        if (!readUnlinked(root, path)?.equals(after)) return [path];
        fs.renameSync(stage(join(root, path), before, leftovers), join(root, path));
        return [];
      });
    } catch {
      return [path];
    }
  });
}

/** Throws `InputError` when a file is no longer as it was read, or cannot be written. */
export function writeAll(root: string, changes: readonly FileChange[]): void {
  const leftovers = new Set<string>();
  const written: FileChange[] = [];
  let current = '';
  const requireUnchanged = ({ path, before }: FileChange): void => {
    current = path;
    if (!readUnlinked(root, path)?.equals(before))
      throw new InputError('file_changed', `${path} changed after it was read`);
  };
  try {
    const staged = changes.map((change) => {
      requireUnchanged(change);
      return { change, file: stage(join(root, change.path), change.after, leftovers) };
    });
    for (const { change, file } of staged) {
      onceReleased(() => {
        // Each wait, for the disk or for the file, leaves an editor time to save.
        requireUnchanged(change);
        fs.renameSync(file, join(root, change.path));
      });
      leftovers.delete(file);
      written.push(change);
    }
  } catch (error) {
    const kept = undo(root, written, leftovers);
    const outcome = kept.length === 0 ? 'no file was changed' : `these could not be put back: ${kept.join(', ')}`;
    if (error instanceof InputError) throw new InputError(error.code, `${error.message}; ${outcome}. Ask again.`);
    const cause = errorCodeOf(error) ?? (error as Error).message;
    throw new InputError('write_failed', `${current} cannot be written (${cause}); ${outcome}.`);
  } finally {
    for (const file of leftovers) fs.rmSync(file, { force: true });
  }
}
