/** What the tools are given of a team, for one organisation's repository. */
import type { Tenant } from '../../../analysis/tenant.js';
import type { Repository } from '../../../team/access/principal.js';
import { addJob } from '../../../team/jobs/jobs.js';
import { ingestionLogOf } from '../../../team/repositories/ingestion.js';
import type { TeamQueries } from '../../../team/store/tables.js';
import { embeddingStatuses, requestEmbedding } from './embedding-state.js';
import type { TenantHost } from './host.js';

export function tenantFor(team: TenantHost, repository: Repository): Tenant {
  return {
    name: repository.name,
    revision: repository.revision ?? '',
    syncedAt: repository.synced_at ?? '',
    branch: repository.branch,
    syncs: ingestionLogOf(team.store, repository),
    records: team.store.recordsOf(repository),
    models: team.models.usedBy(repository.org_id),
    vectors: {
      open: (model) => team.shelves.open(repository, model),
      status: async () => (await embeddingStatuses(team, [repository]))(repository),
      noticeMissing: (chunks) => requestEmbedding(team, repository, chunks).catch(team.onError),
    },
    async requestJob(db, request) {
      // A tenant's records are tables of the team's store.
      const job = await addJob(db as unknown as TeamQueries, { ...request, repository });
      return () => team.announce(job);
    },
  };
}
