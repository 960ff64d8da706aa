/** Gives a synced revision its point in the organisation's trend. It is a job apart, so that no sync waits for it. */
import type { Running } from '../../../team/jobs/worker.js';
import { repositoryWithId } from '../../../team/repositories/repositories.js';
import type { Team } from '../team.js';

export const TREND = 'trend';

export async function recordTrend({ store, graphs }: Team, { job, signal }: Running): Promise<object> {
  const repository = await store.read((db) => repositoryWithId(db, job.org_id, job.repo_id));
  const { trendOf } = await import('../../../analysis/health/trend.js');
  await graphs.use(repository, (indexed) =>
    indexed.inspect(
      // With no time for more, only the newest commit is measured.
      ({ project, snapshot, wait }) =>
        wait((report) => trendOf(project, snapshot, { backfill: 0, limitMs: 0 }, report)),
      { signal, tenantAt: () => graphs.tenantOf(repository) },
    ),
  );
  return { revision: repository.revision };
}
