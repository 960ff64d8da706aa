import type { Kysely } from 'kysely';

export async function testRuns({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('test_runs')
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('id', 'text', (column) => column.notNull())
    .addColumn('worktree', 'text', (column) => column.notNull())
    .addColumn('folder', 'text', (column) => column.notNull())
    .addColumn('ran_at', 'text', (column) => column.notNull())
    .addColumn('sequence', 'integer', (column) => column.notNull())
    .addColumn('code', 'text')
    .addPrimaryKeyConstraint('test_runs_key', ['scope', 'id'])
    .execute();
  await schema
    .createTable('test_outcomes')
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('run_id', 'text', (column) => column.notNull())
    .addColumn('test', 'text', (column) => column.notNull())
    .addColumn('outcome', 'text', (column) => column.notNull())
    .addColumn('selection', 'integer', (column) => column.notNull())
    .addPrimaryKeyConstraint('test_outcomes_key', ['scope', 'run_id', 'test'])
    .addForeignKeyConstraint('test_outcomes_run', ['scope', 'run_id'], 'test_runs', ['scope', 'id'])
    .execute();
}
