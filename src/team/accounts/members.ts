/** An organisation's people. Invariant: nothing done here takes its last active owner. */
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import type { Participant } from '../access/chats.js';
import type { Role, TeamQueries } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { dropUnbackedInvitations, organisationsOwnedOnlyBy, requireAuthority } from './authority.js';
import { normalEmail } from './fields.js';

export interface Member {
  readonly user_id: string;
  readonly email: string;
  readonly name: string;
  readonly role: Role;
  readonly joined_at: string;
  /** In this organisation. */
  readonly suspended_at: string | null;
  /** On the whole platform. */
  readonly account_suspended_at: string | null;
}

export interface MemberChange {
  readonly role?: Role | undefined;
  readonly suspended?: boolean | undefined;
}

/** By email. With `only`, just the one who has that id or email. */
export async function membersOf(db: TeamQueries, orgId: string, only?: string): Promise<Member[]> {
  const all = db
    .selectFrom('members')
    .innerJoin('users', 'users.id', 'user_id')
    .select(['user_id', 'email', 'name', 'role', 'members.created_at as joined_at', 'members.suspended_at'])
    .select('users.suspended_at as account_suspended_at')
    .where('org_id', '=', orgId);
  const chosen = only === undefined ? all : all.where(only.includes('@') ? 'email' : 'user_id', '=', normalEmail(only));
  return (await chosen.execute()).sort((a, b) => (a.email < b.email ? -1 : 1));
}

export async function memberNamed(db: TeamQueries, orgId: string, written: string): Promise<Member> {
  const [member] = await membersOf(db, orgId, written);
  if (!member) throw new InputError('unknown_member', `The organisation has no member ${quoted(written)}.`);
  return member;
}

async function requireAnotherOwner(db: TeamQueries, orgId: string, { user_id, email }: Member): Promise<void> {
  if ((await organisationsOwnedOnlyBy(db, user_id)).some(({ id }) => id === orgId))
    throw new InputError('last_owner', `${email} is the last active owner; make someone else an owner first.`);
}

export function changeMember(
  store: TeamStore,
  actor: Participant,
  written: string,
  change: MemberChange,
): Promise<Member> {
  const { org_id } = actor;
  return store.change(async (db) => {
    const member = await memberNamed(db, org_id, written);
    const { user_id } = member;
    const { role = member.role, suspended = member.suspended_at !== null } = change;
    await requireAuthority(db, actor, member.role, role);
    if (suspended || role !== 'owner') await requireAnotherOwner(db, org_id, member);
    if (suspended && user_id === actor.user_id) throw new InputError('forbidden', 'You cannot suspend yourself.');
    const changed = { role, suspended_at: suspended ? (member.suspended_at ?? now()) : null };
    await db.updateTable('members').set(changed).where('org_id', '=', org_id).where('user_id', '=', user_id).execute();
    await dropUnbackedInvitations(db, user_id);
    return { ...member, ...changed };
  });
}

/** Anyone may remove themselves. Nothing is left that would count again if they came back. */
export function removeMember(store: TeamStore, actor: Participant, written: string): Promise<Member> {
  const { org_id } = actor;
  return store.change(async (db) => {
    const member = await memberNamed(db, org_id, written);
    const { user_id } = member;
    if (user_id !== actor.user_id) await requireAuthority(db, actor, member.role);
    await requireAnotherOwner(db, org_id, member);
    for (const table of ['members', 'team_members'] as const)
      await db.deleteFrom(table).where('org_id', '=', org_id).where('user_id', '=', user_id).execute();
    await db.deleteFrom('grants').where('org_id', '=', org_id).where('subject_id', '=', user_id).execute();
    // The rows stay, so that the audit log can still name the keys.
    await db
      .updateTable('api_keys')
      .set({ revoked_at: now() })
      .where((eb) => eb.and({ org_id, user_id }))
      .where('revoked_at', 'is', null)
      .execute();
    await dropUnbackedInvitations(db, user_id);
    return member;
  });
}
