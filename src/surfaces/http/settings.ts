/** A server's settings, from its flags and the environment. Invariant: no message quotes the API key. */
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { switchesOff, type SwitchFlags } from '../../app/caller.js';
import { selectToolsets, type Toolset } from '../../app/tools/catalog.js';
import type { Switch } from '../../toolkit/tool.js';
import { decodeText } from '../../workspace/decoding.js';
import { InputError } from '../../workspace/input-error.js';
import { absolutePathOf, resolveRoot, usableRoot } from '../../workspace/root.js';
import { errorCodeOf } from '../../workspace/system-error.js';

/** Plain JSON, since `ensure` hands them to the server that it starts. */
export interface ServeFlags extends SwitchFlags {
  readonly root?: string | undefined;
  readonly port?: number | undefined;
  readonly host?: string | undefined;
  readonly toolsets?: readonly string[] | undefined;
  readonly repos?: readonly string[] | undefined;
  readonly allowedWorkspaceRoot?: readonly string[] | undefined;
  readonly allowedOrigin?: readonly string[] | undefined;
  readonly allowedHost?: readonly string[] | undefined;
  readonly apiKeyFile?: string | undefined;
  readonly output?: 'text' | 'json' | undefined;
  readonly typed?: boolean | undefined;
  readonly team?: boolean | undefined;
  readonly allowWrite?: boolean | undefined;
  /** Whether the command was spelled as code-dev-intel's, whose defaults then apply. */
  readonly isCodeDevIntel?: boolean | undefined;
}

/** What is served, on any transport. */
export interface ServiceSettings {
  /** A real path. Without one, each call names its repository. */
  readonly root: string | undefined;
  readonly repos: readonly string[] | undefined;
  readonly allowedRoots: readonly string[];
  readonly isCodeDevIntel: boolean;
  /** Whether other machines are meant to reach it. */
  readonly isShared: boolean;
  /** For an MCP client that names none. */
  readonly toolsets: readonly Toolset[];
  readonly switchedOff: ReadonlySet<Switch>;
  readonly output: 'text' | 'json';
  readonly typed: boolean;
  /** Whether a call may overwrite the user's files. */
  readonly allowsWriting: boolean;
  /** How long a call waits for the index. */
  readonly waitMs: number;
  /** How long a call may take in all. */
  readonly callMs: number;
}

export interface HttpSettings extends ServiceSettings {
  readonly host: string;
  readonly port: number;
  readonly apiKey: string | undefined;
  readonly allowedOrigins: readonly string[];
  readonly allowedHosts: readonly string[];
  /** The origin at which users reach a team server through a proxy. */
  readonly publicUrl: string | undefined;
  readonly maxBodyBytes: number;
  /** How long a request may take to arrive. */
  readonly receiveMs: number;
}

const DEFAULT_PORT = 4545;
// Both are under the 60 seconds after which several clients give up on a call.
const WAIT_MS = 45_000;
const CALL_MS = 55_000;
const RECEIVE_MS = 15_000;
// The MCP SDK's own limit.
const MAX_BODY_BYTES = 4 * 1024 * 1024;

/** code-dev-intel's name is read too, so that a key which was set for it still guards the server. */
function variable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  return env[`SEXTANT_${name}`] || env[`CODE_INTEL_${name}`] || undefined;
}

/** A separator between braces belongs to a glob. */
export function listIn(text = ''): string[] {
  return text
    .split(/[,;](?![^{]*\})/)
    .map((item) => item.trim())
    .filter((item) => item !== '');
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

/** As a URL writes it. */
export function hostInUrl(host: string): string {
  return isIP(host) === 6 ? `[${host}]` : host;
}

function keyInFile(file: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(absolutePathOf(file, process.cwd()));
  } catch (error) {
    // Its name is left out, since people give the key itself by mistake.
    throw new InputError('bad_setting', `The API key's file cannot be read (${errorCodeOf(error)}); check its path.`);
  }
  return decodeText(bytes) ?? '';
}

