/** Runs before each test file, so that no test can reach the user's own records. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'sextant-data-'));
// The second serves the processes that tests start without Sextant's own variables.
process.env.SEXTANT_DATA_DIR = join(folder, 'sextant');
process.env.XDG_DATA_HOME = folder;
afterAll(() => rmSync(folder, { recursive: true, force: true }));
