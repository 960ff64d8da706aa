/** An organisation's repositories. These run inside `TeamStore.change`. */
import { PostgresIntrospector, sql, type Kysely } from 'kysely';
import { groupedBy } from '../../facts/grouping.js';
import { presentTables } from '../../records/backup/transfer.js';
import { newId } from '../../records/ids.js';
import { InputError } from '../../workspace/input-error.js';
import type { Repository } from '../access/principal.js';
import type { TeamQueries } from '../store/tables.js';
import { now, scopeOf } from '../store/team-store.js';

export type NewRepository = Pick<Repository, 'org_id' | 'name' | 'kind' | 'location' | 'branch'>;

interface Column {
  readonly owner: string;
  readonly name: string;
}

export function newRepository(fields: NewRepository): Repository {
  const unset = { file_selection: null, snapshot_id: null, revision: null, synced_at: null };
  return { ...fields, ...unset, id: newId('repo'), created_at: now() };
}

/** Whoever adds it administers it. */
export async function insertRepository(db: TeamQueries, fields: NewRepository, userId: string): Promise<Repository> {
  const { org_id, name } = fields;
  const namesake = await db
    .selectFrom('repositories')
    .select('id')
    .where('org_id', '=', org_id)
    .where('name', '=', name)
    .executeTakeFirst();
  if (namesake) throw new InputError('name_taken', `The organisation has a repository named ${name} already.`);
  const row = newRepository(fields);
  await db.insertInto('repositories').values(row).execute();
  await grantToAdder(db, [row], userId);
  return row;
}

export async function grantToAdder(db: TeamQueries, added: readonly Repository[], userId: string): Promise<void> {
  const grant = { subject_id: userId, kind: 'user', level: 'ADMIN' } as const;
  await db
    .insertInto('grants')
    .values(added.map(({ org_id, id }) => ({ org_id, repo_id: id, ...grant })))
    .execute();
}

/** Throws if it has been removed since the request was admitted. */
export async function repositoryWithId(db: TeamQueries, orgId: string, id: string): Promise<Repository> {
  const found = await db
    .selectFrom('repositories')
    .selectAll()
    .where('org_id', '=', orgId)
    .where('id', '=', id)
    .executeTakeFirst();
  if (!found) throw new InputError('unknown_repo', 'The repository has been removed.');
  return found;
}

/** Each table's columns. It comes before the tables that it refers to. */
export async function tablesOf(db: TeamQueries): Promise<{ name: string; columns: string[] }[]> {
  // Kysely's own query for PostgreSQL binds a boolean, which the store refuses, and looks in every schema.
  const query =
    db.introspection instanceof PostgresIntrospector
      ? sql<Column>`select table_name::text as owner, column_name::text as name from information_schema.columns where table_schema = current_schema()`
      : sql<Column>`select tables.name as owner, columns.name from sqlite_master as tables, pragma_table_info(tables.name) as columns where tables.type = 'table'`;
  const made = [...(await presentTables()).keys()];
  return [...groupedBy((await query.execute(db)).rows, ({ owner }) => owner)]
    .map(([name, columns]) => ({ name, columns: columns.map((column) => column.name) }))
    .sort((a, b) => made.indexOf(b.name) - made.indexOf(a.name));
}

/**
 * With every row that names it, by `scope` or by `org_id` and `repo_id`, so a table that is added later is covered.
 * The audit log stays, and a snapshot goes once no repository is at it.
 */
export async function deleteRepository(db: TeamQueries, repository: Pick<Repository, 'org_id' | 'id'>): Promise<void> {
  const { org_id, id } = repository;
  const any = db as unknown as Kysely<Record<string, Record<string, string>>>;
  for (const { name, columns } of await tablesOf(db)) {
    if (columns.includes('scope')) await any.deleteFrom(name).where('scope', '=', scopeOf(repository)).execute();
    else if (columns.includes('org_id') && columns.includes('repo_id'))
      await any.deleteFrom(name).where('org_id', '=', org_id).where('repo_id', '=', id).execute();
  }
  for (const table of ['sync_settings', 'repositories'] as const)
    await db.deleteFrom(table).where('org_id', '=', org_id).where('id', '=', id).execute();
}
