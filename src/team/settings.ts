/** What the operator has chosen. Invariant: it comes from the process's flags and environment, never from a request. */
import { cacheFolder, dataFolder } from '../storage/folders.js';
import { InputError } from '../workspace/input-error.js';
import type { StoreSettings } from './store/team-store.js';

export interface TeamSettings extends StoreSettings {
  readonly cacheFolder: string;
  /** The most that the snapshots on this machine's disk may take. */
  readonly cacheBytes: number;
  /** How many graphs a process keeps in memory. */
  readonly openGraphs: number;
  /** How many jobs a worker runs at once. */
  readonly jobsAtOnce: number;
  readonly leaseMs: number;
}

export function numberIn(env: NodeJS.ProcessEnv, name: string, usual: number, least = 1): number {
  const text = env[name]?.trim();
  if (!text) return usual;
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new InputError('bad_setting', `${name} must be a whole number, ${least} or more.`);
}

export function teamSettingsOf(env: NodeJS.ProcessEnv = process.env): TeamSettings {
  return {
    databaseUrl: env.SEXTANT_DATABASE_URL?.trim() || undefined,
    dataFolder: dataFolder(env),
    cacheFolder: cacheFolder(env),
    cacheBytes: numberIn(env, 'SEXTANT_TEAM_CACHE_MB', 10_000) * 1_000_000,
    openGraphs: numberIn(env, 'SEXTANT_TEAM_OPEN_GRAPHS', 32),
    jobsAtOnce: numberIn(env, 'SEXTANT_TEAM_JOBS', 2),
    leaseMs: numberIn(env, 'SEXTANT_TEAM_LEASE_SECONDS', 30) * 1000,
  };
}
