/** Bounds the tables that only grow. It deletes a little at a time, so that no request waits long for its audit entry. */
import { now, type TeamStore, type TeamWork } from '../store/team-store.js';

const DAY_MS = 86_400_000;
const ROWS_A_ROUND = 2000;
// No row is older, and a larger number of days would be no date.
const MAX_DAYS = 36_500;

async function deleteAll(store: TeamStore, some: TeamWork<{ numDeletedRows: bigint }>): Promise<void> {
  while ((await store.write('retention', some)).numDeletedRows > 0n);
}

function daysAgo(days: number): string {
  return now(-Math.min(days, MAX_DAYS) * DAY_MS);
}

/** A repository's latest job of each kind stays, since its status is read from it. */
export function pruneJobs(store: TeamStore, days: number): Promise<void> {
  return deleteAll(store, (db) => {
    const old = db
      .selectFrom('jobs as old')
      .select('old.id')
      .where('old.finished_at', '<', daysAgo(days))
      .where((eb) =>
        eb.exists(
          eb
            .selectFrom('jobs as later')
            .select('later.id')
            .whereRef('later.repo_id', '=', 'old.repo_id')
            .whereRef('later.kind', '=', 'old.kind')
            .whereRef('later.created_at', '>', 'old.created_at'),
        ),
      );
    return db.deleteFrom('jobs').where('id', 'in', old.limit(ROWS_A_ROUND)).executeTakeFirstOrThrow();
  });
}

/** With 0 days, entries are kept for ever. */
export async function pruneAudit(store: TeamStore, days: number): Promise<void> {
  if (days === 0) return;
  await deleteAll(store, (db) => {
    const old = db.selectFrom('audit_entries').select(['org_id', 'id']).where('at', '<', daysAgo(days));
    return db
      .deleteFrom('audit_entries')
      .where((eb) => eb(eb.refTuple('org_id', 'id'), 'in', old.limit(ROWS_A_ROUND).$asTuple('org_id', 'id')))
      .executeTakeFirstOrThrow();
  });
}
