/** How far repositories have been embedded. The row of the job is the record of it, so every process says the same. */
import { choiceOf } from '../../../analysis/semantic/status.js';
import type { Counts, EmbeddingStatus, Phase } from '../../../analysis/semantic/types.js';
import { batchesOf } from '../../../records/batches.js';
import type { Repository } from '../../../team/access/principal.js';
import type { Job } from '../../../team/jobs/jobs.js';
import { now } from '../../../team/store/team-store.js';
import type { Settings } from '../../../toolchain/settings/settings.js';
import { InputError } from '../../../workspace/input-error.js';
import type { TenantHost } from './host.js';
import { publicNameOf } from './operator-models.js';

export const EMBED = 'embed';

const PHASES: Readonly<Record<Job['status'], Phase>> = {
  queued: 'pending',
  running: 'indexing',
  done: 'indexed',
  failed: 'error',
  cancelled: 'pending',
};
// A model that is down must not get a job from every question.
const REST_MS = 5 * 60_000;

/** What an embedding job is for. Another sync or another model needs another job. */
export function embeddingPayloadOf({ snapshot_id }: Repository, { embedding }: Settings): object {
  return { snapshot: snapshot_id, choice: choiceOf({ allowed_folders: [], embedding }) };
}

/** By the repository's id. */
async function latestJobs(
  { store }: TenantHost,
  repositories: readonly Repository[],
  settings: Settings,
): Promise<Map<string, Job>> {
  const payloads = new Map(repositories.map((each) => [each.id, JSON.stringify(embeddingPayloadOf(each, settings))]));
  const jobs = await store.read(async (db) => {
    const rows: Job[] = [];
    for (const batch of batchesOf([...payloads])) {
      const [ids, wanted] = [batch.map(([id]) => id), batch.map(([, payload]) => payload)];
      const all = db.selectFrom('jobs').selectAll().where('kind', '=', EMBED).orderBy('created_at');
      rows.push(...(await all.where('repo_id', 'in', ids).where('payload', 'in', wanted).execute()));
    }
    return rows;
  });
  return new Map(jobs.filter((job) => payloads.get(job.repo_id) === job.payload).map((job) => [job.repo_id, job]));
}

function countsOf(job: Job | undefined): Counts | undefined {
  return (JSON.parse(job?.result ?? 'null') as Counts | null) ?? undefined;
}

/** One query serves them all, and none is made without a model. */
export async function embeddingStatuses(
  team: TenantHost,
  repositories: readonly Repository[],
): Promise<(repository: Repository) => EmbeddingStatus> {
  let settings: Settings;
  try {
    settings = team.models.settings();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return () => ({ phase: 'error', error: error.message, isManaged: true });
  }
  if (!settings.embedding) return () => ({ phase: 'off', isManaged: true });
  const [jobs, model] = [await latestJobs(team, repositories, settings), publicNameOf(settings.embedding)];
  return ({ id }) => {
    const job = jobs.get(id);
    const counts = countsOf(job);
    // A job that was overtaken ends without counts.
    const phase = !job || (job.status === 'done' && !counts) ? 'pending' : PHASES[job.status];
    return { phase, model, ...counts, error: job?.error ?? undefined, isManaged: true };
  };
}

/**
 * Queues an embedding if the operator has set a model and no job accounts for this revision. `missing` is how many
 * chunks a question has found without a vector, which shows vectors that were lost after their job.
 */
export async function requestEmbedding(team: TenantHost, repository: Repository, missing?: number): Promise<void> {
  const settings = team.models.settings();
  if (!settings.embedding) return;
  const job = (await latestJobs(team, [repository], settings)).get(repository.id);
  const counts = countsOf(job);
  if (job?.status === 'queued' || job?.status === 'running') return;
  if (job?.status === 'done' && counts && (missing ?? 0) <= (counts.refused ?? 0)) return;
  if (job?.status === 'failed' && missing !== undefined && (job.finished_at ?? '') > now(-REST_MS)) return;
  await team.request({ kind: EMBED, repository, payload: embeddingPayloadOf(repository, settings) });
}
