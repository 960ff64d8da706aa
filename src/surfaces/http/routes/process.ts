/** The routes about the server's own process: whether it is up, which one it is, and ending it. */
import { VERSION } from '../../../app/version.js';
import { InputError } from '../../../workspace/input-error.js';
import { isSameSecret } from '../guards/api-key.js';
import { proofOf, SECRET_HEADER } from '../lifetime/identity.js';
import type { Route } from '../route.js';

export interface Instance {
  /** Known only to those who can read the server's state file. */
  readonly secret: string;
  readonly requestStop: () => void;
}

/** With `secret`, they can prove which server this is. */
export function healthRoutes(secret?: string): Route[] {
  const health = (name: string): Route => ({
    method: 'GET',
    path: `/${name}`,
    operationId: name,
    summary: 'Whether the process is up',
    parameters: { challenge: { type: 'string', description: 'Adds a proof of which server this is' } },
    access: { need: 'nothing' },
    handle(context) {
      const challenge = context.req.query('challenge');
      const proof = challenge === undefined || secret === undefined ? undefined : proofOf(secret, challenge);
      return context.json({ ok: true, status: 'ok', name: 'sextant', version: VERSION, proof });
    },
  });
  return [health('health'), health('healthz')];
}

export function processRoutes({ secret, requestStop }: Instance): Route[] {
  const shutdown: Route = {
    method: 'POST',
    path: '/shutdown',
    operationId: 'shutdown',
    summary: 'Save the index and exit',
    description: `For \`sextant stop\`. In place of the API key it needs the state file's secret, as ${SECRET_HEADER}.`,
    access: { need: 'nothing' },
    handle(context) {
      if (!isSameSecret(context.req.header(SECRET_HEADER), secret))
        throw new InputError('unauthorized', 'Only the user who started the server can end it, with `sextant stop`.');
      requestStop();
      return context.json({ ok: true });
    },
  };
  return [...healthRoutes(secret), shutdown];
}
