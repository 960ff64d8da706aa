/** What a person is offered. The server decides what they may do. */
import { isManager, type Organisation, type Workspace } from '../../shell/workspace';

export type Role = Organisation['role'];

export const ROLES: Readonly<Record<Role, string>> = {
  owner: 'Owner',
  admin: 'Admin',
  member: 'Member',
  guest: 'Guest',
};

export const DEFAULT_ACCESS: Readonly<Record<string, string>> = { READ_ONLY: 'Read', NONE: 'None' };

export function isInsider({ organisation }: Workspace): boolean {
  return organisation !== undefined && organisation.role !== 'guest';
}

export function runsPlatform({ me }: Workspace): boolean {
  return me !== undefined && me.user.standing !== 'standard';
}

/** The roles that the user may give, and whose holders they may change. */
export function rolesUnder(workspace: Workspace): Record<string, string> {
  const isUnder = (role: string): boolean =>
    isManager(workspace) && (role !== 'owner' || workspace.organisation?.role === 'owner');
  return Object.fromEntries(Object.entries(ROLES).filter(([role]) => isUnder(role)));
}
