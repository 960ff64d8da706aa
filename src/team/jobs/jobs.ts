/**
 * Work that a worker does later. The row is the truth, and is saved with the write that asks for it; the queue only
 * tells workers of it. So a lost message or a killed worker delays a job and never loses it.
 */
import { newId } from '../../records/ids.js';
import type { TeamQueries, TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';

export type Job = TeamTables['jobs'];

export interface JobRequest {
  readonly kind: string;
  readonly repository: { readonly org_id: string; readonly id: string };
  readonly payload?: unknown;
}

const TURN = 'jobs';
const MAX_ATTEMPTS = 3;

/** The same job is given back while it still waits, since running it once serves both. */
export async function addJob(db: TeamQueries, { kind, repository, payload = {} }: JobRequest): Promise<Job> {
  const fields = {
    kind,
    org_id: repository.org_id,
    repo_id: repository.id,
    payload: JSON.stringify(payload),
    status: 'queued' as const,
  };
  const waiting = await db
    .selectFrom('jobs')
    .selectAll()
    .where((eb) => eb.and(fields))
    .executeTakeFirst();
  if (waiting) return waiting;
  const unset = { holder: null, held_until: null, result: null, error: null, started_at: null, finished_at: null };
  const job = { ...fields, ...unset, id: newId('job'), attempts: 0, created_at: now() };
  await db.insertInto('jobs').values(job).execute();
  return job;
}

/** Those that wait, and those whose worker has stopped renewing its hold. The oldest first. */
export function openJobs(store: TeamStore, limit: number, repoId?: string): Promise<Job[]> {
  return store.read((db) =>
    db
      .selectFrom('jobs')
      .selectAll()
      .where((eb) =>
        eb.or([eb('status', '=', 'queued'), eb.and([eb('status', '=', 'running'), eb('held_until', '<', now())])]),
      )
      .$if(repoId !== undefined, (query) => query.where('repo_id', '=', repoId ?? ''))
      .orderBy('created_at')
      .limit(limit)
      .execute(),
  );
}

/** By kind and status, with when the oldest of each was asked for. */
export async function countOpenJobs(
  store: TeamStore,
): Promise<{ kind: string; status: string; count: number; oldest: string }[]> {
  const rows = await store.read((db) =>
    db
      .selectFrom('jobs')
      .select(({ fn }) => ['kind', 'status', fn.countAll().as('count'), fn.min('created_at').as('oldest')])
      .where('status', 'in', ['queued', 'running'])
      .groupBy(['kind', 'status'])
      .execute(),
  );
  return rows.map((row) => ({ ...row, count: Number(row.count) }));
}

/** Undefined when it is finished or held, or while another of its kind runs for its repository. */
export function claimJob(store: TeamStore, id: string, leaseMs: number): Promise<Job | undefined> {
  return store.write(TURN, async (db) => {
    const job = await db
      .selectFrom('jobs')
      .selectAll()
      .where('id', '=', id)
      .where('status', 'in', ['queued', 'running'])
      .executeTakeFirst();
    if (!job) return undefined;
    const held = db.selectFrom('jobs').select('id').where('status', '=', 'running').where('held_until', '>=', now());
    if (await held.where('repo_id', '=', job.repo_id).where('kind', '=', job.kind).executeTakeFirst()) return undefined;
    const changes =
      job.attempts >= MAX_ATTEMPTS
        ? { status: 'failed' as const, error: `Its worker was lost ${MAX_ATTEMPTS} times.`, finished_at: now() }
        : {
            status: 'running' as const,
            attempts: job.attempts + 1,
            holder: newId('hold'),
            held_until: now(leaseMs),
            started_at: now(),
          };
    const { numUpdatedRows } = await db
      .updateTable('jobs')
      .set(changes)
      .where('id', '=', id)
      .where('status', '=', job.status)
      .executeTakeFirstOrThrow();
    return changes.status === 'running' && numUpdatedRows > 0n ? { ...job, ...changes } : undefined;
  });
}

/** False once the job has been cancelled or given to another worker. It holds the row until the transaction ends. */
export async function updateHeld(db: TeamQueries, { id, holder }: Job, changes: Partial<Job>): Promise<boolean> {
  const own = db
    .updateTable('jobs')
    .set(changes)
    .where('id', '=', id)
    .where('holder', '=', holder)
    .where('status', '=', 'running');
  return (await own.executeTakeFirstOrThrow()).numUpdatedRows > 0n;
}

/** A running one can no longer publish, and its worker ends it on next renewing its hold. Gives how many there were. */
export async function cancelJobs(db: TeamQueries, { kind, repository }: JobRequest): Promise<number> {
  const open = db
    .updateTable('jobs')
    .set({ status: 'cancelled', finished_at: now() })
    .where((eb) => eb.and({ org_id: repository.org_id, repo_id: repository.id, kind }))
    .where('status', 'in', ['queued', 'running']);
  return Number((await open.executeTakeFirstOrThrow()).numUpdatedRows);
}
