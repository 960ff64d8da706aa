/** This process as a team's API server, or as one of its workers. */
import { setTimeout as delay } from 'node:timers/promises';
import { Team } from '../../../app/team/team.js';
import { startWorker } from '../../../app/team/worker.js';
import { setupNotice } from '../../../team/accounts/setup.js';
import { teamSettingsOf, type TeamSettings } from '../../../team/settings.js';
import { InputError } from '../../../workspace/input-error.js';
import { untilSignalled } from '../../signals.js';
import type { Site } from '../app.js';
import { listen, type Listening } from '../server.js';
import { httpSettingsOf, type HttpSettings, type ServeFlags } from '../settings.js';
import { serveMetrics } from './operations/metrics-server.js';
import { teamSite } from './site.js';

export interface TeamServer extends Listening {
  readonly team: Team;
  readonly site: Site;
  /** Stops being ready, hands back its jobs, lets running requests finish, and closes. */
  shutDown(): Promise<void>;
}

const LOCAL_FLAGS = {
  root: 'root',
  repos: 'repos',
  allowedWorkspaceRoot: 'allowed-workspace-root',
  apiKeyFile: 'api-key-file',
  typed: 'typed',
  allowWrite: 'allow-write',
} as const;

function beginStopping(team: Team): void {
  team.isStopping = true;
  team.telemetry.log.info('stopping');
}

/** On the embedded store it is its own worker. */
export async function startTeamServer(http: HttpSettings, settings: TeamSettings): Promise<TeamServer> {
  const team = await Team.open(settings);
  const worker = settings.databaseUrl === undefined ? await startWorker(team) : undefined;
  let metrics: Listening | undefined;
  const site = teamSite(http, team, async () => {
    await Promise.all([worker?.stop(), metrics?.close()]);
    await team.close();
  });
  try {
    metrics = await serveMetrics(team);
    const listening = await listen(http, site);
    const shutDown = async (): Promise<void> => {
      const { noticeMs, drainMs } = settings.operations;
      beginStopping(team);
      await Promise.all([worker?.stop(), delay(noticeMs).then(() => listening.close(drainMs))]);
    };
    return { ...listening, team, site, shutDown };
  } catch (error) {
    await site.close();
    throw error;
  }
}

export async function runTeamServer(flags: ServeFlags, onReady: (server: TeamServer) => Promise<void>): Promise<void> {
  const local = Object.entries(LOCAL_FLAGS).find(([key]) => flags[key as keyof typeof LOCAL_FLAGS] !== undefined);
  if (local)
    throw new InputError(
      'invalid_argument',
      `--${local[1]} has no meaning with --team, which serves its organisations' repositories.`,
    );
  const stopped = untilSignalled();
  const [http, settings] = [httpSettingsOf(flags), teamSettingsOf()];
  const server = await startTeamServer(http, settings);
  try {
    const notice = await setupNotice(server.team.store, settings.setupToken, http.publicUrl ?? server.url);
    await onReady(server);
    // Not a line of the log, whose level could hide it.
    if (notice !== undefined) console.error(`sextant: ${notice}`);
    await stopped;
  } finally {
    await server.shutDown();
  }
}

export async function runWorker(onReady: () => Promise<void>): Promise<void> {
  const settings = teamSettingsOf();
  if (settings.databaseUrl === undefined)
    throw new InputError(
      'bad_setting',
      'A worker needs SEXTANT_DATABASE_URL. On the embedded store, `sextant serve --team` does its own jobs.',
    );
  const stopped = untilSignalled();
  const team = await Team.open(settings);
  let metrics: Listening | undefined;
  try {
    metrics = await serveMetrics(team);
    const worker = await startWorker(team);
    await onReady()
      .then(() => stopped)
      .finally(() => {
        beginStopping(team);
        return worker.stop();
      });
  } finally {
    await metrics?.close();
    await team.close();
  }
}
