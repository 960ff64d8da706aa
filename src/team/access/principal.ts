/** Who asks, and what they may reach. */
import type { Level, Role, TeamTables } from '../store/tables.js';

export type User = Omit<TeamTables['users'], 'password_hash'>;
export type Organisation = TeamTables['organisations'];
export type Repository = TeamTables['repositories'];

export interface Credential {
  /** A `login` is a person who gave their password. */
  readonly kind: 'key' | 'login';
  readonly id: string;
  /** The one organisation that a key acts in. */
  readonly orgId: string | undefined;
  readonly expiresAt: string | null;
  readonly isRevoked: boolean;
}

export interface Identity {
  readonly user: User;
  readonly credential: Credential;
}

export interface Membership {
  readonly org: Organisation;
  readonly role: Role;
  /** All of the organisation's, by name. Most callers may not know of all. */
  readonly repositories: ReadonlyMap<string, Repository>;
  levelOf(repository: Repository): Level;
}

const RANKS: Readonly<Record<Level, number>> = { NONE: 0, READ: 1, WRITE: 2, ADMIN: 3 };

export function isAtLeast(level: Level, needed: Level): boolean {
  return RANKS[level] >= RANKS[needed];
}

/** `grants` are those to the user and to their teams. The user's own comes first, even if it is `NONE`. */
export function levelFrom(
  grants: readonly Pick<TeamTables['grants'], 'kind' | 'level'>[],
  role: Role,
  org: Pick<Organisation, 'default_access'>,
): Level {
  const direct = grants.find(({ kind }) => kind === 'user');
  if (direct) return direct.level;
  if (grants.length > 0) return grants.map(({ level }) => level).reduce((a, b) => (isAtLeast(a, b) ? a : b));
  return role !== 'guest' && org.default_access === 'READ_ONLY' ? 'READ' : 'NONE';
}

export function isManager({ role }: Pick<Membership, 'role'>): boolean {
  return role === 'owner' || role === 'admin';
}
