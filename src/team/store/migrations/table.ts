import type { CreateTableBuilder, Kysely } from 'kysely';

const TYPES = { int: 'integer', bytes: 'bytea' } as const;

/**
 * `columns` are names with spaces between. Each is text unless it ends in `:int` or `:bytes`, and required unless it
 * ends in `?`. Released migrations use this, so what it makes never changes.
 */
export function tableOf(
  { schema }: Kysely<unknown>,
  name: string,
  key: string,
  columns: string,
): CreateTableBuilder<string, string> {
  let table: CreateTableBuilder<string, string> = schema.createTable(name);
  for (const written of columns.split(' ')) {
    const [column, type] = written.replace(/\?$/, '').split(':') as [string, keyof typeof TYPES | undefined];
    table = table.addColumn(column, type ? TYPES[type] : 'text', (each) =>
      written.endsWith('?') ? each : each.notNull(),
    );
  }
  return table.addPrimaryKeyConstraint(`${name}_key`, key.split(' '));
}

export function createIndex(
  { schema }: Kysely<unknown>,
  table: string,
  columns: string,
  isUnique = false,
): Promise<void> {
  const index = schema
    .createIndex(`${table}_by_${columns.replaceAll(' ', '_')}`)
    .on(table)
    .columns(columns.split(' '));
  return (isUnique ? index.unique() : index).execute();
}
