import type { ColumnDefinitionBuilder, Kysely } from 'kysely';

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function reviews({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('reviews')
    .addColumn('scope', 'text', required)
    .addColumn('id', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('title', 'text', required)
    .addColumn('summary', 'text', required)
    .addColumn('verdict', 'text')
    .addColumn('target', 'text')
    .addColumn('commit_id', 'text')
    .addColumn('source', 'text', required)
    .addColumn('author', 'text', required)
    .addColumn('client', 'text', required)
    .addColumn('model', 'text')
    .addColumn('token_usage', 'text')
    .addColumn('created_at', 'text', required)
    .addPrimaryKeyConstraint('reviews_key', ['scope', 'id'])
    .execute();
  await schema.createIndex('reviews_by_time').on('reviews').columns(['scope', 'created_at', 'id']).execute();
  await schema
    .createTable('review_comments')
    .addColumn('scope', 'text', required)
    .addColumn('review_id', 'text', required)
    .addColumn('number', 'integer', required)
    .addColumn('path', 'text', required)
    .addColumn('line', 'integer', required)
    .addColumn('end_line', 'integer', required)
    .addColumn('commit_line', 'integer')
    .addColumn('kept_lines', 'text')
    .addColumn('fingerprint', 'text', required)
    .addColumn('severity', 'text', required)
    .addColumn('category', 'text', required)
    .addColumn('body', 'text', required)
    .addColumn('suggestion', 'text')
    .addColumn('status', 'text', required)
    .addColumn('changes', 'integer', required)
    .addPrimaryKeyConstraint('review_comments_key', ['scope', 'review_id', 'number'])
    .execute();
  await schema
    .createTable('review_comment_changes')
    .addColumn('scope', 'text', required)
    .addColumn('review_id', 'text', required)
    .addColumn('comment_number', 'integer', required)
    .addColumn('number', 'integer', required)
    .addColumn('status', 'text', required)
    .addColumn('note', 'text')
    .addColumn('source', 'text', required)
    .addColumn('author', 'text', required)
    .addColumn('client', 'text', required)
    .addColumn('changed_at', 'text', required)
    .addPrimaryKeyConstraint('review_comment_changes_key', ['scope', 'review_id', 'comment_number', 'number'])
    .execute();
}
