import type { Kysely } from 'kysely';

export async function trendPoints({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('trend_points')
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('commit_id', 'text', (column) => column.notNull())
    .addColumn('measures', 'text', (column) => column.notNull())
    .addColumn('measured_at', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('trend_points_key', ['scope', 'commit_id'])
    .execute();
}
