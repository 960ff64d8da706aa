/** Windows refuses to rename or delete a file that a program has open, and its virus scanner opens each new one. */
import { rm } from 'node:fs/promises';
import { errorCodeOf } from '../system-error.js';

const HELD = new Set(['EPERM', 'EACCES', 'EBUSY']);
// The same codes report a lasting refusal, so the waits add up to little more than a second.
const WAITS_MS = [10, 20, 40, 80, 160, 320, 640];

/** On Windows, runs `work` again while it fails on a held file. It blocks, so nothing else runs between attempts. */
export function onceReleased<Result>(work: () => Result, platform = process.platform): Result {
  for (const waitMs of platform === 'win32' ? WAITS_MS : []) {
    try {
      return work();
    } catch (error) {
      if (!HELD.has(errorCodeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
  return work();
}

/** A scratch folder that cannot be deleted must not cost the result of the work that was done in it. */
export function discardScratch(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
}
