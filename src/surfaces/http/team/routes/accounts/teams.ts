/** An organisation's teams. */
import type { Team } from '../../../../../app/team/team.js';
import { label } from '../../../../../team/accounts/fields.js';
import { createTeam, deleteTeam, renameTeam, setTeamPlace, teamsOf } from '../../../../../team/accounts/teams.js';
import { text } from '../../../../../toolkit/arguments.js';
import type { Route } from '../../../route.js';
import { teamRoute } from '../../team-route.js';
import { BY_MANAGERS, ORG, USER } from './common.js';

const TEAM = text().describe("A team's id or name");

function placeRoute({ store }: Team, isIn: boolean): Route {
  return teamRoute({
    method: isIn ? 'PUT' : 'DELETE',
    path: `${ORG}/teams/{team}/members/{user}`,
    operationId: isIn ? 'add_team_member' : 'remove_team_member',
    summary: isIn ? 'Put a member in a team' : 'Take a member out of a team',
    access: BY_MANAGERS,
    input: { team: TEAM, user: USER },
    answer: async (written, { member }) => ({ team: await setTeamPlace(store, member.org.id, written, isIn) }),
  });
}

export function teamRoutes(server: Team): Route[] {
  const { store } = server;
  return [
    teamRoute({
      method: 'GET',
      path: `${ORG}/teams`,
      operationId: 'list_teams',
      summary: "An organisation's teams, with their members",
      access: { need: 'membership', excludesGuests: true },
      input: {},
      answer: async (_, { member }) => ({ teams: await store.read((db) => teamsOf(db, member.org.id)) }),
    }),
    teamRoute({
      method: 'POST',
      path: `${ORG}/teams`,
      operationId: 'create_team',
      summary: 'Create a team',
      access: BY_MANAGERS,
      status: 201,
      input: { name: label() },
      answer: async ({ name }, { member }) => ({ team: await createTeam(store, member.org.id, name) }),
    }),
    teamRoute({
      method: 'PUT',
      path: `${ORG}/teams/{team}`,
      operationId: 'rename_team',
      summary: 'Rename a team',
      access: BY_MANAGERS,
      input: { team: TEAM, name: label() },
      answer: async ({ team, name }, { member }) => ({ team: await renameTeam(store, member.org.id, team, name) }),
    }),
    teamRoute({
      method: 'DELETE',
      path: `${ORG}/teams/{team}`,
      operationId: 'delete_team',
      summary: 'Delete a team and its grants',
      access: BY_MANAGERS,
      input: { team: TEAM },
      answer: async ({ team }, { member }) => ({ team: await deleteTeam(store, member.org.id, team) }),
    }),
    placeRoute(server, true),
    placeRoute(server, false),
  ];
}
