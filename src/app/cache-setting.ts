/** The environment's switches for the index. */
import { cacheFolder } from '../storage/folders.js';
import { InputError } from '../workspace/input-error.js';

function isOn(variable: string, hint = ''): boolean {
  const setting = process.env[variable] || 'on';
  if (/^(?:off|false|0|no)$/i.test(setting)) return false;
  if (/^(?:on|true|1|yes)$/i.test(setting)) return true;
  throw new InputError('bad_setting', `${variable} is "${setting}"; set it to on or off.${hint}`);
}

/** Where the environment says to keep the index: `false` means in memory only. */
export function chosenCacheFolder(): string | false {
  return isOn('SEXTANT_CACHE', ' To choose a folder, set SEXTANT_CACHE_DIR.') && cacheFolder();
}

export function isWatchingChosen(): boolean {
  return isOn('SEXTANT_WATCH');
}

/** Undefined for the usual number. */
export function chosenOpenLimit(): number | undefined {
  const text = process.env.SEXTANT_OPEN_REPOSITORIES?.trim();
  if (!text || /^[1-9]\d{0,5}$/.test(text)) return text ? Number(text) : undefined;
  throw new InputError('bad_setting', 'SEXTANT_OPEN_REPOSITORIES must be a whole number, 1 or more.');
}
