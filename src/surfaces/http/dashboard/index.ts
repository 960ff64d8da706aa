/** What a server needs beside its API to show the dashboard. */
import { randomUUID } from 'node:crypto';
import { VERSION } from '../../../app/version.js';
import type { Backend, Route } from '../route.js';
import { dashboardFileRoutes } from './files.js';
import type { ServerInfo } from './server-info.js';

export function dashboardRoutes({ settings }: Backend, kind: Omit<ServerInfo, 'version' | 'switched_off'>): Route[] {
  const info: ServerInfo = {
    ...kind,
    version: VERSION,
    switched_off: [...settings.switchedOff],
    ...(kind.mode === 'local' && { run_id: randomUUID() }),
  };
  return [
    ...dashboardFileRoutes(),
    {
      method: 'GET',
      path: '/api/v1/server',
      operationId: 'api_server',
      summary: 'What kind of server this is',
      access: { need: 'nothing' },
      handle: (context) => context.json(info),
    },
  ];
}
