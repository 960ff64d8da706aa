/** For root and the platform's administrators. */
import type { Organisation, User } from '../../../../team/access/principal.js';
import type { Founded } from '../../../../team/accounts/organisations.js';
import { PAGING_FLAGS, teamCommand, type TeamCommand } from '../declaration.js';
import { paged, table, time, type Paged } from '../printing.js';
import { ACCOUNTS } from '../routes.js';
import { DEFAULT_ACCESS_FLAG, showInvitation } from './members.js';

const PLATFORM = `${ACCOUNTS}/platform`;

const CHANGING_A_USER = {
  route: `PUT ${PLATFORM}/users/{user}`,
  show: ({ user }: { user: User }) =>
    `${user.email}: ${user.standing}, ${user.suspended_at === null ? 'active' : 'suspended'}.`,
} as const;

export const PLATFORM_COMMANDS: readonly TeamCommand[] = [
  teamCommand<Paged & { organisations: (Organisation & { members: number })[] }>({
    usage: 'orgs list',
    summary: "List the server's organisations",
    flags: PAGING_FLAGS,
    route: `GET ${PLATFORM}/orgs`,
    show: (page) =>
      paged(
        table(page.organisations, 'No organisations.', {
          slug: (org) => org.slug,
          name: (org) => org.name,
          members: (org) => org.members,
          created: (org) => time(org.created_at),
        }),
        page,
      ),
  }),
  teamCommand<Founded>({
    usage: 'orgs create <slug> <owner-email>',
    summary: 'Create an organisation, and invite its first owner',
    flags: { '--name <name>': 'default: the slug', ...DEFAULT_ACCESS_FLAG },
    example: 'orgs create acme ada@example.com --name "Acme Ltd"',
    route: `POST ${PLATFORM}/orgs`,
    show: (answer, ...rest) => `Created ${answer.organisation.slug}. ${showInvitation(answer, ...rest)}`,
  }),
  teamCommand<Founded>({
    usage: 'orgs reinvite <organisation> <owner-email>',
    summary: 'Replace the invitation of an organisation that nobody has joined yet',
    route: `POST ${PLATFORM}/orgs/{organisation}/owner-invitation`,
    show: showInvitation,
  }),
  teamCommand<Paged & { users: User[] }>({
    usage: 'users list',
    summary: "List the server's accounts",
    flags: PAGING_FLAGS,
    route: `GET ${PLATFORM}/users`,
    show: (page) =>
      paged(
        table(page.users, 'No accounts.', {
          email: (user) => user.email,
          name: (user) => user.name,
          standing: (user) => user.standing,
          suspended: (user) => time(user.suspended_at),
        }),
        page,
      ),
  }),
  teamCommand({
    usage: 'users suspend <user>',
    summary: 'Stop an account in every organisation',
    flags: { '--force': "even if it is an organisation's last active owner" },
    fixed: { suspended: true },
    ...CHANGING_A_USER,
  }),
  teamCommand({
    usage: 'users restore <user>',
    summary: 'Lift a suspension',
    fixed: { suspended: false },
    ...CHANGING_A_USER,
  }),
  teamCommand({
    usage: 'users standing <user> <standing>',
    summary: 'Make an account admin or standard',
    ...CHANGING_A_USER,
  }),
];
