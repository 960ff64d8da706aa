import { cacheFolder } from '../storage/folders.js';
import { InputError } from '../workspace/input-error.js';

/** Where the environment says to keep the index: `false` means in memory only. */
export function chosenCacheFolder(): string | false {
  const setting = process.env.SEXTANT_CACHE || 'on';
  if (setting.toLowerCase() === 'off') return false;
  if (setting.toLowerCase() === 'on') return cacheFolder();
  throw new InputError(
    'bad_setting',
    `SEXTANT_CACHE is "${setting}"; set it to on or off. To choose a folder, set SEXTANT_CACHE_DIR.`,
  );
}
