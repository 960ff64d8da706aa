/** Servers of the tests' own, on free loopback ports. */
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { onTestFinished, vi } from 'vitest';
import { localSite } from '../../src/surfaces/http/local-site.js';
import { listen } from '../../src/surfaces/http/server.js';
import { Service } from '../../src/surfaces/http/service.js';
import { httpSettingsOf, type HttpSettings, type ServeFlags } from '../../src/surfaces/http/settings.js';
import { temporaryFolder } from '../support/txtar.js';

export const JSON_TYPE = { 'content-type': 'application/json' };
export const ERAS = ['2025-11-25', '2026-07-28'] as const;

/** Unlike `fetch`, this sends any Host. A list of parts is sent in chunks, with no length. */
export async function send(url: string, path: string, headers = {}, body?: string | string[]) {
  const sent = request(url, { path, headers, method: body === undefined ? 'GET' : 'POST', agent: false });
  if (Array.isArray(body)) for (const part of body) sent.write(part);
  sent.on('error', () => {}).end(Array.isArray(body) ? undefined : body);
  const [response] = await once(sent, 'response');
  const received = await text(response);
  const isJson = response.headers['content-type']?.includes('json');
  return { status: response.statusCode, headers: response.headers, body: isJson ? JSON.parse(received) : received };
}

export function clientOf(url: string) {
  return {
    url,
    get: (path: string, headers = {}) => send(url, path, headers),
    post: (path: string, value: unknown, headers = {}) =>
      send(url, path, { ...JSON_TYPE, ...headers }, JSON.stringify(value)),
  };
}

export async function serve(flags: ServeFlags, changes: Partial<HttpSettings> = {}) {
  vi.stubEnv('SEXTANT_CACHE_DIR', temporaryFolder());
  vi.stubEnv('SEXTANT_CONFIG_DIR', temporaryFolder());
  const settings = { ...httpSettingsOf({ ...flags, port: 0 }, {}), ...changes };
  const service = new Service(settings);
  const requestStop = vi.fn<() => void>();
  const server = await listen(settings, localSite(settings, service, { secret: 'the secret', requestStop }));
  onTestFinished(() => server.close());
  return { ...clientOf(server.url), server, service, requestStop };
}

export async function connect(url: string, era: (typeof ERAS)[number], headers = {}) {
  const mode = era === '2026-07-28' ? { pin: era } : ('legacy' as const);
  const client = new Client({ name: 'test', version: '1.0.0' }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  const call = async (name: string, args = {}, options = {}) =>
    ((await client.callTool({ name, arguments: args }, options)).content as { text: string }[])[0].text;
  return { client, call };
}

export const refusal = (status: number, code: string) => ({ status, body: { error: { code } } });
