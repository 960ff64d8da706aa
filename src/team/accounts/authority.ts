/**
 * Who may give and take which role.
 *
 * Invariant: it is asked inside the transaction of a change, since the actor may have lost their role after the
 * request was admitted.
 */
import type { SelectQueryBuilder } from 'kysely';
import { batchesOf } from '../../records/batches.js';
import type { Tables } from '../../records/tables.js';
import { InputError } from '../../workspace/input-error.js';
import type { Participant } from '../access/chats.js';
import type { Organisation } from '../access/principal.js';
import type { Role, TeamQueries, TeamTables } from '../store/tables.js';

export const ROLES = ['owner', 'admin', 'member', 'guest'] as const satisfies readonly Role[];

type Members = SelectQueryBuilder<TeamTables & Tables, 'members' | 'users', object>;

/** Those who are suspended neither in the organisation nor on the platform. */
function activeMembers(db: TeamQueries): Members {
  return db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'members.user_id')
    .where('members.suspended_at', 'is', null)
    .where('users.suspended_at', 'is', null);
}

function mayHandle(own: Role | undefined, role: Role): boolean {
  return own === 'owner' || (own === 'admin' && role !== 'owner');
}

export async function activeRoleOf(db: TeamQueries, { org_id, user_id }: Participant): Promise<Role> {
  const member = await activeMembers(db)
    .select('role')
    .where('org_id', '=', org_id)
    .where('user_id', '=', user_id)
    .executeTakeFirst();
  if (!member) throw new InputError('forbidden', 'You are no longer an active member of this organisation.');
  return member.role;
}

/** `roles` are those that the actor gives, and those of the people whom they act on. */
export async function requireAuthority(db: TeamQueries, actor: Participant, ...roles: readonly Role[]): Promise<void> {
  const own = await activeRoleOf(db, actor);
  if (roles.every((role) => mayHandle(own, role))) return;
  throw new InputError(
    'forbidden',
    own === 'admin'
      ? 'Only an owner can make, change or remove an owner.'
      : 'Only an owner or an admin of the organisation can do this.',
  );
}

export function organisationsOwnedOnlyBy(
  db: TeamQueries,
  userId: string,
): Promise<Pick<Organisation, 'id' | 'slug'>[]> {
  const owners = activeMembers(db).select('org_id').where('role', '=', 'owner');
  const own = owners.where('user_id', '=', userId);
  return db
    .selectFrom('organisations')
    .select(['id', 'slug'])
    .where('id', 'in', own)
    .where('id', 'not in', owners.where('org_id', 'in', own).where('user_id', '!=', userId))
    .execute();
}

/** Deletes the invitations that the user could no longer make. They know the tokens, and could come back by them. */
export async function dropUnbackedInvitations(db: TeamQueries, userId: string): Promise<void> {
  const made = await db
    .selectFrom('invitations')
    .innerJoin('users', 'users.id', 'invited_by')
    .select(['org_id', 'hash', 'role', 'standing', 'suspended_at'])
    .select((eb) =>
      eb
        .selectFrom('members')
        .select('user_id')
        .whereRef('members.org_id', '=', 'invitations.org_id')
        .limit(1)
        .as('anyMember'),
    )
    .where('invited_by', '=', userId)
    .execute();
  const places = await activeMembers(db).select(['org_id', 'role']).where('user_id', '=', userId).execute();
  const roles = new Map(places.map(({ org_id, role }) => [org_id, role]));
  const unbacked = made.filter(({ org_id, role, standing, suspended_at, anyMember }) =>
    // A first owner is invited by the platform.
    anyMember === null ? standing === 'standard' || suspended_at !== null : !mayHandle(roles.get(org_id), role),
  );
  for (const hashes of batchesOf(unbacked.map(({ hash }) => hash)))
    await db.deleteFrom('invitations').where('hash', 'in', hashes).execute();
}
