import { InputError } from '../../workspace/input-error.js';

const DEFAULT_TIME_LIMIT_MS = 15_000;
// Timers fire at once beyond about 24 days.
const MAX_TIME_LIMIT_MS = 2 ** 31 - 1;

/** How long one run of one engine may take. */
export function timeLimitMs(): number {
  const name = ['SEXTANT_SEARCH_TIMEOUT', 'CODE_INTEL_SPAWN_TIMEOUT'].find((each) => process.env[each]);
  if (name === undefined) return DEFAULT_TIME_LIMIT_MS;
  const value = process.env[name] ?? '';
  if (/^0*[1-9]\d*$/.test(value)) return Math.min(Number(value), MAX_TIME_LIMIT_MS);
  throw new InputError('bad_setting', `${name} takes a whole number of milliseconds from 1, not "${value}".`);
}

export function tooSlowPattern(): InputError {
  const remedy = 'remove nested or overlapping repeats, as in (a+)+ or *a*a*.';
  return new InputError('slow_pattern', `The pattern backtracks too much, and was stopped; ${remedy}`);
}

export function outOfTime(limitMs: number): InputError {
  const remedy = 'search a smaller folder, or raise SEXTANT_SEARCH_TIMEOUT.';
  return new InputError('timeout', `The search was stopped after ${limitMs} ms; ${remedy}`);
}
