import { expect, onTestFinished, test, vi } from 'vitest';
import { addJob, cancelJobs, claimJob } from '../../src/team/jobs/jobs.js';
import { openQueue } from '../../src/team/jobs/queue.js';
import { Worker, type Handler } from '../../src/team/jobs/worker.js';
import { TeamStore } from '../../src/team/store/team-store.js';
import { InputError } from '../../src/workspace/input-error.js';
import { temporaryFolder } from '../support/txtar.js';
import { onEachStore, seeding } from './support.js';

onEachStore((newStore) => {
  async function working(handler: Handler) {
    const store = await TeamStore.open({
      databaseUrl: (await newStore()).SEXTANT_DATABASE_URL,
      dataFolder: temporaryFolder(),
    });
    const errors: unknown[] = [];
    const options = {
      handlers: new Map([['work', handler]]),
      chores: [],
      concurrency: 3,
      leaseMs: 2000,
      onError: (each) => errors.push(each),
    };
    const worker = new Worker(store, await openQueue(undefined, options.onError), options);
    onTestFinished(() => worker.stop().then(() => store.close()));
    const add = (id: string, payload = {}) =>
      store.write(null, (db) => addJob(db, { kind: 'work', repository: { org_id: 'o', id }, payload }));
    const statuses = async () =>
      (await store.read((db) => db.selectFrom('jobs').selectAll().execute())).map(({ status }) => status).sort();
    return { store, worker, errors, add, statuses, ended: seeding(store, '').ended };
  }

  test("a repository's jobs of one kind run one at a time; a cancelled one is stopped, and a stopping worker hands its own back", async () => {
    const stopped: string[] = [];
    const { store, worker, add, statuses } = await working(
      ({ job, signal }) =>
        new Promise((_, reject) =>
          signal.addEventListener('abort', () => (stopped.push(job.repo_id), reject(signal.reason))),
        ),
    );
    expect((await add('a')).id).toBe((await add('a')).id);
    await add('a', { second: true });
    await add('b');
    await worker.start();
    await vi.waitUntil(async () => (await statuses()).join() === 'queued,running,running', { timeout: 20_000 });
    await store.write(null, (db) => cancelJobs(db, { kind: 'work', repository: { org_id: 'o', id: 'a' } }));
    await vi.waitUntil(() => stopped.includes('a'), { timeout: 20_000 });
    await worker.stop();
    expect(await statuses()).toEqual(['cancelled', 'cancelled', 'queued']);
  });

  test('a worker that has lost its job saves nothing, a job that keeps losing workers fails, and a fault tells a tenant nothing', async () => {
    const { store, worker, errors, add, ended } = await working(async ({ job, finish }) => {
      if (job.repo_id === 'faulty') throw new Error('/srv/secret');
      if (job.repo_id === 'locked') throw new InputError('records_busy', '/srv/secret');
      await store.write(null, (db) =>
        db
          .updateTable('jobs')
          .set({ holder: 'another', status: 'done', finished_at: 'then' })
          .where('id', '=', job.id)
          .execute(),
      );
      await store.write(null, (db) =>
        db
          .insertInto('epochs')
          .values({ id: 1, epoch: 'late' })
          .execute()
          .then(() => finish(db, 'late')),
      );
    });
    const [lost, deadly, faulty, locked] = [
      await add('lost'),
      await add('deadly'),
      await add('faulty'),
      await add('locked'),
    ];
    for (let attempt = 1; attempt <= 3; attempt++)
      expect(await claimJob(store, deadly.id, -1000)).toMatchObject({ attempts: attempt });
    await worker.start();
    expect(await Promise.all([lost, deadly, faulty, locked].map(ended))).toMatchObject([
      { result: null },
      { status: 'failed', error: 'Its worker was lost 3 times.' },
      ...Array(2).fill({ status: 'failed', error: expect.not.stringContaining('secret') }),
    ]);
    await worker.stop();
    expect(await store.read((db) => db.selectFrom('epochs').selectAll().execute())).toEqual([]);
    expect(errors).toMatchObject(Array(2).fill({ message: '/srv/secret' }));
  });
});
