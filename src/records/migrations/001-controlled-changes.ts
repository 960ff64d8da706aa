import type { Kysely } from 'kysely';

export async function controlledChanges({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('manifest_chunks')
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('hash', 'text', (column) => column.notNull())
    .addColumn('content', 'bytea', (column) => column.notNull())
    .addPrimaryKeyConstraint('manifest_chunks_key', ['scope', 'hash'])
    .execute();
  await schema
    .createTable('runs')
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('id', 'text', (column) => column.notNull())
    .addColumn('chunks', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('runs_key', ['scope', 'id'])
    .execute();
  await schema
    .createTable('intents')
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('id', 'text', (column) => column.notNull())
    .addColumn('worktree', 'text', (column) => column.notNull())
    .addColumn('run_id', 'text', (column) => column.notNull())
    .addColumn('commit_id', 'text')
    .addColumn('description', 'text', (column) => column.notNull())
    .addColumn('boundaries', 'text', (column) => column.notNull())
    .addColumn('outlines', 'bytea', (column) => column.notNull())
    .addColumn('started_at', 'text', (column) => column.notNull())
    .addColumn('finished_at', 'text')
    .addColumn('verdict', 'text')
    .addColumn('outcome', 'text')
    .addPrimaryKeyConstraint('intents_key', ['scope', 'id'])
    .addForeignKeyConstraint('intents_run', ['scope', 'run_id'], 'runs', ['scope', 'id'])
    .execute();
  await schema.createIndex('intents_by_finish').on('intents').columns(['scope', 'finished_at']).execute();
  await schema
    .createTable('intent_files')
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('path', 'text', (column) => column.notNull())
    .addColumn('intent_id', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('intent_files_key', ['scope', 'path', 'intent_id'])
    .addForeignKeyConstraint('intent_files_intent', ['scope', 'intent_id'], 'intents', ['scope', 'id'])
    .execute();
}
