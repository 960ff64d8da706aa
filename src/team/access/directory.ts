/**
 * Looks up credentials, memberships and chats.
 *
 * Invariant: what it remembers is used only while the store's epoch is the same, and that is read after each request
 * has arrived. So a revocation on any server holds for the very next call on every other.
 */
import { groupedBy } from '../../facts/grouping.js';
import { Batcher } from '../store/batcher.js';
import type { TeamQueries, TeamTables } from '../store/tables.js';
import type { TeamStore } from '../store/team-store.js';
import { levelFrom, type Credential, type Identity, type Membership, type Repository } from './principal.js';
import { hashOfToken, TOKEN_PREFIXES } from './tokens.js';

export type Chat = TeamTables['runtime_sessions'];

const MAX_REMEMBERED = 20_000;
const USER_COLUMNS = ['id', 'email', 'name', 'standing', 'suspended_at', 'created_at'] as const;

async function credentialOf(db: TeamQueries, token: string): Promise<[string, Credential] | undefined> {
  const hash = hashOfToken(token);
  if (token.startsWith(TOKEN_PREFIXES.key)) {
    const key = await db.selectFrom('api_keys').selectAll().where('hash', '=', hash).executeTakeFirst();
    return (
      key && [
        key.user_id,
        { kind: 'key', id: key.id, orgId: key.org_id, expiresAt: key.expires_at, isRevoked: key.revoked_at !== null },
      ]
    );
  }
  const login = await db.selectFrom('logins').selectAll().where('hash', '=', hash).executeTakeFirst();
  return (
    login && [
      login.user_id,
      { kind: 'login', id: login.id, orgId: undefined, expiresAt: login.expires_at, isRevoked: false },
    ]
  );
}

/** The store as of one epoch. */
export class Accounts {
  readonly #known = new Map<string, Promise<unknown>>();

  constructor(
    private readonly store: TeamStore,
    readonly epoch: string | undefined,
  ) {}

  /** Whatever state the credential and its owner are in. */
  identityOf(token: string): Promise<Identity | undefined> {
    return this.#remembered(`token ${token}`, async (db) => {
      const [userId, credential] = (await credentialOf(db, token)) ?? [];
      if (userId === undefined || !credential) return undefined;
      const user = await db.selectFrom('users').select(USER_COLUMNS).where('id', '=', userId).executeTakeFirst();
      return user && { user, credential };
    });
  }

  /** Those in which the user is not suspended. */
  async organisationsOf(userId: string): Promise<readonly Pick<Membership, 'org' | 'role'>[]> {
    const found = await this.#remembered(`organisations ${userId}`, async (db) => {
      const rows = await db
        .selectFrom('members')
        .innerJoin('organisations', 'organisations.id', 'members.org_id')
        .selectAll('organisations')
        .select('role')
        .where('user_id', '=', userId)
        .where('suspended_at', 'is', null)
        .execute();
      return rows.map(({ role, ...org }) => ({ org, role }));
    });
    return found ?? [];
  }

  async membershipOf(userId: string, { org, role }: Pick<Membership, 'org' | 'role'>): Promise<Membership> {
    const [repositories = new Map<string, Repository>(), grants] = await Promise.all([
      this.#remembered(`repositories ${org.id}`, async (db) => {
        const rows = await db.selectFrom('repositories').selectAll().where('org_id', '=', org.id).execute();
        return new Map(rows.sort((a, b) => (a.name < b.name ? -1 : 1)).map((row) => [row.name, row]));
      }),
      this.#remembered(`grants ${org.id} ${userId}`, async (db) => {
        const teams = db
          .selectFrom('team_members')
          .select('team_id')
          .where('org_id', '=', org.id)
          .where('user_id', '=', userId);
        const rows = await db
          .selectFrom('grants')
          .selectAll()
          .where('org_id', '=', org.id)
          .where((eb) => eb.or([eb('subject_id', '=', userId), eb('subject_id', 'in', teams)]))
          .execute();
        return groupedBy(rows, (row) => row.repo_id);
      }),
    ]);
    return { org, role, repositories, levelOf: ({ id }) => levelFrom(grants?.get(id) ?? [], role, org) };
  }

  chatWithId(id: string): Promise<Chat | undefined> {
    return this.#remembered(`chat ${id}`, (db) =>
      db.selectFrom('runtime_sessions').selectAll().where('id', '=', id).executeTakeFirst(),
    );
  }

  /** What was not found is not remembered, so a new login or chat needs no new epoch. */
  #remembered<Value>(key: string, read: (db: TeamQueries) => Promise<Value | undefined>): Promise<Value | undefined> {
    const known = this.#known.get(key) as Promise<Value | undefined> | undefined;
    // A lookup that is under way may have begun before the thing was made.
    if (known) return known.then((value) => value ?? this.store.read(read));
    if (this.#known.size >= MAX_REMEMBERED) this.#known.clear();
    const value = this.store.read(read);
    this.#known.set(key, value);
    const forget = (): boolean => this.#known.delete(key);
    value.then((found) => found ?? forget(), forget);
    return value;
  }
}

export class Directory {
  #latest: Accounts | undefined;
  readonly #reads: Batcher<void, Accounts>;

  constructor(store: TeamStore) {
    this.#reads = new Batcher(async () => {
      const row = await store.read((db) => db.selectFrom('epochs').select('epoch').executeTakeFirst());
      if (!this.#latest || this.#latest.epoch !== row?.epoch) this.#latest = new Accounts(store, row?.epoch);
      return this.#latest;
    });
  }

  /** Call it once for each request. */
  current(): Promise<Accounts> {
    return this.#reads.add();
  }
}
