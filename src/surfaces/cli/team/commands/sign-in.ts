/** A person's own account. */
import { ACCOUNTS, teamCommand, type TeamCommand } from '../declaration.js';

export const SIGN_IN_COMMANDS: readonly TeamCommand[] = [
  teamCommand<{ user: { email: string } }>({
    usage: 'whoami',
    summary: 'Show your account',
    route: `GET ${ACCOUNTS}/me`,
    show: ({ user }) => user.email,
  }),
];
