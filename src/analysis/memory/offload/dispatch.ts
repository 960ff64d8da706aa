/** Gets a project's offload jobs run: by a process of this machine, or on a team server by its workers. */
import type { Project } from '../../../indexer/derived/project.js';
import type { JobSummary } from '../../../records/memory/chats.js';
import { recordsOf } from '../../records.js';
import { requestJob, tenantOf } from '../../tenant.js';
import type { Author } from '../model.js';
import type { Memory } from '../spaces.js';
import { isUnfinished, localModelFor, queueOffload, type Offload, type Queued } from './queue.js';
import { isSeenTo, resumeJobs, startWorker } from './worker.js';

/** Throws `no_model` or `model_not_local` before anything is stored. */
export async function dispatchOffload(
  project: Project,
  memory: Memory,
  author: Author,
  offload: Offload,
  signal: AbortSignal | undefined,
): Promise<Queued & { readonly model: string }> {
  const tenant = tenantOf(project);
  const { name } = tenant?.models.chatModel('Offloading turns', { isPrivate: true }) ?? localModelFor(project.root);
  let start = async (): Promise<void> => startWorker(project.root);
  const queued = await queueOffload(memory, author, offload, {
    signal,
    async alongside(db, id) {
      if (tenant) start = await tenant.requestJob(db, { kind: 'offload', payload: { id } });
    },
  });
  await start();
  return { ...queued, model: name };
}

/** Takes up those of one chat's jobs that whoever ran them has left. */
export async function resumeOffloads(project: Project, jobs: readonly JobSummary[]): Promise<void> {
  const [tenant, unfinished] = [tenantOf(project), jobs.filter(isUnfinished)];
  if (!tenant) return unfinished.length > 0 ? resumeJobs(recordsOf(project), project.root) : undefined;
  const left = unfinished.find((job) => !isSeenTo(job));
  if (left) await requestJob(tenant, { kind: 'offload', payload: { id: left.id } });
}
