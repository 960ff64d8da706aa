/** Who asks on one machine, where nobody signs in, and what a server has been started without. */
import { userInfo } from 'node:os';
import { SHARED_CHAT, type Caller, type RepositoriesContext, type Switch } from '../toolkit/tool.js';
import type { Tenant } from '../analysis/tenant.js';
import { InputError } from '../workspace/input-error.js';
import type { CallOptions, WaitOptions } from './types.js';

/** What goes with a call, beside its arguments. Work that no caller asked for has only the waiting. */
export interface Asking extends WaitOptions {
  readonly caller?: Caller | undefined;
  /** On a team server: whose repository the caller reaches at a root. */
  readonly tenantAt?: ((root: string) => Tenant) | undefined;
  readonly repositories?: (() => Promise<RepositoriesContext>) | undefined;
}

export interface SwitchFlags {
  readonly allowCatalog?: boolean | undefined;
  readonly allowMemory?: boolean | undefined;
}

const MAX_CLIENT_LENGTH = 80;

/** Undefined while it is not set. */
export function isTrueIn(env: NodeJS.ProcessEnv, variable: string): boolean | undefined {
  const word = env[variable]?.trim().toLowerCase();
  if (!word) return undefined;
  if (/^(?:true|false|1|0)$/.test(word)) return word === 'true' || word === '1';
  throw new InputError('bad_setting', `${variable} must be true or false.`);
}

/** A flag comes before its variable. */
export function switchesOff(flags: SwitchFlags = {}, env: NodeJS.ProcessEnv = process.env): ReadonlySet<Switch> {
  const isOn = (flag: boolean | undefined, variable: string): boolean => flag ?? isTrueIn(env, variable) ?? true;
  const off = new Set<Switch>();
  if (!isOn(flags.allowCatalog, 'SEXTANT_ALLOW_CATALOG')) off.add('catalog');
  if (!isOn(flags.allowMemory, 'SEXTANT_ALLOW_MEMORY')) off.add('memory');
  return off;
}

export function isSessionId(id: string): boolean {
  return /^[\w.:-]{1,128}$/.test(id);
}

export function checkedSessionId(id: string): string {
  if (isSessionId(id)) return id;
  throw new InputError('invalid_argument', 'A session id is 1 to 128 ASCII letters, digits and the signs . _ : -');
}

/** The chat that started this process, if its client says so. */
export function inheritedSessionId(env: NodeJS.ProcessEnv = process.env): string | undefined {
  return env.SEXTANT_SESSION_ID || env.CLAUDE_CODE_SESSION_ID || undefined;
}

/** A client chooses its own name, so it may be anything. */
export function clientName(given: string | undefined): string {
  return (
    given
      ?.replace(/[^ -~]+/g, ' ')
      .slice(0, MAX_CLIENT_LENGTH)
      .trim() || 'unknown'
  );
}

let ownName: string | undefined;

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a number that has no name.
    return 'unknown';
  }
}

export function localCaller(
  { session = SHARED_CHAT, client, surface }: Pick<CallOptions, 'session' | 'client' | 'surface'> = {},
  switchedOff = switchesOff(),
): Caller {
  return {
    actor: (ownName ??= userName()),
    client: clientName(client),
    surface,
    session: checkedSessionId(session),
    switchedOff,
  };
}
