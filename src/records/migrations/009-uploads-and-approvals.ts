import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function uploadsAndApprovals({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('test_uploads')
    .addColumn('scope', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('commit_id', 'text', required)
    .addColumn('mapped_at', 'text', required)
    .addColumn('uploaded_at', 'text', required)
    .addColumn('readings', 'text', required)
    .addPrimaryKeyConstraint('test_uploads_key', ['scope', 'id'])
    .execute();
  await schema
    .createTable('suppression_approvals')
    .addColumn('scope', 'text', required)
    .addColumn('digest', 'text', required)
    .addColumn('reason', 'text', required)
    .addColumn('approved_by', 'text', required)
    .addColumn('approved_at', 'text', required)
    .addColumn('expires_at', 'text', required)
    .addColumn('revoked_by', 'text')
    .addColumn('revoked_at', 'text')
    .addPrimaryKeyConstraint('suppression_approvals_key', ['scope', 'digest'])
    .execute();
}
