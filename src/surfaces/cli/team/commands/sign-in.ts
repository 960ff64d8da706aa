/** A person's own account. */
import type { Organisation, User } from '../../../../team/access/principal.js';
import type { Offer } from '../../../../team/accounts/joining.js';
import type { Login } from '../../../../team/accounts/logins.js';
import { counted } from '../../../../toolkit/wording.js';
import { InputError } from '../../../../workspace/input-error.js';
import { teamCommand, type TeamCommand } from '../declaration.js';
import { table } from '../printing.js';
import type { Remote } from '../remote.js';
import { ACCOUNTS, type RouteLine, type Values } from '../routes.js';
import { readSecrets, type Secret } from '../secrets.js';

interface SignedIn {
  readonly server: string;
  readonly user: User;
}

interface Me {
  readonly user: User;
  readonly credential: { readonly kind: string };
  readonly organisations: readonly (Organisation & { readonly role: string })[];
}

const PASSWORD: Secret = { label: 'Password', variable: 'SEXTANT_PASSWORD' };
const NEW_PASSWORD: Secret = { label: 'New password', variable: 'SEXTANT_NEW_PASSWORD', isNew: true };
const NAME = { '--name <name>': 'your name, as others see it' };
const ACCEPT: RouteLine = `POST ${ACCOUNTS}/invitations/accept`;

/** Undefined if the server does not know the sign-in any more. */
async function withSavedLogin<Answer>(remote: Remote, route: RouteLine): Promise<Answer | undefined> {
  try {
    return remote.login === undefined ? undefined : await remote.askWith<Answer>(remote.login, route);
  } catch (error) {
    if (error instanceof InputError && error.code === 'unauthorized') return undefined;
    throw error;
  }
}

/** The token goes to its file, and never to stdout. */
async function signIn(remote: Remote, route: RouteLine, values: Values): Promise<SignedIn> {
  const { token, user } = await remote.askWith<Login>(undefined, route, { ...values, return_token: true });
  remote.saveLogin(token);
  if (remote.tokenInEnvironment !== undefined)
    console.error('sextant: SEXTANT_API_TOKEN is set, and is used in place of this sign-in until you unset it.');
  return { server: remote.url, user };
}

function showSignIn({ server, user }: SignedIn): string {
  return `Signed in to ${server} as ${user.email}.`;
}

async function join(values: Values, remote: Remote): Promise<SignedIn & { invitation: Offer }> {
  const preview: RouteLine = `POST ${ACCOUNTS}/invitations/preview`;
  const { invitation } = await remote.askWith<{ invitation: Offer }>(undefined, preview, { token: values.token });
  const me = await withSavedLogin<Me>(remote, `GET ${ACCOUNTS}/me`);
  if (me?.user.email === invitation.email) {
    await remote.askWith(remote.login, ACCEPT, values);
    return { server: remote.url, user: me.user, invitation };
  }
  if (process.stdin.isTTY)
    console.error('Choose a password, or give that of your account if the invited email has one.');
  const password = await readSecrets({ password: { ...PASSWORD, isNew: true } });
  return { ...(await signIn(remote, ACCEPT, { ...values, ...password })), invitation };
}

export const SIGN_IN_COMMANDS: readonly TeamCommand[] = [
  teamCommand({
    usage: 'setup <email>',
    summary: "Create a new server's root account",
    flags: NAME,
    secrets: {
      token: { label: 'Set-up token', variable: 'SEXTANT_SETUP_TOKEN' },
      password: { ...PASSWORD, isNew: true },
    },
    example: 'setup root@example.com --server https://sextant.example.com',
    run: (values, remote) => signIn(remote, `POST ${ACCOUNTS}/setup`, values),
    show: (answer) => `${showSignIn(answer)}\nNext: sextant team orgs create SLUG OWNER_EMAIL`,
  }),
  teamCommand({
    usage: 'join',
    summary: 'Accept an invitation; unless you are signed in as its email, it asks for a password too',
    flags: NAME,
    secrets: { token: { label: 'Invitation token', variable: 'SEXTANT_INVITATION_TOKEN' } },
    example: 'join --server https://sextant.example.com',
    run: join,
    show: ({ invitation, ...answer }) =>
      `Joined ${invitation.organisation.slug} as ${invitation.role}. ${showSignIn(answer)}`,
  }),
  teamCommand({
    usage: 'login <email>',
    summary: 'Sign in, for 14 days',
    secrets: { password: PASSWORD },
    async run(values, remote) {
      if ((await remote.askWith<{ needs_setup: boolean }>(undefined, `GET ${ACCOUNTS}/setup`)).needs_setup)
        throw new InputError('unauthorized', `${remote.url} has no accounts yet; run \`sextant team setup EMAIL\`.`);
      return signIn(remote, `POST ${ACCOUNTS}/login`, values);
    },
    show: showSignIn,
  }),
  teamCommand({
    usage: 'logout',
    summary: 'End the saved sign-in',
    async run(_, remote) {
      // If the server cannot be told, the token is kept, since nothing else could end it.
      await withSavedLogin(remote, `POST ${ACCOUNTS}/logout`);
      remote.saveLogin(undefined);
      return { server: remote.url };
    },
    show: ({ server }) => `Signed out of ${server}.`,
  }),
  teamCommand<Me>({
    usage: 'whoami',
    summary: 'Show your account and your organisations',
    route: `GET ${ACCOUNTS}/me`,
    show: ({ user, credential, organisations }) =>
      [
        `${user.name} <${user.email}>, ${user.standing} account, by ${credential.kind === 'key' ? 'a key' : 'sign-in'}`,
        table(organisations, 'In no organisation.', {
          organisation: (org) => org.slug,
          name: (org) => org.name,
          role: (org) => org.role,
        }),
      ].join('\n'),
  }),
  teamCommand<{ ended_sign_ins: number }>({
    usage: 'password',
    summary: 'Change your password, and end your other sign-ins',
    secrets: { current_password: { ...PASSWORD, label: 'Current password' }, new_password: NEW_PASSWORD },
    route: `PUT ${ACCOUNTS}/me/password`,
    show: ({ ended_sign_ins }) => `Changed your password, and ended ${counted(ended_sign_ins, 'other sign-in')}.`,
  }),
  teamCommand({
    usage: 'reset-password <email>',
    summary: "Set anyone's password in the store itself; needs the server's environment",
    flags: { '--revoke-keys': "also revoke all of the account's keys" },
    secrets: { password: NEW_PASSWORD },
    isLocal: true,
    async run({ email, password, revoke_keys }) {
      const { resetPasswordAsOperator } = await import('../../../../app/team/operator.js');
      return resetPasswordAsOperator({
        email: String(email),
        password: String(password),
        revokesKeys: revoke_keys === true,
      });
    },
    show: ({ user, ended_sign_ins, revoked_keys }) =>
      `Set the password of ${user.email}, ended ${counted(ended_sign_ins, 'sign-in')} and revoked ${counted(revoked_keys, 'key')}.`,
  }),
];
