/** What a repository measured at a commit. */
import type { Queries } from './tables.js';

export interface TrendTables {
  /** `measures` is a JSON object of numbers, and of nulls for what could not be measured. A later release may add keys. */
  trend_points: { scope: string; commit_id: string; measures: string; measured_at: string };
}

export type TrendRow = TrendTables['trend_points'];

export function trendPointsIn(db: Queries, scope: string): Promise<TrendRow[]> {
  return db.selectFrom('trend_points').selectAll().where('scope', '=', scope).execute();
}

export async function saveTrendPoint(db: Queries, row: TrendRow): Promise<void> {
  await db
    .insertInto('trend_points')
    .values(row)
    .onConflict((conflict) =>
      conflict.columns(['scope', 'commit_id']).doUpdateSet({ measures: row.measures, measured_at: row.measured_at }),
    )
    .execute();
}
