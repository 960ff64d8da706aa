/** Whether a load balancer should send requests here. */
import type { Team } from '../../../../app/team/team.js';
import { InputError } from '../../../../workspace/input-error.js';
import { inTime } from '../../errors.js';
import type { Route } from '../../route.js';

const PATIENCE_MS = 3000;

/** It reads what every request reads first, and shares that query with them, so a flood of probes adds no load. */
export function isStoreUp({ directory }: Team): Promise<boolean> {
  return inTime('The store', PATIENCE_MS, directory.current()).then(
    () => true,
    () => false,
  );
}

export function readinessRoute(team: Team): Route {
  return {
    method: 'GET',
    path: '/ready',
    operationId: 'ready',
    summary: 'Whether the store answers and the process is not stopping',
    access: { need: 'nothing' },
    async handle(context) {
      if (team.isStopping) throw new InputError('stopping', 'This server is stopping.');
      if (await isStoreUp(team)) return context.json({ ok: true });
      throw new InputError('store_unavailable', "The server's database cannot be used just now.");
    },
  };
}
