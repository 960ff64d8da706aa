/**
 * Runs once. On macOS the temporary folder is behind a link and on Windows it may have a short name, as RUNNER~1, while
 * answers hold real paths. So there the run has a folder of its own, by its real name.
 */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export function setup() {
  if (process.platform === 'linux') return undefined;
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'sx-')));
  for (const name of ['TMPDIR', 'TEMP', 'TMP']) process.env[name] = folder;
  return () => {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch (error) {
      console.warn(`${folder} is still in use, and was left: ${String(error)}`);
    }
  };
}
