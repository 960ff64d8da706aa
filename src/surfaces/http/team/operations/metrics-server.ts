/** The operator's own port. Invariant: metrics tell of every organisation, so the tenants' port never serves them. */
import { collectDefaultMetrics } from 'prom-client';
import type { Team } from '../../../../app/team/team.js';
import { countOpenJobs } from '../../../../team/jobs/jobs.js';
import { InputError } from '../../../../workspace/input-error.js';
import { apiKeyGuard } from '../../guards/api-key.js';
import { hostGuard } from '../../guards/provenance.js';
import type { Route } from '../../route.js';
import { healthRoutes } from '../../routes/process.js';
import { listen, type Listening } from '../../server.js';
import { isLoopback } from '../../settings.js';
import { isStoreUp, readinessRoute } from './readiness.js';

const RECEIVE_MS = 15_000;

function metricsRoute(team: Team): Route {
  const { metrics } = team.telemetry;
  return {
    method: 'GET',
    path: '/metrics',
    operationId: 'metrics',
    summary: 'Metrics for Prometheus',
    access: { need: 'platform' },
    async handle(context) {
      // The rest matters most while the store is down.
      const openJobs = (await isStoreUp(team)) ? await countOpenJobs(team.store).catch(() => undefined) : undefined;
      const text = await metrics.text({ cacheBytes: team.graphs.cache.bytes, openJobs });
      return context.body(text, 200, { 'Content-Type': metrics.registry.contentType });
    },
  };
}

/** Undefined unless the operator has given it a port. */
export async function serveMetrics(team: Team): Promise<Listening | undefined> {
  if (!team.settings.operations.metrics) return undefined;
  const { host, port, token } = team.settings.operations.metrics;
  if (token === undefined && !isLoopback(host))
    throw new InputError(
      'bad_setting',
      `Metrics on ${host} would be open to other machines; set SEXTANT_METRICS_TOKEN.`,
    );
  const site = {
    guards: [],
    callerGuards: [token === undefined ? hostGuard({ host, allowedHosts: [] }) : apiKeyGuard(token)],
    routes: [...healthRoutes(), readinessRoute(team), metricsRoute(team)],
    close: () => Promise.resolve(),
  };
  const listening = await listen({ host, port, maxBodyBytes: 0, receiveMs: RECEIVE_MS }, site).catch(
    (error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        error.code,
        `Port ${port} of ${host} cannot be used; check SEXTANT_METRICS_PORT and SEXTANT_METRICS_HOST.`,
      );
    },
  );
  collectDefaultMetrics({ register: team.telemetry.metrics.registry });
  team.telemetry.log.info({ url: `${listening.url}/metrics` }, 'serving metrics');
  return listening;
}
