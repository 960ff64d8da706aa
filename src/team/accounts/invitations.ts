/** The only way into an organisation. Invariant: making or reading one looks up no account outside it. */
import { newId } from '../../records/ids.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import type { Participant } from '../access/chats.js';
import { newToken } from '../access/tokens.js';
import type { Role, TeamQueries, TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { requireAuthority } from './authority.js';
import { DAY_MS } from './fields.js';
import { membersOf } from './members.js';

export type Invitation = Omit<TeamTables['invitations'], 'hash' | 'org_id'>;
export type NewInvitation = Invitation & { readonly token: string };

export interface Invitee {
  readonly email: string;
  readonly role: Role;
  readonly expires_in_days?: number | undefined;
}

const USUAL_DAYS = 7;
const MAX_OPEN = 1000;
const COLUMNS = ['id', 'email', 'role', 'invited_by', 'created_at', 'expires_at'] as const;

export async function insertInvitation(
  db: TeamQueries,
  inviter: Participant,
  invitee: Invitee,
): Promise<NewInvitation> {
  const { email, role, expires_in_days = USUAL_DAYS } = invitee;
  const { token, hash } = newToken('invitation');
  const times = { created_at: now(), expires_at: now(expires_in_days * DAY_MS) };
  const invitation = { id: newId('inv'), email, role, invited_by: inviter.user_id, ...times };
  await db
    .insertInto('invitations')
    .values({ ...invitation, org_id: inviter.org_id, hash })
    .execute();
  return { ...invitation, token };
}

/** The newest first. */
export function openInvitations(db: TeamQueries, orgId: string): Promise<Invitation[]> {
  return db
    .selectFrom('invitations')
    .select(COLUMNS)
    .where('org_id', '=', orgId)
    .where('expires_at', '>', now())
    .orderBy('created_at', 'desc')
    .execute();
}

/** It replaces an earlier one to the same email. */
export function invite(store: TeamStore, inviter: Participant, invitee: Invitee): Promise<NewInvitation> {
  const [{ org_id }, { email }] = [inviter, invitee];
  return store.change(async (db) => {
    const open = await openInvitations(db, org_id);
    const earlier = open.filter((each) => each.email === email);
    await requireAuthority(db, inviter, invitee.role, ...earlier.map(({ role }) => role));
    if ((await membersOf(db, org_id, email)).length > 0)
      throw new InputError('already_member', `${email} is a member already; change their role instead.`);
    if (open.length - earlier.length >= MAX_OPEN)
      throw new InputError('too_many_invitations', `${MAX_OPEN} invitations are open; revoke some first.`);
    await db.deleteFrom('invitations').where('org_id', '=', org_id).where('email', '=', email).execute();
    return insertInvitation(db, inviter, invitee);
  });
}

/** By its id or its email. */
export function revokeInvitation(store: TeamStore, actor: Participant, written: string): Promise<Invitation> {
  return store.change(async (db) => {
    const open = await openInvitations(db, actor.org_id);
    const invitation = open.find(({ id, email }) => id === written || email === written.toLowerCase());
    if (!invitation) throw new InputError('unknown_invitation', `There is no open invitation ${quoted(written)}.`);
    await requireAuthority(db, actor, invitation.role);
    await db.deleteFrom('invitations').where('org_id', '=', actor.org_id).where('id', '=', invitation.id).execute();
    return invitation;
  });
}
