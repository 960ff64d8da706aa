/** Runs a repository's jobs on one machine, in a process of their own, so that they outlive whoever asked. */
import { spawn } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import { assetPath } from '../../../languages/common/asset-path.js';
import { jobsIn, jobWithId, updateJob, type JobSummary } from '../../../records/memory/chats.js';
import type { Records } from '../../../records/store.js';
import type { ChatModel } from '../../../search/models/chat/chat-model.js';
import { InputError } from '../../../workspace/input-error.js';
import { modelsAt } from '../../semantic/model.js';
import { embeddingFor, indexMemory } from '../embedding.js';
import { chatMemory, durableMemory, readMemory } from '../spaces.js';
import { ending, LEASE_MS, runOffloadJob } from './job.js';
import { isUnfinished, localModelFor } from './queue.js';

const POLL_MS = 1000;
const INDEX_LIMIT_MS = 120_000;

/** The oldest first. Without a chat, those of every chat. */
export function jobsOf(records: Records, chat?: string): Promise<JobSummary[]> {
  return readMemory(durableMemory(records), (db) => jobsIn(db, records.scope, { chat }));
}

export function startWorker(root: string): void {
  const options = { cwd: assetPath(''), detached: true, stdio: 'ignore', windowsHide: true } as const;
  spawn(process.execPath, [assetPath('cli.cjs'), 'memory', 'work', '--root', root], options)
    // The job stays queued, and the next look at it starts another.
    .on('error', () => {})
    .unref();
}

/** For an unfinished job: whether a process holds it, or is likely about to. */
export function isSeenTo({ status, held_until }: JobSummary): boolean {
  return Date.parse(held_until) + (status === 'queued' ? LEASE_MS : 0) > Date.now();
}

/** Starts a worker if there are unfinished jobs and none has been seen to for a while. */
export async function resumeJobs(records: Records, root: string): Promise<void> {
  const jobs = await records.read((db) => jobsIn(db, records.scope, { isUnfinished: true }));
  if (jobs.length > 0 && !jobs.some(isSeenTo)) startWorker(root);
}

/** The setting may have been taken away since the job was queued. */
export async function modelOrFail(records: Records, id: string, open: () => ChatModel): Promise<ChatModel | undefined> {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    await records.write(async (db) => {
      const job = await jobWithId(db, records.scope, id);
      if (job && isUnfinished(job)) await updateJob(db, records.scope, id, ending('failed', error.message));
    });
    return undefined;
  }
}

/** Until none is unfinished. Workers take turns, since a local model answers one request at a time. */
export async function workOnJobs(records: Records, root: string, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const jobs = await records.read((db) => jobsIn(db, records.scope, { isUnfinished: true }));
    if (jobs.length === 0) return;
    const isHeld = ({ held_until }: JobSummary): boolean => Date.parse(held_until) > Date.now();
    const next = jobs.some((job) => job.status === 'running' && isHeld(job))
      ? undefined
      : jobs.find((job) => !isHeld(job));
    if (!next) {
      await delay(POLL_MS);
      continue;
    }
    const model = await modelOrFail(records, next.id, () => localModelFor(root));
    if (!model || (await runOffloadJob(records, next.id, model, { signal })) === 'skipped') continue;
    const memory = chatMemory(records, next.chat);
    const embedding = embeddingFor(modelsAt(root), memory);
    if (embedding && !signal?.aborted) await indexMemory(memory, embedding, { limitMs: INDEX_LIMIT_MS });
  }
}
