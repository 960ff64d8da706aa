import type { Job, JobRequest } from '../../../team/jobs/jobs.js';
import type { TeamStore } from '../../../team/store/team-store.js';
import type { OperatorModels } from './operator-models.js';
import type { VectorShelves } from './vector-shelves.js';

/** What tenants need of their team server. */
export interface TenantHost {
  readonly store: TeamStore;
  readonly models: OperatorModels;
  readonly shelves: VectorShelves;
  readonly onError: (error: unknown) => void;
  announce(job: Pick<Job, 'id'>): Promise<void>;
  request(request: JobRequest): Promise<Job>;
}
