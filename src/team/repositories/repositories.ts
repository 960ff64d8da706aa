/** An organisation's repositories. These run inside `TeamStore.change`. */
import { newId } from '../../records/ids.js';
import { InputError } from '../../workspace/input-error.js';
import type { Repository } from '../access/principal.js';
import type { TeamQueries } from '../store/tables.js';
import { now } from '../store/team-store.js';

export type NewRepository = Pick<Repository, 'org_id' | 'name' | 'kind' | 'location' | 'branch'>;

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
  const row = { ...fields, id: newId('repo'), snapshot_id: null, revision: null, synced_at: null, created_at: now() };
  await db.insertInto('repositories').values(row).execute();
  await db
    .insertInto('grants')
    .values({ org_id, repo_id: row.id, subject_id: userId, kind: 'user', level: 'ADMIN' })
    .execute();
  return row;
}

export function repositoryWithId(db: TeamQueries, orgId: string, id: string): Promise<Repository | undefined> {
  return db.selectFrom('repositories').selectAll().where('org_id', '=', orgId).where('id', '=', id).executeTakeFirst();
}
