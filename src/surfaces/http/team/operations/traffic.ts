/** Counts responses and the bytes of MCP, and logs the requests that have no audit entry to be logged by. */
import type { ServerResponse } from 'node:http';
import type { Telemetry } from '../../../../app/team/telemetry/telemetry.js';
import type { Guard } from '../../route.js';
import { addressOf } from '../address.js';

/** The socket's own count has the headers in it, and a stream put in between would slow every call. */
function countingBody(outgoing: ServerResponse): () => number {
  let bytes = 0;
  for (const name of ['write', 'end'] as const) {
    const send = outgoing[name].bind(outgoing) as (...given: unknown[]) => never;
    outgoing[name] = (...given: unknown[]): never => {
      const [chunk] = given;
      if (typeof chunk === 'string' || chunk instanceof Uint8Array) bytes += Buffer.byteLength(chunk);
      return send(...given);
    };
  }
  return () => bytes;
}

/** It comes before any guard that refuses. */
export function trafficGuard({ metrics, log }: Telemetry): Guard {
  return (context, next) => {
    const { outgoing } = context.env;
    const written = /^\/mcp\/?$/.test(context.req.path) ? countingBody(outgoing) : undefined;
    outgoing.once('close', () => {
      const [{ visit, bodyBytes = 0, isAudited }, { statusCode: status, headersSent }] = [context.var, outgoing];
      if (headersSent) metrics.response(status);
      if (written) metrics.mcpExchange(visit?.admission.membership?.org.id ?? '', bodyBytes, written());
      // A path may hold a token, so it is left out.
      if (!isAudited && status >= 400)
        log.warn({ method: context.req.method, status, address: addressOf(context) }, 'refused');
    });
    return next();
  };
}
