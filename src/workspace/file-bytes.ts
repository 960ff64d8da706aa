/** Apart from `source-text.ts`, whose declarations the library ships and must not need Node's. */
import { closeSync, constants, openSync, readSync, statSync } from 'node:fs';

// These matter when a pipe or a link takes the file's place after it was checked.
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;

export function readStart(file: string, length: number): Buffer {
  const descriptor = openSync(file, OPEN_FLAGS);
  try {
    const bytes = Buffer.allocUnsafe(length);
    let filled = 0;
    while (filled < length) {
      const count = readSync(descriptor, bytes, filled, length - filled, filled);
      if (count === 0) break;
      filled += count;
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

/** Changes when the file is written or replaced. Empty when there is none. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
  } catch {
    return '';
  }
}
