/** Decides whether a request may go on, and as whom. Invariant: it reads no argument of the request but the repository. */
import { InputError } from '../../workspace/input-error.js';
import { now } from '../store/team-store.js';
import type { Accounts } from './directory.js';
import { repositoryFor, type Access } from './policy.js';
import { isManager, type Identity, type Membership, type Repository } from './principal.js';

/** What a request says of itself, on any transport. */
export interface Claims {
  readonly token: string | undefined;
  /** A slug or an id. */
  readonly organisation?: string | undefined;
  readonly session: string | undefined;
  readonly parentSession: string | undefined;
  readonly client: string;
}

const ROOT_REFUSAL = 'Root accounts cannot perform organisation work; use a standard account.';
export const DASHBOARD_CHAT_PREFIX = 'dashboard:';

function requireUsable({ user, credential }: Identity): void {
  const noun = credential.kind === 'key' ? 'This key' : 'This sign-in';
  if (credential.isRevoked) throw new InputError('unauthorized', `${noun} has been revoked.`);
  if (credential.expiresAt !== null && credential.expiresAt <= now())
    throw new InputError('unauthorized', `${noun} has expired.`);
  if (user.suspended_at !== null) throw new InputError('unauthorized', 'This account is suspended.');
}

/** What has been established of a request so far. The audit log takes it as it is, even after a refusal. */
export class Admission {
  identity: Identity | undefined;
  membership: Membership | undefined;
  /** A session that has been checked to be the caller's. */
  chat: string | undefined;
  repository: Repository | undefined;

  constructor(
    private readonly accounts: Accounts,
    readonly claims: Claims,
  ) {}

  /** Throws `InputError` unless the request has all that `access` needs. */
  async admit({ need, needsChat, isForPeople, excludesGuests }: Access, repo?: string): Promise<void> {
    if (need === 'nothing') return;
    const { user, credential } = await this.#identify();
    if (need !== 'account' && need !== 'platform') await this.#join();
    if ((isForPeople || need === 'platform') && credential.kind === 'key')
      throw new InputError('forbidden', 'A key cannot do this; sign in with your password.');
    if (need === 'platform' && user.standing === 'standard')
      throw new InputError('forbidden', 'Only a platform administrator can do this.');
    if (need === 'management' && !isManager(this.member))
      throw new InputError('forbidden', 'Only an owner or an admin of the organisation can do this.');
    if (excludesGuests && this.member.role === 'guest')
      throw new InputError('forbidden', "A guest cannot see the organisation's members or teams.");
    if (needsChat || need === 'tool') await this.#bind();
    if (need === 'read' || need === 'write' || need === 'admin')
      this.repository = repositoryFor(this.member, repo, need);
  }

  /** For one call of the request, which starts with nothing established. */
  forCall(client: string): Admission {
    return new Admission(this.accounts, { ...this.claims, client });
  }

  /** For a handler whose route needs one. */
  get person(): Identity {
    if (!this.identity) throw new Error('This operation does not need an account.');
    return this.identity;
  }

  get member(): Membership {
    if (!this.membership) throw new Error('This operation does not need a membership.');
    return this.membership;
  }

  get repo(): Repository {
    if (!this.repository) throw new Error('This operation does not need a repository.');
    return this.repository;
  }

  async #identify(): Promise<Identity> {
    const { token } = this.claims;
    this.identity ??= token === undefined ? undefined : await this.accounts.identityOf(token);
    if (!this.identity)
      throw new InputError(
        'unauthorized',
        'The key is missing or wrong; send a personal key as "Authorization: Bearer KEY", or sign in.',
      );
    requireUsable(this.identity);
    return this.identity;
  }

  async #join(): Promise<void> {
    if (this.membership) return;
    const { user, credential } = this.person;
    if (user.standing === 'root') throw new InputError('forbidden', ROOT_REFUSAL);
    const { organisation: written } = this.claims;
    const all = await this.accounts.organisationsOf(user.id);
    const usable = all.filter(({ org }) => (credential.orgId ?? org.id) === org.id);
    if (usable.length === 0 && credential.kind === 'key')
      throw new InputError('forbidden', "This key's owner is not an active member of its organisation.");
    const [only, other] = usable.filter(
      ({ org }) => written === undefined || written === org.slug || written === org.id,
    );
    if (other)
      throw new InputError('missing_argument', 'You are in several organisations; name one in X-Sextant-Organisation.');
    if (!only) throw new InputError('unknown_organisation', 'These credentials act in no such organisation.');
    this.membership = await this.accounts.membershipOf(user.id, only);
  }

  async #bind(): Promise<void> {
    const { user, credential } = this.person;
    const { session, parentSession } = this.claims;
    if (session === undefined && parentSession === undefined && credential.kind === 'login') {
      this.chat = `${DASHBOARD_CHAT_PREFIX}${credential.id}`;
      return;
    }
    if (session === undefined || parentSession === undefined)
      throw new InputError(
        'session_missing',
        'This needs a runtime session; register its id, and send it as X-Sextant-Session and X-Sextant-Parent-Session.',
      );
    if (session !== parentSession)
      throw new InputError('session_refused', 'The session and the parent session must be the same id.');
    const chat = /^[!-~]+$/.test(session) ? await this.accounts.chatWithId(session) : undefined;
    if (chat?.user_id !== user.id || chat.org_id !== this.member.org.id)
      throw new InputError('session_refused', 'You have registered no such session in this organisation.');
    this.chat = session;
    if (chat.closed_at !== null || chat.expires_at <= now())
      throw new InputError(
        'session_closed',
        `This session has ${chat.closed_at === null ? 'expired' : 'been closed'}; open a new chat.`,
      );
  }
}
