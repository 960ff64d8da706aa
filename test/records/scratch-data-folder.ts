/** Runs before each test file, so that no test can reach the user's own records or settings. */
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { removeFolder } from '../support/platform.js';

const folder = mkdtempSync(join(tmpdir(), 'sextant-data-'));
// The second serves the processes that tests start without Sextant's own variables.
process.env.SEXTANT_DATA_DIR = join(folder, 'sextant');
process.env.XDG_DATA_HOME = folder;
process.env.SEXTANT_CONFIG_DIR = join(folder, 'settings');
delete process.env.SEXTANT_DATABASE_URL;
afterAll(() => removeFolder(folder));
