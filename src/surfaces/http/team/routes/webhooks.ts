/** Where git hosts report pushes. A signature stands in for an account. */
import type { Team } from '../../../../app/team/team.js';
import { SYNC } from '../../../../team/repositories/schedule.js';
import { WEBHOOKS_PATH } from '../../../../team/repositories/status.js';
import { reasonToIgnore, signerOf } from '../../../../team/repositories/webhooks.js';
import { text } from '../../../../toolkit/arguments.js';
import { bytesOf } from '../../guards/json-body.js';
import type { Route } from '../../route.js';
import { visitOf } from '../backend.js';
import { teamRoute } from '../team-route.js';

// Anyone can send one, and all of it is read before it can be judged.
const MAX_DELIVERY_BYTES = 4 * 1024 * 1024;

export function webhookRoutes(team: Team): Route[] {
  return [
    teamRoute({
      method: 'POST',
      path: `${WEBHOOKS_PATH}/{id}`,
      operationId: 'webhook',
      summary: 'Sync a repository after a push, as GitHub, GitLab, Forgejo or Gitea report it with its secret',
      access: { need: 'nothing' },
      readsOwnBody: true,
      status: 202,
      input: { id: text() },
      async answer({ id }, admission, context) {
        const { raw } = context.req;
        const delivery = { headers: raw.headers, body: await bytesOf(raw, MAX_DELIVERY_BYTES) };
        const repository = await signerOf(team, id, delivery);
        admission.repository = repository;
        const ignored = reasonToIgnore(delivery, repository);
        if (ignored !== undefined) return { run_id: null, ignored };
        await visitOf(context).trail.beforeWriting();
        return { run_id: (await team.request({ kind: SYNC, repository })).id, ignored: null };
      },
    }),
  ];
}