function apiKeyOf({ apiKeyFile }: ServeFlags, env: NodeJS.ProcessEnv): string | undefined {
  const file = apiKeyFile ?? (env.SEXTANT_API_KEY_FILE || undefined);
  const key = (file === undefined ? variable(env, 'API_KEY') : keyInFile(file))?.trim();
  if (key === undefined || /^[!-~]+$/.test(key)) return key;
  throw new InputError('bad_setting', 'The API key must be one word of printable ASCII, so that it fits a header.');
}

function originOf(written: string): string {
  if (written === '*') return written;
  const url = URL.canParse(written) ? new URL(written) : undefined;
  // Not `origin`, which is "null" for an editor's own scheme.
  if (url?.host) return `${url.protocol}//${url.host}`;
  throw new InputError('bad_setting', `"${written}" is not an origin; write it as https://example.com:8443, or *.`);
}

function hostNameOf(written: string): string {
  const url = `http://${hostInUrl(written)}`;
  if (URL.canParse(url) && !/[/*@]/.test(written)) return new URL(url).hostname;
  throw new InputError('bad_setting', `"${written}" is not a host; give a name or an address, without a scheme.`);
}

function publicUrlIn(env: NodeJS.ProcessEnv): URL | undefined {
  const written = env.SEXTANT_PUBLIC_URL?.trim();
  if (!written) return undefined;
  const url = /^https?:\/\//i.test(written) && URL.canParse(written) ? new URL(written) : undefined;
  if (url && url.href === `${url.origin}/`) return url;
  throw new InputError(
    'bad_setting',
    'SEXTANT_PUBLIC_URL must be an address with no path, as in https://sextant.example.com.',
  );
}

export function serviceSettingsOf(flags: ServeFlags, env: NodeJS.ProcessEnv = process.env): ServiceSettings {
  const { isCodeDevIntel = false, output = 'text', typed = false } = flags;
  const named = flags.toolsets ?? listIn(env.SEXTANT_MCP_TOOLSETS);
  const switchedOff = switchesOff(flags, env);
  return {
    root: (flags.root === undefined ? usableRoot : resolveRoot)(flags.root, process.cwd()),
    repos: flags.repos,
    allowedRoots: [...(flags.allowedWorkspaceRoot ?? []), ...listIn(variable(env, 'ALLOWED_WORKSPACE_ROOTS'))]
      .filter((pattern) => pattern.trim() !== '')
      .map((pattern) => absolutePathOf(pattern, process.cwd())),
    isCodeDevIntel,
    isShared: false,
    toolsets: selectToolsets(named.length === 0 && isCodeDevIntel ? ['code-dev-intel'] : named, switchedOff),
    switchedOff,
    output,
    typed,
    allowsWriting: flags.allowWrite ?? false,
    waitMs: WAIT_MS,
    callMs: CALL_MS,
  };
}

export function httpSettingsOf(flags: ServeFlags, env: NodeJS.ProcessEnv = process.env): HttpSettings {
  const host = hostNameOf(flags.host ?? '127.0.0.1').replace(/^\[|\]$/g, '');
  const apiKey = apiKeyOf(flags, env);
  if (apiKey === undefined && !isLoopback(host) && !flags.team) {
    const remedy = 'set SEXTANT_API_KEY or give --api-key-file, or leave out --host.';
    throw new InputError('bad_setting', `Listening on ${host} would show your code to other machines; ${remedy}`);
  }
  const allowedHosts = [...(flags.allowedHost ?? []), ...listIn(env.SEXTANT_ALLOWED_HOSTS)].map(hostNameOf);
  const allowedOrigins = [...(flags.allowedOrigin ?? []), ...listIn(variable(env, 'ALLOWED_ORIGINS'))].map(originOf);
  const publicUrl = flags.team ? publicUrlIn(env) : undefined;
  if (publicUrl) {
    allowedHosts.push(publicUrl.hostname);
    allowedOrigins.push(publicUrl.origin);
  }
  return {
    ...serviceSettingsOf(flags, env),
    host,
    port: flags.port ?? DEFAULT_PORT,
    apiKey,
    allowedOrigins,
    publicUrl: publicUrl?.origin,
    allowedHosts,
    isShared: !isLoopback(host) || allowedHosts.length > 0,
    maxBodyBytes: MAX_BODY_BYTES,
    receiveMs: RECEIVE_MS,
  };
}
