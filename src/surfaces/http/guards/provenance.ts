/** Keeps web pages from driving the server: Host stops DNS rebinding, and Origin stops requests across sites. */
import { hostname } from 'node:os';
import { cors } from 'hono/cors';
import { InputError } from '../../../workspace/input-error.js';
import type { Guard } from '../route.js';
import { hostInUrl, isLoopback, type HttpSettings } from '../settings.js';

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];

/** The port is not checked, since a tunnel or a container changes it. */
export function hostGuard({ host, allowedHosts }: Pick<HttpSettings, 'host' | 'allowedHosts'>): Guard {
  const machine = isLoopback(host) ? [] : [hostname().toLowerCase()];
  const names = new Set([...LOOPBACK_NAMES, hostInUrl(host), ...machine, ...allowedHosts]);
  return ({ env: { incoming } }, next) => {
    const name = (incoming.headers.host ?? '').toLowerCase().replace(/:\d+$/, '');
    const reached = incoming.socket.localAddress?.replace(/^::ffff:/, '');
    if (names.has(name) || (reached !== undefined && name === hostInUrl(reached))) return next();
    throw new InputError('foreign_host', 'The Host header does not name this server; --allowed-host adds a name.');
  };
}

/** It follows the guard of Host, which it trusts. Programs other than browsers send no Origin. */
export function originGuard(allowedOrigins: readonly string[]): Guard {
  const share = cors({
    origin: (origin) => origin,
    allowMethods: ['GET', 'POST', 'PUT', 'DELETE'],
    exposeHeaders: ['Mcp-Session-Id'],
  });
  return (context, next) => {
    const { headers, socket } = context.env.incoming;
    const origin = headers.origin?.toLowerCase();
    if (origin === undefined) return next();
    const own = [headers.host?.toLowerCase(), ...LOOPBACK_NAMES.map((name) => `${name}:${socket.localPort}`)];
    const isOwn = own.some((authority) => origin === `http://${authority}`);
    if (isOwn || allowedOrigins.includes(origin) || allowedOrigins.includes('*')) return share(context, next);
    throw new InputError('foreign_origin', 'Pages of that origin may not use this server; --allowed-origin adds one.');
  };
}
