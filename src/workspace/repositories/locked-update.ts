/**
 * Changes a small file that other processes may be changing too.
 *
 * Invariant: no change is lost, and a reader sees the old text or the new. The lock is a folder that holds its owner's
 * draft. Breaking a stale lock deletes that draft, so an owner that was only slow cannot commit, and starts again.
 */
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { errorCodeOf, isMissing } from '../system-error.js';
import { realPathOf } from './git-folder.js';

// An owner needs milliseconds.
const STALE_MS = 3000;
const RETRY_MS = 20;
const GIVE_UP_MS = 20_000;
// Windows says EPERM of a folder that is there, and of a file that a reader has open.
const CONTENDED = new Set(['ENOTEMPTY', 'EEXIST', 'ENOENT', ...(process.platform === 'win32' ? ['EPERM'] : [])]);

function removeIfEmpty(lock: string): void {
  try {
    rmdirSync(lock);
  } catch {
    // Another writer has taken or removed it.
  }
}

function breakIfStale(lock: string): void {
  try {
    for (const draft of readdirSync(lock).map((name) => join(lock, name)))
      if (Math.abs(Date.now() - statSync(draft).mtimeMs) > STALE_MS) rmSync(draft, { force: true });
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
  removeIfEmpty(lock);
}

function commit(file: string, lock: string, newText: () => string): void {
  const id = randomUUID();
  const [bid, draft] = [`${lock}-${id}`, join(lock, id)];
  try {
    mkdirSync(bid, { mode: 0o700 });
    writeFileSync(join(bid, id), '', { mode: 0o600 });
    // A folder cannot take the place of one that holds anything.
    renameSync(bid, lock);
    writeFileSync(draft, newText(), { flag: 'r+', flush: true });
    renameSync(draft, file);
  } finally {
    rmSync(bid, { recursive: true, force: true });
    rmSync(draft, { force: true });
    removeIfEmpty(lock);
  }
}

/** `newText` reads the file and gives its next text. It may run more than once, and changes nothing by throwing. */
export async function updateFile(path: string, newText: () => string): Promise<void> {
  // A link, as dotfile managers make, stays a link.
  const file = realPathOf(path) ?? path;
  const lock = `${file}.lock`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  for (const started = performance.now(); ; await delay(RETRY_MS)) {
    try {
      return commit(file, lock, newText);
    } catch (error) {
      if (!CONTENDED.has(errorCodeOf(error) ?? '') || performance.now() - started > GIVE_UP_MS) throw error;
      breakIfStale(lock);
    }
  }
}
