/** The jobs of memory. They need no graph, and their results say nothing of a chat. */
import { setTimeout as delay } from 'node:timers/promises';
import { embeddingFor, indexMemory } from '../../../analysis/memory/embedding.js';
import { runOffloadJob } from '../../../analysis/memory/offload/job.js';
import { isUnfinished } from '../../../analysis/memory/offload/queue.js';
import { modelOrFail } from '../../../analysis/memory/offload/worker.js';
import { requestJob, type TenantJob } from '../../../analysis/tenant.js';
import { jobWithId } from '../../../records/memory/chats.js';
import type { Running } from '../../../team/jobs/worker.js';
import { InputError } from '../../../workspace/input-error.js';
import type { Team } from '../team.js';
import { repositoryOfJob } from './job-repository.js';

type PayloadOf<Kind> = Extract<TenantJob, { kind: Kind }>['payload'];

/** That they exist tells of somebody's chat, so a repository's readers are not shown them. */
export const PRIVATE_JOBS: readonly TenantJob['kind'][] = ['offload', 'memory_index'];

const INDEX_LIMIT_MS = 30 * 60_000;

/** It stays with the turns until they have been read, through a model's passing failures and a dead worker's hold. */
export async function offload(team: Team, { job, signal }: Running): Promise<void> {
  const { id } = JSON.parse(job.payload) as PayloadOf<'offload'>;
  const tenant = team.graphs.tenantOf(await repositoryOfJob(team, job));
  const { records, models } = tenant;
  for (;;) {
    signal.throwIfAborted();
    const row = await records.read((db) => jobWithId(db, records.scope, id));
    if (!row) return;
    if (row.status === 'failed') throw new InputError('model_failed', row.error);
    if (!isUnfinished(row)) {
      if (row.facts_saved > 0 && embeddingFor(models, row))
        await requestJob(tenant, { kind: 'memory_index', payload: { chat: row.chat } });
      return;
    }
    await delay(Math.max(Date.parse(row.held_until) - Date.now(), 0), undefined, { signal });
    const model = await modelOrFail(records, id, () => models.chatModel('Offloading turns', { isPrivate: true }));
    if (model) await runOffloadJob(records, id, model, { signal });
  }
}

export async function indexEntities(team: Team, { job, signal }: Running): Promise<{ embedded: number }> {
  const { chat } = JSON.parse(job.payload) as PayloadOf<'memory_index'>;
  const { records, models } = team.graphs.tenantOf(await repositoryOfJob(team, job));
  const memory = { records, scope: records.scope, chat };
  const embedding = embeddingFor(models, memory);
  if (!embedding) return { embedded: 0 };
  const { embedded, failure } = await indexMemory(memory, embedding, { limitMs: INDEX_LIMIT_MS, signal });
  if (failure !== undefined) throw new InputError('model_failed', failure);
  return { embedded };
}
