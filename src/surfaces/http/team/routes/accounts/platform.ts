/** What root and the platform's administrators do. None of it reaches an organisation's code or people. */
import type { Team } from '../../../../../app/team/team.js';
import type { Access } from '../../../../../team/access/policy.js';
import { email, label, slug } from '../../../../../team/accounts/fields.js';
import { createOrganisation, inviteFirstOwner, listOrganisations } from '../../../../../team/accounts/organisations.js';
import { changeUser, listUsers } from '../../../../../team/accounts/users.js';
import { choice, flag, text } from '../../../../../toolkit/arguments.js';
import type { Route } from '../../../route.js';
import { teamRoute } from '../../team-route.js';
import { ACCOUNTS, DEFAULT_ACCESS, inCapitals, PAGING, pagingOf, requireChange, USER } from './common.js';

const PLATFORM = `${ACCOUNTS}/platform`;
const access: Access = { need: 'platform' };

export function platformRoutes({ store }: Team): Route[] {
  return [
    teamRoute({
      method: 'GET',
      path: `${PLATFORM}/orgs`,
      operationId: 'list_organisations',
      summary: "The server's organisations",
      access,
      input: PAGING,
      async answer(paging) {
        const { items, next_cursor } = await listOrganisations(store, pagingOf(paging));
        return { organisations: items, next_cursor };
      },
    }),
    teamRoute({
      method: 'POST',
      path: `${PLATFORM}/orgs`,
      operationId: 'create_organisation',
      summary: 'Create an organisation, with an invitation for its first owner',
      access,
      status: 201,
      input: { slug: slug(), owner_email: email(), name: label().optional(), default_access: DEFAULT_ACCESS },
      answer: ({ default_access: level, ...fields }, { person }) =>
        createOrganisation(store, person.user.id, { ...fields, default_access: level && inCapitals(level) }),
    }),
    teamRoute({
      method: 'POST',
      path: `${PLATFORM}/orgs/{organisation}/owner-invitation`,
      operationId: 'invite_first_owner',
      summary: 'Replace the invitation of an organisation that nobody has joined yet',
      access,
      status: 201,
      input: { organisation: text().describe('A slug or an id'), owner_email: email() },
      answer: ({ organisation, owner_email }, { person }) =>
        inviteFirstOwner(store, person.user.id, organisation, owner_email),
    }),
    teamRoute({
      method: 'GET',
      path: `${PLATFORM}/users`,
      operationId: 'list_users',
      summary: "The server's accounts",
      access,
      input: PAGING,
      async answer(paging) {
        const { items, next_cursor } = await listUsers(store, pagingOf(paging));
        return { users: items, next_cursor };
      },
    }),
    teamRoute({
      method: 'PUT',
      path: `${PLATFORM}/users/{user}`,
      operationId: 'change_user',
      summary: 'Suspend or restore an account, or change its standing',
      access,
      input: {
        user: USER,
        standing: choice(['admin', 'standard']).optional(),
        suspended: flag().optional(),
        force: flag().optional().describe("Suspend even an organisation's last active owner"),
      },
      async answer({ user, standing, suspended, force }, { person }) {
        requireChange({ standing, suspended });
        return { user: await changeUser(store, person.user.id, user, { standing, suspended, force }) };
      },
    }),
  ];
}
