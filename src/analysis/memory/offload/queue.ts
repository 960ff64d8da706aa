/** Takes turns in as a job, and tells how jobs stand. Invariant: a turn is redacted before it is stored. */
import type { TransactionOptions } from '../../../records/engine.js';
import { newId } from '../../../records/ids.js';
import { deleteJobs, insertJob, jobsIn, type JobSummary } from '../../../records/memory/chats.js';
import { redacted } from '../../../records/redaction.js';
import type { Queries } from '../../../records/tables.js';
import type { ChatModel } from '../../../search/models/chat/chat-model.js';
import { configuredChatModel } from '../../../search/models/chat/open-chat-model.js';
import { InputError } from '../../../workspace/input-error.js';
import { MAX_UNFINISHED_JOBS } from '../limits.js';
import type { Author } from '../model.js';
import { writeMemory, type Memory } from '../spaces.js';
import type { Turn } from './turns.js';

export interface Offload {
  readonly turns: readonly Turn[];
  readonly source?: string | undefined;
}

export interface Queued {
  readonly id: string;
  readonly turnCount: number;
  readonly isRedacted: boolean;
}

export interface QueueOptions extends TransactionOptions {
  /** Runs in the transaction that stores the job. */
  readonly alongside?: (db: Queries, id: string) => Promise<void>;
}

const KEPT_FINISHED_JOBS = 50;

export function isUnfinished({ status }: JobSummary): boolean {
  return status === 'queued' || status === 'running';
}

export function requireLocal(model: ChatModel): ChatModel {
  if (model.isLocal) return model;
  const cause = `Turns are private, and the model ${model.name} at ${model.endpoint} is another party's`;
  throw new InputError('model_not_local', `${cause}; choose a local one with \`sextant config llm\`.`);
}

/** Throws `no_model` or `model_not_local`. */
export function localModelFor(root: string | undefined): ChatModel {
  return requireLocal(configuredChatModel(root, 'Offloading turns'));
}

/** Inside a `writeMemory` of that chat, and for what `withoutSecrets` gave. It gives the id. */
export async function addJob(db: Queries, { scope, chat }: Memory, author: Author, offload: Offload): Promise<string> {
  const jobs = await jobsIn(db, scope, { chat });
  if (jobs.filter(isUnfinished).length >= MAX_UNFINISHED_JOBS)
    throw new InputError(
      'too_many_jobs',
      `This chat has ${MAX_UNFINISHED_JOBS} unfinished jobs; offload more once one has ended.`,
    );
  const old = jobs.filter((job) => !isUnfinished(job)).slice(0, -KEPT_FINISHED_JOBS);
  await deleteJobs(
    db,
    scope,
    old.map(({ id }) => id),
  );
  const [id, now] = [newId('job'), new Date().toISOString()];
  const [turns, source] = [JSON.stringify(offload.turns), offload.source ?? ''];
  await insertJob(db, {
    scope,
    chat,
    id,
    status: 'queued',
    turns,
    turn_count: offload.turns.length,
    actor: author.actor,
    client: author.client,
    source,
    created_at: now,
    finished_at: '',
    holder: '',
    held_until: now,
    attempts: 0,
    parts_done: 0,
    parts_unreadable: 0,
    facts_saved: 0,
    facts_dropped: 0,
    error: '',
  });
  return id;
}

export function withoutSecrets({ turns, source = '' }: Offload): Offload {
  return {
    turns: turns.map(({ role, content }) => ({ role: redacted(role), content: redacted(content) })),
    source: redacted(source),
  };
}

/** It only stores the job. Whoever calls this sees to it that `runOffloadJob` follows, and may use `alongside` for that. */
export async function queueOffload(
  memory: Memory,
  author: Author,
  given: Offload,
  { alongside, ...options }: QueueOptions = {},
): Promise<Queued> {
  const offload = withoutSecrets(given);
  const isRedacted =
    offload.source !== (given.source ?? '') ||
    offload.turns.some(({ content }, at) => content !== given.turns[at]?.content);
  const store = async (db: Queries): Promise<string> => {
    const added = await addJob(db, memory, author, offload);
    await alongside?.(db, added);
    return added;
  };
  const id = await writeMemory(memory, store, options);
  return { id, turnCount: offload.turns.length, isRedacted };
}
