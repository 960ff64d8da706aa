/** Accepting an invitation. Invariant: its token alone never opens an account that exists. */
import { InputError } from '../../workspace/input-error.js';
import type { Organisation, User } from '../access/principal.js';
import { hashOfToken } from '../access/tokens.js';
import type { Role, TeamQueries } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { guess } from './attempts.js';
import { accountOpenedBy, insertLogin, type Login } from './logins.js';
import { hashOfPassword, requireGoodPassword } from './passwords.js';
import { accountNamed, insertAccount } from './users.js';

/** What the holder of a token is told. */
export interface Offer {
  readonly id: string;
  readonly organisation: Pick<Organisation, 'id' | 'slug' | 'name'>;
  readonly email: string;
  readonly role: Role;
  readonly expires_at: string;
}

export interface Joiner {
  readonly password: string;
  readonly network: string;
  /** For a new account. */
  readonly name?: string | undefined;
}

const noInvitation = (): InputError =>
  new InputError('unknown_invitation', 'This invitation is wrong, used, revoked or expired; ask for a new one.');
const hasAccount = (): InputError =>
  new InputError('unauthorized', "This email has an account; give that account's password, or sign in to it first.");

export async function offerOf(store: TeamStore, token: string, network: string): Promise<Offer> {
  const find = (db: TeamQueries): Promise<Offer | undefined> =>
    db
      .selectFrom('invitations')
      .innerJoin('organisations', 'organisations.id', 'org_id')
      .select(['invitations.id', 'email', 'role', 'expires_at', 'org_id', 'slug', 'name'])
      .where('hash', '=', hashOfToken(token.trim()))
      .where('expires_at', '>', now())
      .execute()
      .then(
        (rows) => rows.map(({ org_id: id, slug, name, ...own }) => ({ ...own, organisation: { id, slug, name } }))[0],
      );
  const offer = await guess(store, { network }, () => store.read(find));
  if (!offer) throw noInvitation();
  return offer;
}

async function takeUp(db: TeamQueries, { id, organisation, role }: Offer, user: User): Promise<void> {
  if (user.standing === 'root')
    throw new InputError('forbidden', 'The root account cannot be a member; have another email invited.');
  const org_id = organisation.id;
  const used = await db
    .deleteFrom('invitations')
    .where('org_id', '=', org_id)
    .where('id', '=', id)
    .returning('id')
    .execute();
  if (used.length === 0) throw noInvitation();
  await db
    .insertInto('members')
    .values({ org_id, user_id: user.id, role, suspended_at: null, created_at: now() })
    .execute();
}

export async function joinSignedIn(store: TeamStore, offer: Offer, user: User): Promise<void> {
  if (user.email !== offer.email)
    throw new InputError('forbidden', `This invitation is for ${offer.email}, and you are signed in as ${user.email}.`);
  await store.change((db) => takeUp(db, offer, user));
}

/** The password is the account's own if the email has one, and otherwise that of the account which this creates. */
export async function joinWithPassword(store: TeamStore, offer: Offer, joiner: Joiner): Promise<Login> {
  const [{ email }, { password, network, name }] = [offer, joiner];
  // First, or a password that is too short would show the inviter whether the account exists, and leave no trace.
  requireGoodPassword(password, email);
  const exists = (await store.read((db) => accountNamed(db, email))) !== undefined;
  const opened = exists ? await accountOpenedBy(store, { email, password, network }) : undefined;
  if (exists && !opened) throw hasAccount();
  const password_hash = opened?.password_hash ?? (await hashOfPassword(password));
  return store.change(async (db) => {
    if (!opened && (await accountNamed(db, email))) throw hasAccount();
    const account = opened ?? (await insertAccount(db, { email, password_hash, standing: 'standard' }, name));
    await takeUp(db, offer, account);
    return insertLogin(db, account);
  });
}
