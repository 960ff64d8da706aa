/** Carries the ids of jobs to workers. A message may be lost or come twice. */
import { setMaxListeners } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';

export interface Queue {
  send(jobId: string): Promise<void>;
  /** Hands ids to `take`, up to `concurrency` at a time, until the queue is closed. */
  work(concurrency: number, take: (jobId: string) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

const NAME = 'sextant';
const POLL_MS = 500;

/** For the embedded store, whose one process is its own worker. */
function localQueue(): Queue {
  const waiting = new Set<string>();
  let [free, take] = [0, (_id: string): Promise<void> => Promise.resolve()];
  const drain = (): void => {
    for (const id of waiting) {
      if (free === 0) return;
      waiting.delete(id);
      free--;
      void take(id).finally(() => {
        free++;
        drain();
      });
    }
  };
  return {
    async send(id) {
      waiting.add(id);
      drain();
    },
    async work(concurrency, handler) {
      [free, take] = [concurrency, handler];
      drain();
    },
    async close() {
      waiting.clear();
    },
  };
}

async function postgresQueue(connectionString: string, onError: (error: unknown) => void): Promise<Queue> {
  const { default: PgBoss } = await import('pg-boss');
  const boss = new PgBoss({
    connectionString,
    schema: 'sextant_queue',
    max: 2,
    schedule: false,
    application_name: 'sextant',
    archiveCompletedAfterSeconds: 600,
    deleteAfterHours: 1,
  });
  boss.on('error', onError);
  await boss.start();
  // With this policy an id waits in the queue only once. Two processes that start together can deadlock in making it.
  const create = (): Promise<void> => boss.createQueue(NAME, { name: NAME, policy: 'short' });
  await create().catch(() => delay(500).then(create));
  const closed = new AbortController();
  // A job that this process sends, such as one that follows another, need not wait for the next poll.
  let pause = new AbortController();
  const wake = (): void => {
    pause.abort();
    pause = new AbortController();
  };
  // Not `boss.work`, which ends the process with an unhandled rejection if the database is away when a job ends.
  const poll = async (take: (jobId: string) => Promise<void>): Promise<void> => {
    while (!closed.signal.aborted) {
      const { signal } = pause;
      setMaxListeners(0, signal);
      const [message] = await boss.fetch<{ id: string }>(NAME).catch((error: unknown) => (onError(error), []));
      if (message) await Promise.all([boss.deleteJob(NAME, message.id).catch(onError), take(message.data.id)]);
      else await delay(POLL_MS, undefined, { signal }).catch(() => {});
    }
  };
  return {
    async send(id) {
      await boss.send(NAME, { id }, { singletonKey: id, retryLimit: 0 });
      wake();
    },
    async work(concurrency, take) {
      for (let started = 0; started < concurrency; started++) void poll(take);
    },
    close() {
      closed.abort();
      wake();
      return boss.stop({ graceful: false, wait: true });
    },
  };
}

export function openQueue(databaseUrl: string | undefined, onError: (error: unknown) => void): Promise<Queue> {
  return databaseUrl === undefined ? Promise.resolve(localQueue()) : postgresQueue(databaseUrl, onError);
}
