/**
 * Runs one offload job. It needs no graph, and any process may run it.
 *
 * Invariant: facts are saved only while the job's row names this run as its holder, in the transaction that records
 * the progress. So a job that was deleted with its chat, or taken over, saves nothing, and none repeats a part.
 */
import { newId } from '../../../records/ids.js';
import { jobWithId, updateJob, type JobRow } from '../../../records/memory/chats.js';
import { isRecordsProblem } from '../../../records/problems.js';
import { redacted } from '../../../records/redaction.js';
import type { Records } from '../../../records/store.js';
import type { Queries } from '../../../records/tables.js';
import type { ChatModel } from '../../../search/models/chat/chat-model.js';
import { ModelError, RefusedError } from '../../../search/models/embedder.js';
import { InputError } from '../../../workspace/input-error.js';
import { cleaned } from '../cleaning.js';
import { saveDrafts } from '../facts.js';
import { provenanceOf } from '../model.js';
import { deleteExpired } from '../spaces.js';
import { ANSWER_SCHEMA, messagesFor } from './prompt.js';
import { isUnfinished, requireLocal } from './queue.js';
import { readFacts, type Extracted } from './reading.js';
import { lengthOf, partsOf, type Turn } from './turns.js';

/** `queued` is to be run again after its `held_until`. `skipped` is one that is gone, has ended, or is another run's. */
export type JobOutcome = 'done' | 'failed' | 'queued' | 'skipped';

export const LEASE_MS = 45_000;
const RENEW_EVERY_MS = 15_000;
const RETRY_AFTER_MS = 30_000;
const MAX_ATTEMPTS = 3;
const MAX_ANSWER_TOKENS = 600;
const MIN_SPLIT_LENGTH = 400;

function timeIn(milliseconds: number): string {
  return new Date(Date.now() + milliseconds).toISOString();
}

export function ending(status: 'done' | 'failed', error = ''): Partial<JobRow> {
  return { status, error: redacted(error), turns: '', holder: '', finished_at: timeIn(0) };
}

/** Undefined if nothing could be read. What was refused or unreadable is asked once more, in halves. */
async function extract(
  model: ChatModel,
  turns: readonly Turn[],
  signal: AbortSignal,
  maySplit = lengthOf(turns) >= MIN_SPLIT_LENGTH,
): Promise<Extracted | undefined> {
  try {
    const request = { messages: messagesFor(turns), schema: ANSWER_SCHEMA, maxTokens: MAX_ANSWER_TOKENS, signal };
    const read = readFacts((await model.complete(request)).text, turns);
    if (read || !maySplit) return read;
  } catch (error) {
    if (!(error instanceof RefusedError) || !maySplit) throw error;
  }
  const halves: Extracted[] = [];
  for (const half of partsOf(turns, Math.ceil(0.6 * lengthOf(turns))))
    halves.push(...[(await extract(model, half, signal, false)) ?? []].flat());
  const dropped = halves.reduce((sum, half) => sum + half.dropped, 0);
  return halves.length > 0 ? { triples: halves.flatMap(({ triples }) => triples), dropped } : undefined;
}

function claim(records: Records, id: string, holder: string): Promise<JobRow | JobOutcome> {
  const { scope } = records;
  return records.write(async (db) => {
    await deleteExpired(db, scope);
    const job = await jobWithId(db, scope, id);
    if (!job || !isUnfinished(job) || job.held_until > timeIn(0)) return 'skipped';
    if (job.attempts >= MAX_ATTEMPTS) {
      await updateJob(db, scope, id, ending('failed', `Its process ended ${MAX_ATTEMPTS} times before it was done.`));
      return 'failed';
    }
    const taken = { status: 'running', holder, held_until: timeIn(LEASE_MS), attempts: job.attempts + 1 } as const;
    await updateJob(db, scope, id, taken);
    return { ...job, ...taken };
  });
}

async function savePart(db: Queries, job: JobRow, found: Extracted | undefined): Promise<Partial<JobRow>> {
  const provenance = provenanceOf({ ...job, session: job.chat }, job.source || job.id);
  const drafts = cleaned(found?.triples ?? []).triples.map((triple) => ({ ...triple, provenance, anchors: [] }));
  return {
    parts_done: job.parts_done + 1,
    parts_unreadable: job.parts_unreadable + Number(!found),
    facts_saved: job.facts_saved + (await saveDrafts(db, job, drafts)).added,
    facts_dropped: job.facts_dropped + (found?.dropped ?? 0),
  };
}

/** A fault that is not the model's or the input's is thrown, and the job is taken up again once its lease has run out. */
export async function runOffloadJob(
  records: Records,
  id: string,
  model: ChatModel,
  { signal }: { readonly signal?: AbortSignal | undefined } = {},
): Promise<JobOutcome> {
  const [{ scope }, holder, lost] = [records, newId('run'), new AbortController()];
  const claimed = await claim(records, id, holder);
  if (typeof claimed === 'string') return claimed;
  /** Gives the job as it is afterwards. Undefined, with nothing done, once it is no longer this run's. */
  const advance = (
    step: (db: Queries, job: JobRow) => Promise<Partial<JobRow>> | Partial<JobRow>,
  ): Promise<JobRow | undefined> =>
    records.write(async (db) => {
      await deleteExpired(db, scope);
      const job = await jobWithId(db, scope, id);
      if (job?.holder !== holder) {
        lost.abort();
        return undefined;
      }
      const changes = { held_until: timeIn(LEASE_MS), ...(await step(db, job)) };
      await updateJob(db, scope, id, changes);
      return { ...job, ...changes };
    });
  const outcomeOf = (job: JobRow | undefined): JobOutcome =>
    !job || job.status === 'running' ? 'skipped' : job.status;

  // A renewal that fails is made up for by the next, or by the next part.
  const renewal = setInterval(() => void advance(() => ({})).catch(() => {}), RENEW_EVERY_MS);
  try {
    requireLocal(model);
    const asking = AbortSignal.any([lost.signal, ...(signal ? [signal] : [])]);
    for (const part of partsOf(JSON.parse(claimed.turns) as Turn[]).slice(claimed.parts_done)) {
      const found = await extract(model, part, asking);
      if (!(await advance((db, job) => savePart(db, job, found)))) return 'skipped';
    }
    const unreadable = `${model.name} gave nothing that could be read as facts; try a larger model.`;
    return outcomeOf(
      await advance((_, job) =>
        job.parts_done > 0 && job.parts_unreadable === job.parts_done ? ending('failed', unreadable) : ending('done'),
      ),
    );
  } catch (error) {
    if (lost.signal.aborted) return 'skipped';
    // Being told to stop is no fault of the job's, and costs it no attempt.
    if (signal?.aborted)
      return outcomeOf(
        await advance((_, job) => ({
          status: 'queued',
          holder: '',
          held_until: timeIn(0),
          attempts: job.attempts - 1,
        })),
      );
    if (!(error instanceof ModelError || (error instanceof InputError && !isRecordsProblem(error as unknown))))
      throw error;
    const mayPass = error instanceof ModelError && error.isPassing && claimed.attempts < MAX_ATTEMPTS;
    const again = {
      status: 'queued',
      holder: '',
      held_until: timeIn(RETRY_AFTER_MS),
      error: redacted(error.message),
    } as const;
    return outcomeOf(await advance(() => (mayPass ? again : ending('failed', error.message))));
  } finally {
    clearInterval(renewal);
  }
}
