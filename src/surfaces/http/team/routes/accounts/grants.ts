/** Access to a repository. A guest who administers one is kept out, since these name the organisation's people. */
import type { Team } from '../../../../../app/team/team.js';
import type { Admission } from '../../../../../team/access/admission.js';
import type { Access } from '../../../../../team/access/policy.js';
import { effectiveAccess, grantsOn, setGrant, type SubjectKind } from '../../../../../team/accounts/grants.js';
import type { Level } from '../../../../../team/store/tables.js';
import { choice, text } from '../../../../../toolkit/arguments.js';
import type { Route } from '../../../route.js';
import { teamRoute } from '../../team-route.js';
import { inCapitals, USER } from './common.js';

const REPO = '/api/v1/repos/{repo}';
const TO_SEE: Access = { need: 'admin', excludesGuests: true };
const TO_CHANGE: Access = { ...TO_SEE, isForPeople: true };

function subjectRoutes({ store }: Team, kind: SubjectKind): Route[] {
  const path = `${REPO}/grants/${kind}s/{subject}`;
  const subject = kind === 'user' ? USER : text().describe("A team's id or name");
  const set = async ({ repo }: Admission, written: string, level: Level | null): Promise<object> => ({
    repo: repo.name,
    grant: await setGrant(store, repo, { kind, written }, level),
  });
  return [
    teamRoute({
      method: 'PUT',
      path,
      operationId: `grant_${kind}`,
      summary: `Set a ${kind}'s level on a repository`,
      access: TO_CHANGE,
      input: { subject, level: choice(['none', 'read', 'write', 'admin']) },
      answer: (args, admission) => set(admission, args.subject, inCapitals(args.level)),
    }),
    teamRoute({
      method: 'DELETE',
      path,
      operationId: `withdraw_${kind}_grant`,
      summary: `Withdraw a ${kind}'s grant`,
      access: TO_CHANGE,
      input: { subject },
      answer: (args, admission) => set(admission, args.subject, null),
    }),
  ];
}

export function grantRoutes(team: Team): Route[] {
  const { store } = team;
  return [
    teamRoute({
      method: 'GET',
      path: `${REPO}/grants`,
      operationId: 'list_grants',
      summary: "A repository's grants",
      access: TO_SEE,
      input: {},
      answer: async (_, { repo, member }) => ({
        repo: repo.name,
        default_access: member.org.default_access,
        grants: await store.read((db) => grantsOn(db, repo)),
      }),
    }),
    teamRoute({
      method: 'GET',
      path: `${REPO}/access`,
      operationId: 'list_access',
      summary: "Each member's level on a repository, and why",
      access: TO_SEE,
      input: {},
      answer: async (_, { repo, member }) => ({
        repo: repo.name,
        members: await store.read((db) => effectiveAccess(db, member.org, repo)),
      }),
    }),
    ...subjectRoutes(team, 'user'),
    ...subjectRoutes(team, 'team'),
  ];
}
