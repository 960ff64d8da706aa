/** What the operator has chosen. Invariant: it comes from the process's flags and environment, never from a request. */
import ipaddr from 'ipaddr.js';
import { cacheFolder, dataFolder } from '../storage/folders.js';
import { InputError } from '../workspace/input-error.js';
import { sourceSettingsOf, type SourceSettings } from './repositories/source-settings.js';
import { operationSettingsOf, type OperationSettings } from './operations/operation-settings.js';
import type { StoreSettings } from './store/team-store.js';

export type AddressRange = ReturnType<typeof ipaddr.parseCIDR>;

export interface TeamSettings extends StoreSettings {
  readonly cacheFolder: string;
  /** The most that the snapshots on this machine's disk may take. */
  readonly cacheBytes: number;
  /** How many graphs a process keeps in memory. */
  readonly openGraphs: number;
  /** How many jobs a worker runs at once. */
  readonly jobsAtOnce: number;
  readonly leaseMs: number;
  /** Whether each sync is followed by a job that measures its commit. */
  readonly measuresTrend: boolean;
  readonly sources: SourceSettings;
  /** How long finished jobs are kept. */
  readonly jobDays: number;
  /** How long audit entries are kept. 0 is for ever. */
  readonly auditDays: number;
  readonly operations: OperationSettings;
  /** Those whose X-Forwarded-For is believed. */
  readonly trustedProxies: readonly AddressRange[];
  /** Creates the root account, in place of a token that the server makes. */
  readonly setupToken: string | undefined;
}

export function numberIn(env: NodeJS.ProcessEnv, name: string, usual: number, least = 1): number {
  const text = env[name]?.trim();
  if (!text) return usual;
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new InputError('bad_setting', `${name} must be a whole number, ${least} or more.`);
}

function isOnIn(env: NodeJS.ProcessEnv, name: string): boolean {
  const written = env[name]?.trim().toLowerCase() || 'on';
  if (written === 'on' || written === 'off') return written === 'on';
  throw new InputError('bad_setting', `${name} must be on or off.`);
}

function proxyOf(written: string): AddressRange {
  if (ipaddr.isValidCIDR(written)) return ipaddr.parseCIDR(written);
  // The library would also read a count of proxies, such as 1, as an address.
  if (ipaddr.IPv4.isValidFourPartDecimal(written)) return [ipaddr.parse(written), 32];
  if (ipaddr.IPv6.isValid(written)) return [ipaddr.parse(written), 128];
  throw new InputError('bad_setting', 'SEXTANT_TRUSTED_PROXIES must list addresses or ranges, as in 10.0.0.0/8,::1.');
}

function setupTokenIn(env: NodeJS.ProcessEnv): string | undefined {
  const token = env.SEXTANT_SETUP_TOKEN?.trim() || undefined;
  if (token === undefined || /^[!-~]{16,256}$/.test(token)) return token;
  throw new InputError('bad_setting', 'SEXTANT_SETUP_TOKEN must be one word of 16 to 256 printable ASCII characters.');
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
    measuresTrend: isOnIn(env, 'SEXTANT_TEAM_TREND'),
    sources: sourceSettingsOf(env, (name, usual) => numberIn(env, name, usual)),
    jobDays: numberIn(env, 'SEXTANT_JOB_DAYS', 30),
    auditDays: numberIn(env, 'SEXTANT_AUDIT_DAYS', 0, 0),
    operations: operationSettingsOf(env, (...wanted) => numberIn(env, ...wanted)),
    trustedProxies: (env.SEXTANT_TRUSTED_PROXIES?.match(/[^\s,]+/g) ?? []).map(proxyOf),
    setupToken: setupTokenIn(env),
  };
}
