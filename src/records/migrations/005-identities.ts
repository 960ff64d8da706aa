import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function identities({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('identity_baselines')
    .addColumn('scope', 'text', required)
    .addColumn('generation', 'integer', required)
    .addColumn('started_at', 'text', required)
    .addColumn('indexed_at', 'text', required)
    .addPrimaryKeyConstraint('identity_baselines_key', ['scope'])
    .execute();
  await schema
    .createTable('identity_files')
    .addColumn('scope', 'text', required)
    .addColumn('path', 'text', required)
    .addColumn('stamp', 'text', required)
    .addColumn('generation', 'integer', required)
    .addColumn('declarations', 'text', required)
    .addPrimaryKeyConstraint('identity_files_key', ['scope', 'path'])
    .execute();
  await schema.createIndex('identity_files_news').on('identity_files').columns(['scope', 'generation']).execute();
  await schema
    .createTable('identity_places')
    .addColumn('scope', 'text', required)
    .addColumn('symbol_id', 'text', required)
    .addColumn('place', 'text', required)
    .addColumn('code', 'text', required)
    .addColumn('path', 'text', required)
    .addColumn('declaration', 'text', required)
    .addColumn('generation', 'integer', required)
    .addColumn('revision', 'text', required)
    .addColumn('left_at', 'text', required)
    .addPrimaryKeyConstraint('identity_places_key', ['scope', 'symbol_id', 'place'])
    .execute();
  await schema.createIndex('identity_places_place').on('identity_places').columns(['scope', 'place']).execute();
  await schema.createIndex('identity_places_code').on('identity_places').columns(['scope', 'code']).execute();
  await schema
    .createTable('identity_reviews')
    .addColumn('scope', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('from_id', 'text', required)
    .addColumn('to_id', 'text', required)
    .addColumn('relation', 'text', required)
    .addColumn('reason', 'text', required)
    .addColumn('endpoints', 'text', required)
    .addColumn('supersedes', 'text', required)
    .addColumn('actor', 'text', required)
    .addColumn('created_at', 'text', required)
    .addPrimaryKeyConstraint('identity_reviews_key', ['scope', 'id'])
    .execute();
  await schema
    .createTable('code_records')
    .addColumn('scope', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('symbol_ids', 'text', required)
    .addColumn('endpoints', 'text', required)
    .addColumn('claims', 'text', required)
    .addColumn('actor', 'text', required)
    .addColumn('client', 'text', required)
    .addColumn('created_at', 'text', required)
    .addPrimaryKeyConstraint('code_records_key', ['scope', 'id'])
    .execute();
}
