/** An organisation and its members. */
import type { Team } from '../../../../../app/team/team.js';
import { ROLES } from '../../../../../team/accounts/authority.js';
import { label } from '../../../../../team/accounts/fields.js';
import { changeMember, membersOf, removeMember } from '../../../../../team/accounts/members.js';
import { changeOrganisation } from '../../../../../team/accounts/organisations.js';
import { choice, flag } from '../../../../../toolkit/arguments.js';
import type { Route } from '../../../route.js';
import { teamRoute } from '../../team-route.js';
import { actorOf, BY_MANAGERS, DEFAULT_ACCESS, inCapitals, ORG, requireChange, USER } from './common.js';

export function memberRoutes({ store }: Team): Route[] {
  return [
    teamRoute({
      method: 'GET',
      path: ORG,
      operationId: 'get_organisation',
      summary: "An organisation, and the caller's role in it",
      access: { need: 'membership' },
      input: {},
      answer: (_, { member: { org, role } }) => Promise.resolve({ organisation: org, role }),
    }),
    teamRoute({
      method: 'PUT',
      path: ORG,
      operationId: 'change_organisation',
      summary: "Change an organisation's name or default access",
      access: BY_MANAGERS,
      input: { name: label().optional(), default_access: DEFAULT_ACCESS },
      async answer({ name, default_access: level }, { member }) {
        const change = { name, default_access: level && inCapitals(level) };
        requireChange(change);
        return { organisation: await changeOrganisation(store, member.org.id, change) };
      },
    }),
    teamRoute({
      method: 'GET',
      path: `${ORG}/members`,
      operationId: 'list_members',
      summary: "An organisation's members",
      access: { need: 'membership', excludesGuests: true },
      input: {},
      answer: async (_, { member }) => ({ members: await store.read((db) => membersOf(db, member.org.id)) }),
    }),
    teamRoute({
      method: 'PUT',
      path: `${ORG}/members/{user}`,
      operationId: 'change_member',
      summary: "Change a member's role, or suspend or restore them",
      access: BY_MANAGERS,
      input: { user: USER, role: choice(ROLES).optional(), suspended: flag().optional() },
      async answer({ user, role, suspended }, admission) {
        requireChange({ role, suspended });
        return { member: await changeMember(store, actorOf(admission), user, { role, suspended }) };
      },
    }),
    teamRoute({
      method: 'DELETE',
      path: `${ORG}/members/{user}`,
      operationId: 'remove_member',
      summary: 'Remove a member, with their grants, team places and keys',
      access: BY_MANAGERS,
      input: { user: USER },
      answer: async ({ user }, admission) => ({ member: await removeMember(store, actorOf(admission), user) }),
    }),
    teamRoute({
      method: 'DELETE',
      path: `${ORG}/membership`,
      operationId: 'leave_organisation',
      summary: 'Leave an organisation',
      access: { need: 'membership', isForPeople: true },
      input: {},
      answer: async (_, admission) => ({
        member: await removeMember(store, actorOf(admission), admission.person.user.id),
      }),
    }),
  ];
}
