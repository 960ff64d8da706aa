/** What `sextant serve` offers to one user. Another kind of server adds to these lists, or replaces a part. */
import type { Site } from './app.js';
import { dashboardRoutes } from './dashboard/index.js';
import { settingsRoutes } from './dashboard/settings/index.js';
import { apiKeyGuard } from './guards/api-key.js';
import { hostGuard, originGuard } from './guards/provenance.js';
import type { Backend, Route } from './route.js';
import { activityRoutes } from './routes/activity.js';
import { apiRoutes } from './routes/api.js';
import { identityRoutes } from './routes/identities.js';
import { currentLogIn, ingestionRoutes } from './routes/ingestion.js';
import { mapRoute } from './routes/map.js';
import { mcpRoute } from './routes/mcp.js';
import { memoryRoutes } from './routes/memory.js';
import { withOpenApi } from './routes/openapi.js';
import { healthRoutes, processRoutes, type Instance } from './routes/process.js';
import { sbomRoute } from './routes/sbom.js';
import { toolRoutes } from './routes/tools.js';
import type { Service } from './service.js';
import type { HttpSettings } from './settings.js';

/** Those that a team server has too. */
export function repositoryRoutes(backend: Backend): Route[] {
  return [
    mcpRoute(backend),
    ...toolRoutes(backend),
    ...apiRoutes(backend),
    ...memoryRoutes(backend),
    ...identityRoutes(backend),
    mapRoute(backend),
    sbomRoute(backend),
  ];
}

/** What `sextant ui` has in place of a state file. */
export interface OwnDashboard {
  /** The routes that read or change the user's settings ask for it. */
  readonly settingsKey: string;
}

export function localSite(settings: HttpSettings, service: Service, owner: Instance | OwnDashboard): Site {
  const { apiKey, allowedOrigins } = settings;
  const hasSettings = 'settingsKey' in owner;
  const routes = [
    ...(hasSettings ? [...healthRoutes(), ...settingsRoutes(service, owner.settingsKey)] : processRoutes(owner)),
    ...repositoryRoutes(service),
    ...ingestionRoutes(currentLogIn(service)),
    ...activityRoutes(service, hasSettings ? owner.settingsKey : undefined),
    ...dashboardRoutes(service, { mode: 'local', needs_key: apiKey !== undefined, has_settings: hasSettings }),
  ];
  return {
    guards: [hostGuard(settings), originGuard(allowedOrigins)],
    callerGuards: apiKey === undefined ? [] : [apiKeyGuard(apiKey)],
    routes: withOpenApi(routes, apiKey !== undefined),
    close: () => service.close(),
  };
}
