import type { Kysely } from 'kysely';

export async function fileSelection({ schema }: Kysely<unknown>): Promise<void> {
  await schema.alterTable('repositories').addColumn('file_selection', 'text').execute();
}
