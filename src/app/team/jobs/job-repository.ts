/** The repository that a job is for, as it is now. */
import type { Repository } from '../../../team/access/principal.js';
import type { Job } from '../../../team/jobs/jobs.js';
import { repositoryWithId } from '../../../team/repositories/repositories.js';
import type { Team } from '../team.js';

export function repositoryOfJob({ store }: Team, { org_id, repo_id }: Job): Promise<Repository> {
  return store.read((db) => repositoryWithId(db, org_id, repo_id));
}
