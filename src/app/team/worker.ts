/** What a worker does. */
import { sweepAccounts } from '../../team/accounts/sweep.js';
import { Worker, type Chore, type Handler } from '../../team/jobs/worker.js';
import { pruneAudit, pruneJobs } from '../../team/operations/retention.js';
import { refreshProvider } from '../../team/repositories/providers/providers.js';
import { addDueJobs, LIST_PROVIDER } from '../../team/repositories/schedule.js';
import { sweepSnapshots } from '../../team/snapshots/snapshots.js';
import { cleanEndedChats } from './jobs/chat-memory.js';
import { embed } from './jobs/embed.js';
import { indexEntities, offload } from './jobs/memory.js';
import { reviewByModel } from './jobs/model-reviews.js';
import { recordTrend, TREND } from './jobs/trend.js';
import { sync } from './sync.js';
import type { Team } from './team.js';
import { EMBED } from './tenants/embedding-state.js';

const HOUR_MS = 60 * 60_000;
const SCHEDULE_MS = 20_000;

export async function startWorker(team: Team): Promise<Worker> {
  const announce = async (jobs: readonly { id: string }[]): Promise<void> => {
    for (const job of jobs) await team.announce(job);
  };
  const handlers = new Map<string, Handler>([
    // A line a kind.
    [EMBED, (running) => embed(team, running)],
    ['offload', (running) => offload(team, running)],
    ['memory_index', (running) => indexEntities(team, running)],
    ['triage', (running) => reviewByModel(team, 'triage', running)],
    ['briefing', (running) => reviewByModel(team, 'briefing', running)],
    [TREND, (running) => recordTrend(team, running)],
    ['sync', (running) => sync(team, running)],
    [
      LIST_PROVIDER,
      async ({ job, signal }) =>
        announce((await refreshProvider(team, { org_id: job.org_id, id: job.repo_id }, signal)).jobs),
    ],
  ]);
  const chores: Chore[] = [
    // A line a chore.
    { everyMs: SCHEDULE_MS, run: () => addDueJobs(team.store).then(announce) },
    { everyMs: HOUR_MS, run: () => sweepAccounts(team.store) },
    { everyMs: HOUR_MS / 60, run: () => cleanEndedChats(team.store) },
    { everyMs: HOUR_MS, run: () => team.shelves.sweep(team.store) },
    { everyMs: HOUR_MS, run: () => pruneJobs(team.store, team.settings.jobDays) },
    { everyMs: 24 * HOUR_MS, run: () => pruneAudit(team.store, team.settings.auditDays) },
    { everyMs: HOUR_MS, run: () => sweepSnapshots(team.store) },
  ];
  const { jobsAtOnce: concurrency, leaseMs, cacheFolder, dataFolder, sources } = team.settings;
  const folders = [team.graphs.cache.folder, cacheFolder, dataFolder, ...sources.folders.map(({ path }) => path)];
  const worker = new Worker(team.store, team.queue, {
    handlers,
    chores,
    concurrency,
    leaseMs,
    folders,
    onError: team.onError,
  });
  worker.observers.add(team.telemetry.onJob);
  await worker.start();
  return worker;
}
