/** Accounts, as the platform's administrators see them. Invariant: root is never suspended or demoted. */
import { newId } from '../../records/ids.js';
import { quoted, someOf } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import type { User } from '../access/principal.js';
import { pageOf, type Page, type Paging } from '../store/paging.js';
import type { Standing, TeamQueries, TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { dropUnbackedInvitations, organisationsOwnedOnlyBy } from './authority.js';
import { normalEmail } from './fields.js';

export type Account = TeamTables['users'];

const MAX_SLUGS_SHOWN = 10;

export function userOf({ id, email, name, standing, suspended_at, created_at }: User): User {
  return { id, email, name, standing, suspended_at, created_at };
}

/** By its id or its email. */
export function accountNamed(db: TeamQueries, written: string): Promise<Account | undefined> {
  const [column, value] = written.includes('@')
    ? (['email', normalEmail(written)] as const)
    : (['id', written] as const);
  return db.selectFrom('users').selectAll().where(column, '=', value).executeTakeFirst();
}

export async function insertAccount(
  db: TeamQueries,
  fields: Pick<Account, 'email' | 'password_hash' | 'standing'>,
  name: string | undefined,
): Promise<Account> {
  const called = name ?? fields.email.replace(/@.*/, '');
  const row = { ...fields, name: called, id: newId('user'), suspended_at: null, created_at: now() };
  await db.insertInto('users').values(row).execute();
  return row;
}

export async function listUsers(store: TeamStore, { cursor, limit }: Paging): Promise<Page<User>> {
  const rows = await store.read((db) =>
    db
      .selectFrom('users')
      .selectAll()
      .where('email', '>', cursor ?? '')
      .orderBy('email')
      .limit(limit + 1)
      .execute(),
  );
  return pageOf(rows.map(userOf), limit, ({ email }) => email);
}

export function renameUser(store: TeamStore, id: string, name: string): Promise<User> {
  return store.change(async (db) =>
    userOf(await db.updateTable('users').set({ name }).where('id', '=', id).returningAll().executeTakeFirstOrThrow()),
  );
}

export interface UserChange {
  readonly standing?: Exclude<Standing, 'root'> | undefined;
  readonly suspended?: boolean | undefined;
  /** Suspends even an organisation's last active owner, as when the account has been stolen. */
  readonly force?: boolean | undefined;
}

async function requireOtherOwners(db: TeamQueries, { id, email }: User): Promise<void> {
  const slugs = (await organisationsOwnedOnlyBy(db, id)).map(({ slug }) => slug);
  if (slugs.length > 0)
    throw new InputError(
      'last_owner',
      `${email} is the last active owner of ${someOf(slugs, MAX_SLUGS_SHOWN)}; have another made first, or use "force".`,
    );
}

export function changeUser(store: TeamStore, actorId: string, written: string, change: UserChange): Promise<User> {
  return store.change(async (db) => {
    const [actor, user] = [await accountNamed(db, actorId), await accountNamed(db, written)];
    // Two administrators may be acting against each other.
    if (!actor || actor.standing === 'standard' || actor.suspended_at !== null)
      throw new InputError('forbidden', 'Only a platform administrator can do this.');
    if (!user) throw new InputError('unknown_user', `There is no account ${quoted(written)}.`);
    if (user.standing === 'root') throw new InputError('forbidden', 'The root account cannot be suspended or demoted.');
    const { standing = user.standing, suspended = user.suspended_at !== null, force } = change;
    if (suspended && user.id === actorId) throw new InputError('forbidden', 'You cannot suspend yourself.');
    if (suspended && !force) await requireOtherOwners(db, user);
    const changed = { standing, suspended_at: suspended ? (user.suspended_at ?? now()) : null };
    await db.updateTable('users').set(changed).where('id', '=', user.id).execute();
    if (suspended) await db.deleteFrom('logins').where('user_id', '=', user.id).execute();
    await dropUnbackedInvitations(db, user.id);
    return userOf({ ...user, ...changed });
  });
}
