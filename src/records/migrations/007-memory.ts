import type { CreateTableBuilder, Kysely } from 'kysely';

export async function memory({ schema }: Kysely<unknown>): Promise<void> {
  const table = (name: string, key: string[], texts: string, integers = ''): CreateTableBuilder<string, string> => {
    let built: CreateTableBuilder<string, string> = schema.createTable(name);
    for (const each of ['scope', ...texts.split(' ')])
      built = built.addColumn(each, 'text', (column) => column.notNull());
    for (const each of integers.split(' ').filter(Boolean))
      built = built.addColumn(each, 'integer', (column) => column.notNull());
    return built.addPrimaryKeyConstraint(`${name}_key`, ['scope', ...key]);
  };
  const index = (name: string, by: string, columns: string[]): Promise<void> =>
    schema
      .createIndex(`${name}_by_${by}`)
      .on(name)
      .columns(['scope', ...columns])
      .execute();

  await table('memory_chats', ['chat'], 'chat expires_at transcript_mark', 'is_closed').execute();

  await table('memory_entities', ['chat', 'id'], 'chat id name type type_key aliases roles saved_at embedded_by shelf')
    .addColumn('vector', 'bytea')
    .execute();
  await index('memory_entities', 'type', ['chat', 'type_key', 'saved_at', 'id']);
  await index('memory_entities', 'model', ['chat', 'embedded_by']);

  const provenance = 'actor client source saved_at origin_session_id';
  await table('memory_facts', ['chat', 'id'], `chat id subject_id predicate object_id ${provenance}`).execute();
  await index('memory_facts', 'subject', ['chat', 'subject_id', 'saved_at', 'id']);
  await index('memory_facts', 'object', ['chat', 'object_id', 'saved_at', 'id']);
  await index('memory_facts', 'ends', ['chat', 'subject_id', 'object_id']);
  await index('memory_facts', 'time', ['chat', 'saved_at', 'id']);

  await table('memory_postings', ['chat', 'entity_id', 'term'], 'chat entity_id', 'term length').execute();
  await index('memory_postings', 'term', ['chat', 'term', 'length', 'entity_id']);

  await table('memory_shelves', ['chat', 'id'], 'chat id model')
    .addColumn('sketches', 'bytea', (column) => column.notNull())
    .execute();

  await table('memory_anchors', ['chat', 'fact_id', 'side'], 'chat fact_id side path symbol_id pin').execute();
  await index('memory_anchors', 'path', ['chat', 'path']);
  await index('memory_anchors', 'symbol', ['chat', 'symbol_id']);

  await table(
    'memory_jobs',
    ['id'],
    'id chat status turns actor client source created_at finished_at holder held_until error',
    'turn_count attempts parts_done parts_unreadable facts_saved facts_dropped',
  ).execute();
  await index('memory_jobs', 'chat', ['chat']);
  await index('memory_jobs', 'status', ['status']);
}
