/** Asks for the syncs and listings that are due. Invariant: each is asked for once, however many workers look. */
import { groupedBy } from '../../facts/grouping.js';
import { addJob, type Job } from '../jobs/jobs.js';
import type { TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';

export const SYNC = 'sync';
export const LIST_PROVIDER = 'list_provider';
export const USUAL_MINUTES = 60;

// The rest wait for the next look, which spreads out a backlog.
const MAX_AT_ONCE = 200;
const KINDS = [
  ['sync_settings', SYNC],
  ['providers', LIST_PROVIDER],
] as const;

export function scheduleOf(every_minutes: number): Pick<TeamTables['sync_settings'], 'every_minutes' | 'next_at'> {
  return { every_minutes, next_at: every_minutes === 0 ? null : now(every_minutes * 60_000) };
}

/** The caller announces them. */
export function addDueJobs(store: TeamStore): Promise<Job[]> {
  return store.write('jobs', async (db) => {
    const [jobs, moment] = [[] as Job[], now()];
    for (const [table, kind] of KINDS) {
      const due = await db
        .selectFrom(table)
        .select(['id', 'every_minutes'])
        .where('next_at', '<=', moment)
        .orderBy('next_at')
        .limit(MAX_AT_ONCE)
        .execute();
      for (const [minutes, rows] of groupedBy(due, (row) => row.every_minutes)) {
        // One that has been changed or removed meanwhile is left alone.
        const moved = await db
          .updateTable(table)
          .set(scheduleOf(minutes))
          .where(
            'id',
            'in',
            rows.map(({ id }) => id),
          )
          .where('next_at', '<=', moment)
          .returning(['org_id', 'id'])
          .execute();
        for (const repository of moved) jobs.push(await addJob(db, { kind, repository }));
      }
    }
    return jobs;
  });
}
