/** Set-up, signing in and out, and a person's own account. */
import type { Team } from '../../../../../app/team/team.js';
import type { Admission } from '../../../../../team/access/admission.js';
import { email, label, secret } from '../../../../../team/accounts/fields.js';
import { changePassword, signIn, signOut } from '../../../../../team/accounts/logins.js';
import { needsSetup, setUp } from '../../../../../team/accounts/setup.js';
import { renameUser } from '../../../../../team/accounts/users.js';
import { text } from '../../../../../toolkit/arguments.js';
import type { Route } from '../../../route.js';
import { teamRoute } from '../../team-route.js';
import { ACCOUNTS } from './common.js';
import { endSignIn, limited, RETURN_TOKEN, signedIn } from './cookie.js';

/** A key is told only of its own organisation. */
async function describeCaller({ directory }: Team, { person: { user, credential } }: Admission): Promise<object> {
  const { kind, id, orgId, expiresAt } = credential;
  const organisations = (await (await directory.current()).organisationsOf(user.id))
    .filter(({ org }) => (orgId ?? org.id) === org.id)
    .map(({ org, role }) => ({ ...org, role }))
    .sort((a, b) => (a.slug < b.slug ? -1 : 1));
  return { user, credential: { kind, id, expires_at: expiresAt }, organisations };
}

export function signInRoutes(team: Team): Route[] {
  const { store, settings } = team;
  return [
    {
      method: 'GET',
      path: `${ACCOUNTS}/setup`,
      operationId: 'get_setup',
      summary: 'Whether the server still needs its root account',
      access: { need: 'nothing' },
      handle: async (context) => context.json({ needs_setup: await store.read(needsSetup) }),
    },
    teamRoute({
      method: 'POST',
      path: `${ACCOUNTS}/setup`,
      operationId: 'set_up',
      summary: 'Create the root account with the set-up token, and sign in to it',
      access: { need: 'nothing' },
      status: 201,
      input: {
        token: secret(),
        email: email(),
        password: secret(),
        name: label().optional(),
        return_token: RETURN_TOKEN,
      },
      answer: ({ return_token, ...request }, _, context) =>
        limited(context, async (network) =>
          signedIn(context, await setUp(store, settings.setupToken, { ...request, network }), return_token),
        ),
    }),
    teamRoute({
      method: 'POST',
      path: `${ACCOUNTS}/login`,
      operationId: 'sign_in',
      summary: 'Sign in, for 14 days',
      access: { need: 'nothing' },
      input: { email: text(), password: secret(), return_token: RETURN_TOKEN },
      answer: ({ return_token, ...given }, _, context) =>
        limited(context, async (network) =>
          signedIn(context, await signIn(store, { ...given, network }), return_token),
        ),
    }),
    teamRoute({
      method: 'POST',
      path: `${ACCOUNTS}/logout`,
      operationId: 'sign_out',
      summary: 'End this sign-in',
      access: { need: 'account', isForPeople: true },
      input: {},
      async answer(_, { person }, context) {
        await signOut(store, person.credential.id);
        endSignIn(context);
        return { user: person.user };
      },
    }),
    teamRoute({
      method: 'GET',
      path: `${ACCOUNTS}/me`,
      operationId: 'get_me',
      summary: "The caller's account, credential and organisations",
      access: { need: 'account' },
      input: {},
      answer: (_, admission) => describeCaller(team, admission),
    }),
    teamRoute({
      method: 'PUT',
      path: `${ACCOUNTS}/me`,
      operationId: 'change_name',
      summary: "Change the caller's name",
      access: { need: 'account', isForPeople: true },
      input: { name: label() },
      answer: async ({ name }, { person }) => ({ user: await renameUser(store, person.user.id, name) }),
    }),
    teamRoute({
      method: 'PUT',
      path: `${ACCOUNTS}/me/password`,
      operationId: 'change_password',
      summary: "Change the caller's password, and end their other sign-ins",
      access: { need: 'account', isForPeople: true },
      input: { current_password: secret(), new_password: secret() },
      answer: ({ current_password, new_password }, { person }, context) =>
        limited(context, (network) =>
          changePassword(store, person, { password: current_password, network }, new_password),
        ),
    }),
  ];
}
