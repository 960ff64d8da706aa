/** How repositories stand, for those who administer them. Invariant: it says whether there is a secret, and never what. */
import type { Run } from '../../analysis/ingestion/runs.js';
import { standingOf, type Standing } from '../../analysis/ingestion/standing.js';
import type { EmbeddingStatus } from '../../analysis/semantic/types.js';
import { groupedBy } from '../../facts/grouping.js';
import { statusData } from '../../toolkit/embedding-status.js';
import type { Data } from '../../toolkit/report.js';
import type { FileSelection } from '../../workspace/config.js';
import type { Repository } from '../access/principal.js';
import type { TeamStore } from '../store/team-store.js';
import { selectionOf } from './file-selection.js';
import { SYNC } from './schedule.js';

export interface RepositoryStatus
  extends
    Standing,
    FileSelection,
    Pick<Repository, 'id' | 'name' | 'kind' | 'location' | 'branch' | 'revision' | 'synced_at' | 'created_at'> {
  readonly latest_run: Pick<Run, 'run_id' | 'status'> | null;
  readonly sync_every_minutes: number;
  readonly next_sync_at: string | null;
  readonly has_credential: boolean;
  readonly has_webhook_secret: boolean;
  readonly webhook_path: string | null;
  readonly provider_id: string | null;
  readonly embedding: Data;
}

export const WEBHOOKS_PATH = '/api/v1/webhooks';

/** Of the repositories with these ids, in their order. */
export async function statusesOf(
  store: TeamStore,
  orgId: string,
  ids: readonly string[],
  embeddingsOf: (repositories: readonly Repository[]) => Promise<(repository: Repository) => EmbeddingStatus>,
): Promise<RepositoryStatus[]> {
  if (ids.length === 0) return [];
  // Jobs first, so that a sync which ends meanwhile never shows as done at the revision before it.
  const jobs = await store.read((db) =>
    db
      .selectFrom('jobs')
      .select(['id as run_id', 'repo_id', 'status', 'error', 'finished_at'])
      .where((eb) => eb.and({ org_id: orgId, kind: SYNC }))
      .where('repo_id', 'in', ids)
      // Hourly syncs leave hundreds of rows a repository, and none before the last that ended says anything.
      .where((eb) => {
        const later = eb
          .selectFrom('jobs as later')
          .select('later.id')
          .whereRef('later.repo_id', '=', 'jobs.repo_id')
          .where('later.kind', '=', SYNC)
          .whereRef('later.created_at', '>', 'jobs.created_at')
          .where('later.status', 'in', ['done', 'failed']);
        return eb.or([eb('status', 'in', ['queued', 'running']), eb.not(eb.exists(later))]);
      })
      .orderBy('created_at', 'desc')
      .execute(),
  );
  const rows = await store.read((db) =>
    db
      .selectFrom('repositories')
      .leftJoin('sync_settings as own', 'own.id', 'repositories.id')
      .selectAll('repositories')
      .select(['every_minutes', 'next_at', 'credential', 'webhook_secret', 'provider_id'])
      .where('repositories.org_id', '=', orgId)
      .where('repositories.id', 'in', ids)
      .execute(),
  );
  const embeddingOf = await embeddingsOf(rows);
  const attempts = groupedBy(jobs, (job) => job.repo_id);
  return rows
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map((row) => ({ ...row, embedding: statusData(embeddingOf(row)) }))
    .map(({ id, name, kind, location, branch, revision, synced_at, created_at, ...own }) => ({
      id,
      name,
      kind,
      location,
      branch,
      ...selectionOf(own),
      revision,
      synced_at,
      created_at,
      ...standingOf(attempts.get(id) ?? [], revision !== null),
      latest_run: attempts.get(id)?.map(({ run_id, status }) => ({ run_id, status }))[0] ?? null,
      sync_every_minutes: own.every_minutes ?? 0,
      next_sync_at: own.next_at,
      has_credential: own.credential !== null,
      has_webhook_secret: own.webhook_secret !== null,
      webhook_path: kind === 'git' ? `${WEBHOOKS_PATH}/${id}` : null,
      provider_id: own.provider_id,
      embedding: own.embedding,
    }));
}
