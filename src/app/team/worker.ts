/** What a worker does. */
import { Worker, type Chore, type Handler } from '../../team/jobs/worker.js';
import { sweepSnapshots } from '../../team/snapshots/snapshots.js';
import { sync } from './sync.js';
import type { Team } from './team.js';

const HOUR_MS = 60 * 60_000;

export async function startWorker(team: Team): Promise<Worker> {
  const handlers = new Map<string, Handler>([
    // A line a kind.
    ['sync', (running) => sync(team, running)],
  ]);
  const chores: Chore[] = [
    // A line a chore.
    { everyMs: HOUR_MS, run: () => sweepSnapshots(team.store) },
  ];
  const { jobsAtOnce: concurrency, leaseMs } = team.settings;
  const worker = new Worker(team.store, team.queue, { handlers, chores, concurrency, leaseMs, onError: team.onError });
  await worker.start();
  return worker;
}
