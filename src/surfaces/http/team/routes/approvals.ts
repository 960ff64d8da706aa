/** Approvals of a repository's suppressions. */
import { approve, listApprovals, MAX_APPROVAL_DAYS, revokeApproval } from '../../../../app/team/approvals.js';
import type { Team } from '../../../../app/team/team.js';
import { storedText, text } from '../../../../toolkit/arguments.js';
import type { Route } from '../../route.js';
import { teamRoute } from '../team-route.js';

const BASE = '/api/v1/repos/{repo}/suppression-approvals';
const MAX_REASON_LENGTH = 1000;

export function approvalRoutes(team: Team): Route[] {
  return [
    teamRoute({
      method: 'GET',
      path: BASE,
      operationId: 'list_suppression_approvals',
      summary: "The synced suppressions with their digest, and the organisation's approvals",
      access: { need: 'admin' },
      input: {},
      answer: (_, admission) => listApprovals(team, admission),
    }),
    teamRoute({
      method: 'PUT',
      path: `${BASE}/{digest}`,
      operationId: 'approve_suppressions',
      summary: 'Let the suppressions with this digest count for the organisation, until a day',
      // An agent must not silence the findings of its own change.
      access: { need: 'admin', isForPeople: true },
      input: {
        digest: text(),
        expires: text().describe(`A day or a time, within ${MAX_APPROVAL_DAYS} days`),
        reason: storedText(MAX_REASON_LENGTH).optional(),
      },
      answer: (args, admission) => approve(team, admission, args),
    }),
    teamRoute({
      method: 'DELETE',
      path: `${BASE}/{digest}`,
      operationId: 'revoke_suppression_approval',
      summary: 'Revoke an approval',
      access: { need: 'admin' },
      input: { digest: text() },
      answer: ({ digest }, admission) => revokeApproval(team, admission, digest),
    }),
  ];
}
