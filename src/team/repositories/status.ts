/** How repositories stand, for those who administer them. Invariant: it says whether there is a secret, and never what. */
import { groupedBy } from '../../facts/grouping.js';
import type { Repository } from '../access/principal.js';
import type { Job } from '../jobs/jobs.js';
import type { TeamQueries } from '../store/tables.js';
import { SYNC } from './schedule.js';

export interface RepositoryStatus extends Pick<
  Repository,
  'id' | 'name' | 'kind' | 'location' | 'branch' | 'revision' | 'synced_at' | 'created_at'
> {
  readonly state: 'syncing' | 'queued' | 'failed' | 'synced' | 'not_synced';
  /** Of the last sync that ran to its end, if that failed. */
  readonly last_failure: { readonly run_id: string; readonly at: string | null; readonly error: string | null } | null;
  readonly sync_every_minutes: number;
  readonly next_sync_at: string | null;
  readonly has_credential: boolean;
  readonly has_webhook_secret: boolean;
  readonly webhook_path: string | null;
  readonly provider_id: string | null;
}

export const WEBHOOKS_PATH = '/api/v1/webhooks';

type Attempt = Pick<Job, 'id' | 'status' | 'error' | 'finished_at'>;

/** `attempts` has the newest first. */
export function standingOf(
  attempts: readonly Attempt[],
  isSynced: boolean,
): Pick<RepositoryStatus, 'state' | 'last_failure'> {
  const ended = attempts.find(({ status }) => status === 'done' || status === 'failed');
  const last_failure =
    ended?.status === 'failed' ? { run_id: ended.id, at: ended.finished_at, error: ended.error } : null;
  if (attempts.some(({ status }) => status === 'running')) return { state: 'syncing', last_failure };
  if (attempts.some(({ status }) => status === 'queued')) return { state: 'queued', last_failure };
  if (last_failure) return { state: 'failed', last_failure };
  return { state: isSynced ? 'synced' : 'not_synced', last_failure };
}

/** Of the repositories with these ids, in their order. */
export async function statusesOf(db: TeamQueries, orgId: string, ids: readonly string[]): Promise<RepositoryStatus[]> {
  if (ids.length === 0) return [];
  const rows = await db
    .selectFrom('repositories')
    .leftJoin('sync_settings as own', 'own.id', 'repositories.id')
    .selectAll('repositories')
    .select(['every_minutes', 'next_at', 'credential', 'webhook_secret', 'provider_id'])
    .where('repositories.org_id', '=', orgId)
    .where('repositories.id', 'in', ids)
    .execute();
  const jobs = await db
    .selectFrom('jobs')
    .select(['id', 'repo_id', 'status', 'error', 'finished_at'])
    .where((eb) => eb.and({ org_id: orgId, kind: SYNC }))
    .where('repo_id', 'in', ids)
    .orderBy('created_at', 'desc')
    .execute();
  const attempts = groupedBy(jobs, (job) => job.repo_id);
  return rows
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map(({ id, name, kind, location, branch, revision, synced_at, created_at, ...own }) => ({
      id,
      name,
      kind,
      location,
      branch,
      revision,
      synced_at,
      created_at,
      ...standingOf(attempts.get(id) ?? [], revision !== null),
      sync_every_minutes: own.every_minutes ?? 0,
      next_sync_at: own.next_at,
      has_credential: own.credential !== null,
      has_webhook_secret: own.webhook_secret !== null,
      webhook_path: kind === 'git' ? `${WEBHOOKS_PATH}/${id}` : null,
      provider_id: own.provider_id,
    }));
}
