/** Signing in and out, and new passwords. Invariant: a wrong password and an unknown email cannot be told apart. */
import { newId } from '../../records/ids.js';
import { InputError } from '../../workspace/input-error.js';
import type { Identity, User } from '../access/principal.js';
import { newToken } from '../access/tokens.js';
import type { TeamQueries } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { forgetAttemptsAt, guess } from './attempts.js';
import { DAY_MS, normalEmail } from './fields.js';
import { hashOfPassword, isPasswordOf, requireGoodPassword } from './passwords.js';
import { accountNamed, userOf, type Account } from './users.js';

export interface Login {
  readonly user: User;
  readonly token: string;
  readonly expires_at: string;
}

export interface PasswordGuess {
  readonly email: string;
  readonly password: string;
  readonly network: string;
}

export interface Reset {
  readonly email: string;
  readonly password: string;
  readonly revokesKeys: boolean;
}

export interface ResetOutcome {
  readonly user: User;
  readonly ended_sign_ins: number;
  readonly revoked_keys: number;
}

const LOGIN_MS = 14 * DAY_MS;
const wrongPassword = (): InputError => new InputError('unauthorized', 'The email or the password is wrong.');

/** Undefined unless the password is that of an account with this email. */
export function accountOpenedBy(store: TeamStore, given: PasswordGuess): Promise<Account | undefined> {
  const email = normalEmail(given.email);
  return guess(store, { network: given.network, account: email }, async () => {
    const account = await store.read((db) =>
      db.selectFrom('users').selectAll().where('email', '=', email).executeTakeFirst(),
    );
    return (await isPasswordOf(given.password, account?.password_hash)) ? account : undefined;
  });
}

/** A password is checked outside any transaction, and may have been replaced since. */
async function stillOpen(db: TeamQueries, { id, password_hash }: Account): Promise<Account> {
  const account = await accountNamed(db, id);
  if (account?.password_hash !== password_hash) throw wrongPassword();
  if (account.suspended_at !== null) throw new InputError('unauthorized', 'This account is suspended.');
  return account;
}

export async function insertLogin(db: TeamQueries, opened: Account): Promise<Login> {
  const [user, { token, hash }, expires_at] = [userOf(await stillOpen(db, opened)), newToken('login'), now(LOGIN_MS)];
  await db
    .insertInto('logins')
    .values({ id: newId('login'), hash, user_id: user.id, created_at: now(), expires_at })
    .execute();
  return { user, token, expires_at };
}

export async function signIn(store: TeamStore, given: PasswordGuess): Promise<Login> {
  const account = await accountOpenedBy(store, given);
  if (!account) throw wrongPassword();
  return store.change((db) => insertLogin(db, account));
}

export async function signOut(store: TeamStore, loginId: string): Promise<void> {
  await store.change((db) => db.deleteFrom('logins').where('id', '=', loginId).execute());
}

/** Gives how many sign-ins it ended. */
async function replacePassword(db: TeamQueries, userId: string, hash: string, keptLoginId = ''): Promise<number> {
  await db.updateTable('users').set({ password_hash: hash }).where('id', '=', userId).execute();
  const ended = await db
    .deleteFrom('logins')
    .where('user_id', '=', userId)
    .where('id', '!=', keptLoginId)
    .returning('id')
    .execute();
  return ended.length;
}

export async function changePassword(
  store: TeamStore,
  { user: { email }, credential }: Identity,
  current: Omit<PasswordGuess, 'email'>,
  password: string,
): Promise<{ ended_sign_ins: number }> {
  requireGoodPassword(password, email);
  const account = await accountOpenedBy(store, { ...current, email });
  // Not `unauthorized`, which tells a client that its sign-in has ended.
  if (!account) throw new InputError('wrong_password', 'The current password is wrong.');
  const hash = await hashOfPassword(password);
  return store.change(async (db) => ({
    ended_sign_ins: await replacePassword(db, (await stillOpen(db, account)).id, hash, credential.id),
  }));
}

/** For the operator, who has the store itself. */
export async function resetPassword(store: TeamStore, { email, password, revokesKeys }: Reset): Promise<ResetOutcome> {
  const account = await store.read((db) => accountNamed(db, email));
  if (!account)
    throw new InputError(
      'unknown_user',
      `${store.location} has no such account; check the email, and that SEXTANT_DATABASE_URL or SEXTANT_DATA_DIR is the server's.`,
    );
  requireGoodPassword(password, account.email);
  const hash = await hashOfPassword(password);
  await forgetAttemptsAt(store, account.email);
  return store.change(async (db) => {
    const keys = db.updateTable('api_keys').where('user_id', '=', account.id).where('revoked_at', 'is', null);
    const revoked = revokesKeys ? await keys.set({ revoked_at: now() }).returning('id').execute() : [];
    const ended_sign_ins = await replacePassword(db, account.id, hash);
    return { user: userOf(account), ended_sign_ins, revoked_keys: revoked.length };
  });
}
