/** An organisation, its members and its invitations. */
import type { Organisation } from '../../../../team/access/principal.js';
import type { Invitation, NewInvitation } from '../../../../team/accounts/invitations.js';
import type { Member } from '../../../../team/accounts/members.js';
import { teamCommand, type TeamCommand } from '../declaration.js';
import { table, time } from '../printing.js';
import type { Remote } from '../remote.js';
import { ORG, type Values } from '../routes.js';

export const DEFAULT_ACCESS_FLAG = {
  '--default-access <level>': 'what members have without a grant: READ_ONLY or NONE',
};

export function showInvitation({ invitation }: { invitation: NewInvitation }, _: Values, { url }: Remote): string {
  const { email, role, expires_at, token } = invitation;
  return `Invited ${email} as ${role}, until ${time(expires_at)}.\nPass on this token, which \`sextant team join --server ${url}\` asks for. It is not shown again.\n${token}`;
}

function showOrganisation({ organisation: { name, slug, default_access } }: { organisation: Organisation }): string {
  return `${name} (${slug}), with the default access ${default_access}.`;
}

function statusOf({ suspended_at, account_suspended_at }: Member): string {
  if (account_suspended_at !== null) return 'account suspended';
  return suspended_at === null ? 'active' : 'suspended';
}

const CHANGING_A_MEMBER = {
  route: `PUT ${ORG}/members/{user}`,
  show: ({ member }: { member: Member }) => `${member.email}: ${member.role}, ${statusOf(member)}.`,
} as const;

export const MEMBER_COMMANDS: readonly TeamCommand[] = [
  teamCommand({
    usage: 'org show',
    summary: 'Show its name and default access',
    route: `GET ${ORG}`,
    show: showOrganisation,
  }),
  teamCommand({
    usage: 'org set',
    summary: 'Change its name or default access',
    flags: { '--name <name>': 'what it is called', ...DEFAULT_ACCESS_FLAG },
    route: `PUT ${ORG}`,
    show: showOrganisation,
  }),
  teamCommand({
    usage: 'org leave',
    summary: 'Leave it, giving up your grants, team places and keys',
    route: `DELETE ${ORG}/membership`,
    show: () => 'You have left the organisation.',
  }),
  teamCommand<{ members: Member[] }>({
    usage: 'members list',
    summary: 'List the members',
    route: `GET ${ORG}/members`,
    show: ({ members }) =>
      table(members, 'No members.', {
        email: (each) => each.email,
        name: (each) => each.name,
        role: (each) => each.role,
        status: statusOf,
      }),
  }),
  teamCommand({
    usage: 'members role <user> <role>',
    summary: 'Make a member owner, admin, member or guest',
    ...CHANGING_A_MEMBER,
  }),
  teamCommand({
    usage: 'members suspend <user>',
    summary: 'Stop a member, keeping their grants and keys',
    fixed: { suspended: true },
    ...CHANGING_A_MEMBER,
  }),
  teamCommand({
    usage: 'members restore <user>',
    summary: 'Lift a suspension',
    fixed: { suspended: false },
    ...CHANGING_A_MEMBER,
  }),
  teamCommand<{ member: Member }>({
    usage: 'members remove <user>',
    summary: 'Remove a member',
    route: `DELETE ${ORG}/members/{user}`,
    show: ({ member }) => `Removed ${member.email}, with their grants, team places and keys.`,
  }),
  teamCommand<{ invitations: Invitation[] }>({
    usage: 'invitations list',
    summary: 'List the open invitations',
    route: `GET ${ORG}/invitations`,
    show: ({ invitations }) =>
      table(invitations, 'No open invitations.', {
        email: (each) => each.email,
        role: (each) => each.role,
        expires: (each) => time(each.expires_at),
      }),
  }),
  teamCommand({
    usage: 'invitations create <email>',
    summary: 'Invite someone, and print the token to pass on',
    flags: {
      '--role <role>': 'owner, admin, member or guest (default: member)',
      '--expires-in-days <n>': 'up to 30 (default: 7)',
    },
    example: 'invitations create grace@example.com --role admin',
    route: `POST ${ORG}/invitations`,
    show: showInvitation,
  }),
  teamCommand<{ invitation: Invitation }>({
    usage: 'invitations revoke <invitation>',
    summary: 'Revoke an invitation, by its email or id',
    route: `DELETE ${ORG}/invitations/{invitation}`,
    show: ({ invitation }) => `Revoked the invitation of ${invitation.email}.`,
  }),
];
