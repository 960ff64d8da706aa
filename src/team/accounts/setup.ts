/** A server's first account. Invariant: there is at most one root, and only the operator's token makes it. */
import { InputError } from '../../workspace/input-error.js';
import { hashOfToken, newToken } from '../access/tokens.js';
import type { TeamQueries } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { guess } from './attempts.js';
import { DAY_MS } from './fields.js';
import { insertLogin, type Login, type PasswordGuess } from './logins.js';
import { hashOfPassword, requireGoodPassword } from './passwords.js';
import { insertAccount } from './users.js';

export interface SetupRequest extends PasswordGuess {
  readonly token: string;
  readonly name?: string | undefined;
}

// No email has this form, so it shares its count of guesses with no account.
const SETUP_ACCOUNT = 'SET-UP';

export async function needsSetup(db: TeamQueries): Promise<boolean> {
  return !(await db.selectFrom('users').select('id').where('standing', '=', 'root').executeTakeFirst());
}

async function requireNoRoot(db: TeamQueries): Promise<void> {
  if (!(await needsSetup(db))) throw new InputError('already_set_up', 'This server has been set up; sign in.');
}

/** What a server says as it starts, while there is no root. Each makes its own token, and all lapse when one is used. */
export async function setupNotice(
  store: TeamStore,
  configured: string | undefined,
  url = 'URL',
): Promise<string | undefined> {
  if (!(await store.read(needsSetup))) return undefined;
  const notice = `This server has no root account yet. Open ${url} or run \`sextant team setup EMAIL --server ${url}\`, and give it`;
  if (configured !== undefined) return `${notice} the token in SEXTANT_SETUP_TOKEN.`;
  return store.change(async (db) => {
    const { token, hash } = newToken('setup');
    await db
      .insertInto('setup_tokens')
      .values({ hash, expires_at: now(DAY_MS) })
      .execute();
    return `${notice} this token within a day: ${token}`;
  });
}

async function isSetupToken(store: TeamStore, token: string, configured: string | undefined): Promise<boolean> {
  const hash = hashOfToken(token.trim());
  if (configured !== undefined) return hash === hashOfToken(configured);
  const made = await store.read((db) =>
    db.selectFrom('setup_tokens').select('hash').where('hash', '=', hash).where('expires_at', '>', now()).execute(),
  );
  return made.length > 0;
}

/** `configured` is the operator's own token, beside which no other counts. */
export async function setUp(store: TeamStore, configured: string | undefined, request: SetupRequest): Promise<Login> {
  const { token, email, name, password, network } = request;
  await store.read(requireNoRoot);
  requireGoodPassword(password, email);
  const guesser = { network, account: SETUP_ACCOUNT };
  if (!(await guess(store, guesser, async () => (await isSetupToken(store, token, configured)) || undefined)))
    throw new InputError('unauthorized', 'The set-up token is wrong or has expired; a server prints one as it starts.');
  const password_hash = await hashOfPassword(password);
  return store.change(async (db) => {
    await requireNoRoot(db);
    await db.deleteFrom('setup_tokens').execute();
    return insertLogin(db, await insertAccount(db, { email, password_hash, standing: 'root' }, name));
  });
}
