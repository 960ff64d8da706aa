import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { onceReleased } from '../programs/held-files.js';

/** Writes a file of Sextant's own, which only its owner can read. A reader finds the old text or the new, never a part. */
export function writePrivateFile(file: string, text: string): void {
  const draft = `${file}.${Math.random().toString(36).slice(2)}.draft`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx' });
    onceReleased(() => renameSync(draft, file));
  } finally {
    rmSync(draft, { force: true });
  }
}
