/** What `sextant serve --team` offers. */
import { Answering } from '../../../app/team/answering.js';
import type { Team } from '../../../app/team/team.js';
import type { Site } from '../app.js';
import { dashboardRoutes } from '../dashboard/index.js';
import { hostGuard, originGuard } from '../guards/provenance.js';
import { repositoryRoutes } from '../local-site.js';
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

export function teamSite(settings: HttpSettings, team: Team, close: () => Promise<void>): Site {
  const answering = new Answering(team, settings.switchedOff);
  const backend = new TeamBackend(settings, answering);
  const routes = [
    ...healthRoutes(),
    readinessRoute(team),
    ...repositoryRoutes(backend),
    ...dashboardRoutes(backend, { mode: 'team', needs_key: false, has_settings: false }),
    // A line a subject.
    ...accountRoutes(team),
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
