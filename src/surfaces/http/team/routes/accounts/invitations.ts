/** Inviting people, and their accepting. */
import type { Team } from '../../../../../app/team/team.js';
import { Admission } from '../../../../../team/access/admission.js';
import { ROLES } from '../../../../../team/accounts/authority.js';
import { email, label, secret } from '../../../../../team/accounts/fields.js';
import { invite, openInvitations, revokeInvitation } from '../../../../../team/accounts/invitations.js';
import { joinSignedIn, joinWithPassword, offerOf, type Offer } from '../../../../../team/accounts/joining.js';
import { choice, integer, text } from '../../../../../toolkit/arguments.js';
import { InputError } from '../../../../../workspace/input-error.js';
import type { Route } from '../../../route.js';
import { visitOf } from '../../backend.js';
import { teamRoute } from '../../team-route.js';
import { ACCOUNTS, actorOf, BY_MANAGERS, ORG } from './common.js';
import { limited, RETURN_TOKEN, signedIn } from './cookie.js';

const MAX_DAYS = 30;

/** The request itself is in the server's log, since it began outside any organisation. This tells the organisation's. */
async function recordJoining({ audit, directory }: Team, claims: Admission['claims'], offer: Offer): Promise<void> {
  const admission = new Admission(await directory.current(), { ...claims, organisation: offer.organisation.id });
  const args = (): object => ({ invitation: offer.id, role: offer.role });
  await audit.record(admission, { kind: 'route', name: 'join_organisation', args }, () =>
    admission.admit({ need: 'membership' }),
  );
}

export function invitationRoutes(team: Team): Route[] {
  const { store } = team;
  return [
    teamRoute({
      method: 'GET',
      path: `${ORG}/invitations`,
      operationId: 'list_invitations',
      summary: 'The invitations that are open',
      access: { need: 'management' },
      input: {},
      answer: async (_, { member }) => ({ invitations: await store.read((db) => openInvitations(db, member.org.id)) }),
    }),
    teamRoute({
      method: 'POST',
      path: `${ORG}/invitations`,
      operationId: 'create_invitation',
      summary: 'Invite someone; the answer has the token to pass on, which is not shown again',
      access: BY_MANAGERS,
      status: 201,
      input: {
        email: email(),
        role: choice(ROLES).optional().describe('Default member'),
        expires_in_days: integer(1, MAX_DAYS).optional().describe('Default 7'),
      },
      answer: async ({ role = 'member', ...invitee }, admission) => ({
        invitation: await invite(store, actorOf(admission), { ...invitee, role }),
      }),
    }),
    teamRoute({
      method: 'DELETE',
      path: `${ORG}/invitations/{invitation}`,
      operationId: 'revoke_invitation',
      summary: 'Revoke an invitation',
      access: BY_MANAGERS,
      input: { invitation: text().describe('Its id or email') },
      answer: async ({ invitation }, admission) => ({
        invitation: await revokeInvitation(store, actorOf(admission), invitation),
      }),
    }),
    teamRoute({
      method: 'POST',
      path: `${ACCOUNTS}/invitations/preview`,
      operationId: 'preview_invitation',
      summary: "What an invitation's token offers",
      access: { need: 'nothing' },
      input: { token: secret() },
      answer: ({ token }, _, context) =>
        limited(context, async (network) => ({ invitation: await offerOf(store, token, network) })),
    }),
    teamRoute({
      method: 'POST',
      path: `${ACCOUNTS}/invitations/accept`,
      operationId: 'accept_invitation',
      summary: 'Join an organisation, creating the account if there is none',
      access: { need: 'nothing' },
      input: {
        token: secret(),
        password: secret().optional().describe("A new account's, or the existing one's. Leave it out when signed in"),
        name: label().optional(),
        return_token: RETURN_TOKEN,
      },
      answer: ({ token, password, name, return_token }, admission, context) =>
        limited(context, async (network) => {
          const invitation = await offerOf(store, token, network);
          if (password !== undefined) {
            const login = await joinWithPassword(store, invitation, { password, name, network });
            await recordJoining(team, { ...admission.claims, token: login.token }, invitation);
            return { ...signedIn(context, login, return_token), invitation };
          }
          if (admission.claims.token === undefined)
            throw new InputError('missing_argument', `Give a "password", or sign in as ${invitation.email} first.`);
          await admission.admit({ need: 'account', isForPeople: true });
          const { user } = admission.person;
          visitOf(context).trail.userId = user.id;
          await joinSignedIn(store, invitation, user);
          await recordJoining(team, admission.claims, invitation);
          return { user, invitation };
        }),
    }),
  ];
}
