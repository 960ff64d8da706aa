/** Listens on a port, and closes in good order. It knows nothing of signals or state files. */
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { getRequestListener } from '@hono/node-server';
import { InputError } from '../../workspace/input-error.js';
import { errorCodeOf } from '../../workspace/system-error.js';
import { createApp, type Site } from './app.js';
import { hostInUrl, type HttpSettings } from './settings.js';

export interface Listening {
  /** Where this machine reaches it. */
  readonly url: string;
  readonly port: number;
  /** Lets running requests finish, for a short while unless it is told how long, then closes the site. */
  close(drainMs?: number): Promise<void>;
}

type Listener = Pick<HttpSettings, 'host' | 'port' | 'maxBodyBytes' | 'receiveMs'>;

const DRAIN_MS = 3000;
const IDLE_CHECK_MS = 20;
const LOOPBACK_OF: Readonly<Record<string, string>> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

async function bind(server: Server, { host, port }: Listener): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), 'listening');
    return server.address() as AddressInfo;
  } catch (error) {
    const code = errorCodeOf(error);
    if (code !== 'EADDRINUSE')
      throw new InputError('cannot_listen', `Port ${port} of ${host} cannot be used (${code}); check both flags.`);
    const remedy = 'give another --port, or 0 for any free one. `sextant serve status` shows whether it is Sextant.';
    throw new InputError('port_in_use', `Another program holds port ${port} of ${host}; ${remedy}`);
  }
}

async function closeInOrder(server: Server, site: Site, drainMs: number): Promise<void> {
  const drained = once(server.close(), 'close');
  // Node closes only the connections that are idle at this moment.
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
  try {
    await Promise.race([drained, delay(drainMs, undefined, { ref: false })]);
    await site.close();
    // Calls that were still waiting have just been refused, and are told so.
    await Promise.race([drained, delay(IDLE_CHECK_MS * 5)]);
  } finally {
    clearInterval(sweep);
    server.closeAllConnections();
  }
}

export async function listen(settings: Listener, site: Site): Promise<Listening> {
  const app = createApp(site, settings.maxBodyBytes);
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const { receiveMs } = settings;
  const server = createServer(
    { requestTimeout: receiveMs, headersTimeout: receiveMs, connectionsCheckingInterval: Math.ceil(receiveMs / 10) },
    (incoming, outgoing) => void listener(incoming, outgoing),
  );
  const { address, port } = await bind(server, settings);
  let closed: Promise<void> | undefined;
  return {
    url: `http://${hostInUrl(LOOPBACK_OF[address] ?? address)}:${port}`,
    port,
    close: (drainMs = DRAIN_MS) => (closed ??= closeInOrder(server, site, drainMs)),
  };
}
