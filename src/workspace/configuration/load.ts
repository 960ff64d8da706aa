import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { CONFIG_FILE, DEFAULT_CONFIG, type WorkspaceConfig } from '../config.js';
import { InputError } from '../input-error.js';
import { readText } from '../source-text.js';

const MISNAMED_CONFIG_FILE = '.sextant.yml';

/** A broken link counts, so that it is reported. */
function isPresent(root: string, name: string): boolean {
  try {
    return lstatSync(join(root, name), { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

export async function loadConfig(root: string): Promise<WorkspaceConfig> {
  if (!isPresent(root, CONFIG_FILE)) {
    if (!isPresent(root, MISNAMED_CONFIG_FILE)) return DEFAULT_CONFIG;
    throw new InputError('bad_config', `${MISNAMED_CONFIG_FILE} is not read; rename it to ${CONFIG_FILE}.`);
  }
  const text = readText(root, CONFIG_FILE);
  if (text === undefined) {
    throw new InputError('bad_config', `${CONFIG_FILE} cannot be read; make it a readable text file inside the root.`);
  }
  // Most projects have no configuration, and should not wait for a YAML parser to load.
  const { parseConfig } = await import('./parser.js');
  return parseConfig(CONFIG_FILE, text, DEFAULT_CONFIG);
}
