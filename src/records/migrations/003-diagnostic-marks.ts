import type { Kysely } from 'kysely';

export async function diagnosticMarks({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('diagnostic_marks')
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('id', 'text', (column) => column.notNull())
    .addColumn('status', 'text', (column) => column.notNull())
    .addColumn('reason', 'text', (column) => column.notNull())
    .addColumn('path', 'text', (column) => column.notNull())
    .addColumn('source', 'text', (column) => column.notNull())
    .addColumn('marked_at', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('diagnostic_marks_key', ['scope', 'id'])
    .execute();
}
