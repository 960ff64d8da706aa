/**
 * Judges the URLs that users give.
 *
 * Invariant: it opens no connection. Whoever does connects to the addresses that it gives, and never resolves the name again.
 */
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';
import { someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import type { SourceSettings } from './source-settings.js';

export type RemotePolicy = Pick<SourceSettings, 'protocols' | 'hosts' | 'privateHosts' | 'privateCaFile'>;
export type Resolver = (name: string) => Promise<readonly string[]>;

export interface Destination {
  readonly addresses: readonly string[];
  readonly caFile: string | undefined;
}

// Narrower than any parser's idea of a URL, so that git, curl and Node cannot read it in two ways.
const PLAIN_URL = /^https?:\/\/([a-z\d][a-z\d.-]*(?<!\.)|\[[a-f\d:]+\])(?::\d{1,5})?((?:\/(?:[\w.~+-]|%20)+)+)\/?$/i;
const PRIVATE_RANGES = new Set(['private', 'loopback', 'uniqueLocal', 'carrierGradeNat']);
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
// Clouds' services for their own machines that lie outside the link-local ranges: Azure's, Alibaba's and Amazon's.
const PLATFORM_ADDRESSES = new Set(['168.63.129.16', '100.100.100.200', 'fd00:ec2::254']);
const MAX_HOSTS_SHOWN = 10;

/** An IPv6 address that stands for an IPv4 one is judged as that. Tunnels, such as 6to4 and Teredo, are never allowed. */
function reachOf(written: string): 'public' | 'private' | 'never' {
  if (isIP(written) === 0 || written.includes('%')) return 'never';
  // The library would read `::8.8.8.8` as a mapped address, which it is not.
  let address = ipaddr.process(isIP(written) === 6 ? new URL(`http://[${written}]`).hostname.slice(1, -1) : written);
  if (address.kind() === 'ipv6' && address.match(NAT64))
    address = ipaddr.fromByteArray(address.toByteArray().slice(12));
  if (PLATFORM_ADDRESSES.has(address.toString())) return 'never';
  if (PRIVATE_RANGES.has(address.range())) return 'private';
  return address.range() === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6))
    ? 'public'
    : 'never';
}

function isListed(hosts: readonly string[], { host, port, protocol }: URL): boolean {
  return hosts.includes(host) || (port === '' && hosts.includes(`${host}:${protocol === 'https:' ? 443 : 80}`));
}

/** Undefined for a host that has a name. */
export function addressIn({ hostname }: URL): string | undefined {
  const bare = hostname.replace(/^\[|\]$/g, '');
  return isIP(bare) === 0 ? undefined : bare;
}

function requireReachable(url: URL, addresses: readonly string[], policy: RemotePolicy): void {
  const allowed = isListed(policy.privateHosts, url) ? ['public', 'private'] : ['public'];
  if (addresses.length > 0 && addresses.every((address) => allowed.includes(reachOf(address)))) return;
  // The same words for a name that does not exist, or they would map the server's network.
  throw new InputError(
    'source_refused',
    `${url.host} has no address that this server may use. Check its spelling; only the operator can allow a private host.`,
  );
}

/** No refusal quotes the URL, which may hold a password. */
function parsed(written: string): URL {
  if (/^https?:\/\/.*@/is.test(written))
    throw new InputError(
      'invalid_argument',
      'A URL must hold no user name or password; give the token as "credential".',
    );
  const [, host, path] = PLAIN_URL.exec(written) ?? [];
  const url = host !== undefined && URL.canParse(written) ? new URL(written.replace(/\/$/, '')) : undefined;
  // A parser rewrites hosts such as 0x7f.1 and paths such as a/../b.
  if (url && url.hostname === host?.toLowerCase() && url.pathname === path) return url;
  throw new InputError(
    'invalid_argument',
    'The URL must be a plain one such as https://github.com/owner/name. SSH, local paths, queries and unusual spellings of a host are not taken.',
  );
}

/** All that can be judged without a lookup. */
export function allowedUrl(written: string, policy: RemotePolicy): URL {
  const url = parsed(written.trim());
  const protocol = url.protocol.slice(0, -1);
  if (!policy.protocols.includes(protocol))
    throw new InputError('source_refused', `This server's operator has not allowed ${protocol}.`);
  const { hosts, privateHosts } = policy;
  if (!isListed([...hosts, ...privateHosts], url) && !(hosts.includes('*') && url.port === '')) {
    const others = hosts.filter((host) => host !== '*');
    const hint = others.length > 0 ? ` It allows ${someOf(others, MAX_HOSTS_SHOWN)}.` : '';
    throw new InputError('source_refused', `This server's operator has not allowed ${url.host}.${hint}`);
  }
  const address = addressIn(url);
  if (address !== undefined) requireReachable(url, [address], policy);
  return url;
}

export const systemResolver: Resolver = async (name) =>
  (await lookup(name, { all: true })).map(({ address }) => address);

/** For a URL that is allowed. One address that may not be used refuses the host. */
export async function destinationOf(url: URL, policy: RemotePolicy, resolve: Resolver): Promise<Destination> {
  const literal = addressIn(url);
  const addresses = literal === undefined ? await resolve(url.hostname).catch(() => []) : [literal];
  requireReachable(url, addresses, policy);
  return { addresses, caFile: isListed(policy.privateHosts, url) ? policy.privateCaFile : undefined };
}
