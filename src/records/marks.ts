/** What someone has judged a finding to be. A mark follows the finding's id, so it lapses when the line changes. */
import type { Queries } from './tables.js';

export const MARK_STATUSES = ['false_positive', 'suppressed', 'deferred', 'flagged'] as const;

export interface MarkTables {
  diagnostic_marks: {
    scope: string;
    id: string;
    status: (typeof MARK_STATUSES)[number];
    reason: string;
    path: string;
    source: string;
    marked_at: string;
  };
}

export type MarkRow = MarkTables['diagnostic_marks'];

export function marksIn(db: Queries, scope: string): Promise<MarkRow[]> {
  return db.selectFrom('diagnostic_marks').selectAll().where('scope', '=', scope).execute();
}

/** Gives whether there was one. */
export async function clearMark(db: Queries, scope: string, id: string): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('diagnostic_marks')
    .where('scope', '=', scope)
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}

export async function saveMark(db: Queries, row: MarkRow): Promise<void> {
  await clearMark(db, row.scope, row.id);
  await db.insertInto('diagnostic_marks').values(row).execute();
}
