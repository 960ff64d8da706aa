/** One request to a provider. Invariant: it goes to the addresses that were judged, follows no redirect, and repeats nothing of a refusal. */
import { readFile } from 'node:fs/promises';
import { get as getPlain, type IncomingMessage } from 'node:http';
import { get as getSecure } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { InputError } from '../../../workspace/input-error.js';
import { errorCodeOf } from '../../../workspace/system-error.js';
import type { Destination } from '../remote-policy.js';

const MAX_BYTES = 16 * 1024 * 1024;

function lookupOf({ addresses }: Destination): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, options, done) => (options.all ? done(null, all) : done(null, all[0]?.address ?? '', all[0]?.family));
}

function causeOf({ statusCode = 0, headers }: IncomingMessage): string {
  if (statusCode === 429 || headers['x-ratelimit-remaining'] === '0') return 'is limiting requests; try again later';
  if (statusCode === 401 || statusCode === 403) return 'needs a valid credential that may list repositories';
  if (statusCode >= 300 && statusCode < 400) return 'redirects it, and no redirect is followed';
  return `answered with status ${statusCode}`;
}

async function jsonIn(response: IncomingMessage, { host }: URL): Promise<unknown> {
  if (response.statusCode === 404) return undefined;
  if (response.statusCode !== 200) throw new InputError('provider_failed', `${host} ${causeOf(response)}.`);
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((bytes += chunk.length) > MAX_BYTES)
      throw new InputError('provider_failed', `${host} gave too long an answer.`);
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    throw new InputError('provider_failed', `${host} gave no JSON; check "provider".`);
  }
}

/** Undefined for what is not there. */
export async function getJson(
  url: URL,
  destination: Destination,
  token: string | undefined,
  signal: AbortSignal,
): Promise<unknown> {
  const options = {
    signal,
    // A pooled connection could be one that another part of the process opened to any address.
    agent: false,
    lookup: lookupOf(destination),
    ca: destination.caFile === undefined ? undefined : await readFile(destination.caFile),
    headers: {
      Accept: 'application/json',
      'User-Agent': 'sextant',
      ...(token !== undefined && { Authorization: `Bearer ${token}` }),
    },
  };
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      (url.protocol === 'https:' ? getSecure : getPlain)(url, options, resolve).on('error', reject);
    });
    return await jsonIn(response, url).finally(() => response.destroy());
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof InputError) throw error;
    throw new InputError('provider_failed', `${url.host} cannot be reached (${errorCodeOf(error)}).`);
  }
}
