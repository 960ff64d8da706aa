import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function architectureCatalog({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('architecture_proposals')
    .addColumn('scope', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('type', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('title', 'text', required)
    .addColumn('body', 'text', required)
    .addColumn('components', 'text', required)
    .addColumn('relations', 'text', required)
    .addColumn('places', 'text', required)
    .addColumn('author', 'text', required)
    .addColumn('client', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('closed_at', 'text')
    .addColumn('path', 'text')
    .addPrimaryKeyConstraint('architecture_proposals_key', ['scope', 'id'])
    .execute();
  await schema
    .createTable('architecture_links')
    .addColumn('scope', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('record', 'text', required)
    .addColumn('record_label', 'text', required)
    .addColumn('symbol_id', 'text')
    .addColumn('place', 'text', required)
    .addColumn('note', 'text', required)
    .addColumn('author', 'text', required)
    .addColumn('client', 'text', required)
    .addColumn('created_at', 'text', required)
    .addPrimaryKeyConstraint('architecture_links_key', ['scope', 'id'])
    .execute();
}
