/** What `sextant serve --team` offers. */
import { ALL_TOOLSETS } from '../../../app/tools/catalog.js';
import { Answering } from '../../../app/team/answering.js';
import type { Team } from '../../../app/team/team.js';
import type { Site } from '../app.js';
import { dashboardRoutes } from '../dashboard/index.js';
import { hostGuard, originGuard } from '../guards/provenance.js';
import { repositoryRoutes } from '../local-site.js';
import type { Route } from '../route.js';
import { withOpenApi } from '../routes/openapi.js';
import { healthRoutes } from '../routes/process.js';
import type { HttpSettings } from '../settings.js';
import { addressGuard } from './address.js';
import { TeamBackend } from './backend.js';
import { teamGate } from './gate.js';
import { accountRoutes } from './routes/accounts/index.js';
import { approvalRoutes } from './routes/approvals.js';
import { readinessRoute } from './operations/readiness.js';
import { trafficGuard } from './operations/traffic.js';
import { chatRoutes } from './routes/chats.js';
import { providerRoutes } from './routes/providers.js';
import { repositoryAdminRoutes } from './routes/repositories.js';
import { webhookRoutes } from './routes/webhooks.js';
import { testUploadRoutes } from './routes/test-uploads.js';
import { jobRoutes } from './routes/jobs.js';

function readsAmong(routes: readonly Route[]): string[] {
  const tools = ALL_TOOLSETS.flatMap((toolset) => toolset.tools).filter(({ permission }) => permission === 'read');
  const gets = routes.filter(({ method, tool }) => method === 'GET' && tool === undefined);
  return [...tools.map(({ name }) => name), ...gets.map(({ operationId }) => operationId)];
}

export function teamSite(settings: HttpSettings, team: Team, close: () => Promise<void>): Site {
  const answering = new Answering(team, settings.switchedOff);
  const backend = new TeamBackend(settings, answering);
  const routes: Route[] = [
    ...healthRoutes(),
    readinessRoute(team),
    ...repositoryRoutes(backend),
    ...dashboardRoutes(backend, { mode: 'team', needs_key: false, has_settings: false }),
    // A line a subject.
    ...accountRoutes(team, () => readsAmong(routes)),
    ...chatRoutes(team),
    ...repositoryAdminRoutes(team),
    ...providerRoutes(team),
    ...webhookRoutes(team),
    ...testUploadRoutes(answering),
    ...approvalRoutes(team),
    ...jobRoutes(team),
  ];
  return {
    guards: [
      addressGuard(team.settings.trustedProxies),
      trafficGuard(team.telemetry),
      hostGuard(settings),
      originGuard(settings.allowedOrigins),
    ],
    callerGuards: [],
    gate: teamGate(team, answering),
    routes: withOpenApi(routes, true),
    close,
  };
}
