/** Personal keys. */
import type { Team } from '../../../../../app/team/team.js';
import type { Admission } from '../../../../../team/access/admission.js';
import { isManager } from '../../../../../team/access/principal.js';
import { label } from '../../../../../team/accounts/fields.js';
import { createKey, keysIn, revokeKey, type KeyReach } from '../../../../../team/accounts/keys.js';
import { flag, integer, text } from '../../../../../toolkit/arguments.js';
import type { Route } from '../../../route.js';
import { teamRoute } from '../../team-route.js';
import { actorOf, ORG } from './common.js';

const MAX_DAYS = 3650;

function reachOf(admission: Admission): KeyReach {
  return isManager(admission.member) ? { org_id: admission.member.org.id } : actorOf(admission);
}

export function keyRoutes({ store }: Team): Route[] {
  return [
    teamRoute({
      method: 'GET',
      path: `${ORG}/keys`,
      operationId: 'list_keys',
      summary: "The caller's keys; for an owner or admin, everyone's",
      access: { need: 'membership' },
      input: {
        mine: flag().optional().describe("Only the caller's own"),
        include_ended: flag().optional().describe('Revoked and expired keys too'),
      },
      answer: async ({ mine, include_ended = false }, admission) => ({
        keys: await store.read((db) => keysIn(db, mine ? actorOf(admission) : reachOf(admission), include_ended)),
      }),
    }),
    teamRoute({
      method: 'POST',
      path: `${ORG}/keys`,
      operationId: 'create_key',
      summary: 'Make a personal key; its token is not shown again',
      access: { need: 'membership', isForPeople: true },
      status: 201,
      input: { name: label(), expires_in_days: integer(1, MAX_DAYS).optional().describe('Default never') },
      answer: async (fields, admission) => ({ key: await createKey(store, actorOf(admission), fields) }),
    }),
    teamRoute({
      method: 'DELETE',
      path: `${ORG}/keys/{key_id}`,
      operationId: 'revoke_key',
      summary: "Revoke one's own key, or as an owner or admin anyone's; a key can revoke only itself",
      access: { need: 'membership' },
      input: { key_id: text() },
      async answer({ key_id }, admission) {
        const { kind, id } = admission.person.credential;
        return { key: await revokeKey(store, { ...reachOf(admission), ...(kind === 'key' && { id }) }, key_id) };
      },
    }),
  ];
}
