/** Personal keys. Invariant: a key is shown once, and acts for one person in one organisation. */
import { newId } from '../../records/ids.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import type { Participant } from '../access/chats.js';
import { newToken } from '../access/tokens.js';
import type { TeamQueries, TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { activeRoleOf } from './authority.js';
import { DAY_MS } from './fields.js';

export interface Key extends Omit<TeamTables['api_keys'], 'hash'> {
  readonly email: string;
  readonly status: 'active' | 'expired' | 'revoked';
}

/** The keys that a caller may know of. */
export type KeyReach = Pick<Key, 'org_id'> & Partial<Pick<Key, 'user_id' | 'id'>>;

const MAX_ACTIVE = 100;
const HINT_LENGTH = 4;

/** The newest first. */
export async function keysIn(db: TeamQueries, reach: KeyReach, withEnded: boolean): Promise<Key[]> {
  const at = now();
  const rows = await db
    .selectFrom('api_keys')
    .select(['id', 'org_id', 'user_id', 'name', 'hint', 'created_at', 'expires_at', 'revoked_at'])
    .select((eb) => eb.selectFrom('users').select('email').whereRef('users.id', '=', 'user_id').$asScalar().as('email'))
    .where((eb) => eb.and(reach))
    .$if(!withEnded, (query) =>
      query.where('revoked_at', 'is', null).where((eb) => eb('expires_at', 'is', null).or('expires_at', '>', at)),
    )
    .orderBy('created_at', 'desc')
    .execute();
  const statusOf = ({ revoked_at, expires_at }: Omit<Key, 'status'>): Key['status'] => {
    if (revoked_at !== null) return 'revoked';
    return expires_at !== null && expires_at <= at ? 'expired' : 'active';
  };
  return rows.map((row) => ({ ...row, status: statusOf(row) }));
}

async function keyWithId(db: TeamQueries, reach: KeyReach, id: string): Promise<Key> {
  const [key] = (reach.id ?? id) === id ? await keysIn(db, { ...reach, id }, true) : [];
  if (!key) throw new InputError('unknown_key', `You can reach no key with the id ${quoted(id)}.`);
  return key;
}

export function createKey(
  store: TeamStore,
  owner: Participant,
  { name, expires_in_days: days }: { readonly name: string; readonly expires_in_days?: number | undefined },
): Promise<Key & { token: string }> {
  return store.change(async (db) => {
    // A key made while its owner was being removed would work again if they came back.
    await activeRoleOf(db, owner);
    if ((await keysIn(db, owner, false)).length >= MAX_ACTIVE)
      throw new InputError('too_many_keys', `You have ${MAX_ACTIVE} keys here; revoke one first.`);
    const [id, { token, hash }] = [newId('key'), newToken('key')];
    const times = { created_at: now(), expires_at: days === undefined ? null : now(days * DAY_MS), revoked_at: null };
    await db
      .insertInto('api_keys')
      .values({ ...owner, ...times, id, hash, name, hint: token.slice(-HINT_LENGTH) })
      .execute();
    return { ...(await keyWithId(db, owner, id)), token };
  });
}

export function revokeKey(store: TeamStore, reach: KeyReach, id: string): Promise<Key> {
  return store.change(async (db) => {
    const key = await keyWithId(db, reach, id);
    const revoked_at = key.revoked_at ?? now();
    await db.updateTable('api_keys').set({ revoked_at }).where('id', '=', key.id).execute();
    return { ...key, revoked_at, status: 'revoked' };
  });
}
