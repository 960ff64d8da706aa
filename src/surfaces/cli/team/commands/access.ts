/** Teams, grants and keys. */
import type { EffectiveAccess, Grant, SubjectKind } from '../../../../team/accounts/grants.js';
import type { Key } from '../../../../team/accounts/keys.js';
import type { MemberTeam } from '../../../../team/accounts/teams.js';
import { counted } from '../../../../toolkit/wording.js';
import { teamCommand, type TeamCommand } from '../declaration.js';
import { table, time } from '../printing.js';
import { ORG } from '../routes.js';

const REPO = '/api/v1/repos/{repo}';
const PLACE = `${ORG}/teams/{team}/members/{user}`;
const REASONS: Readonly<Record<EffectiveAccess['reason'], string>> = {
  suspended: 'suspended',
  direct: 'own grant',
  team: 'team',
  default: "the organisation's default",
  guest: 'a guest without a grant',
};

function showTeam({ team }: { team: MemberTeam }): string {
  return `The team ${team.name} has ${counted(team.members.length, 'member')}.`;
}

function grantCommands(kind: SubjectKind): TeamCommand[] {
  const path = `${REPO}/grants/${kind}s/{subject}` as const;
  return [
    teamCommand<{ repo: string; grant: Grant }>({
      usage: `grants set-${kind} <repo> <subject> <level>`,
      summary: `Give a ${kind} NONE, READ, WRITE or ADMIN`,
      example: `grants set-${kind} acme/shop ${kind === 'user' ? 'grace@example.com' : 'backend'} WRITE`,
      route: `PUT ${path}`,
      show: ({ repo, grant }) => `Granted ${grant.subject} ${grant.level} on ${repo}.`,
    }),
    teamCommand<{ repo: string; grant: Pick<Grant, 'subject'> }>({
      usage: `grants unset-${kind} <repo> <subject>`,
      summary: `Withdraw a ${kind}'s grant`,
      route: `DELETE ${path}`,
      show: ({ repo, grant }) =>
        `${grant.subject} has no grant on ${repo} now; \`grants effective\` shows what applies.`,
    }),
  ];
}

export const ACCESS_COMMANDS: readonly TeamCommand[] = [
  teamCommand<{ teams: MemberTeam[] }>({
    usage: 'teams list',
    summary: 'List the teams and their members',
    route: `GET ${ORG}/teams`,
    show: ({ teams }) =>
      table(teams, 'No teams.', {
        team: (team) => team.name,
        members: (team) => team.members.map(({ email }) => email).join(', '),
      }),
  }),
  teamCommand({ usage: 'teams create <name>', summary: 'Create a team', route: `POST ${ORG}/teams`, show: showTeam }),
  teamCommand({
    usage: 'teams rename <team> <name>',
    summary: 'Rename a team',
    route: `PUT ${ORG}/teams/{team}`,
    show: showTeam,
  }),
  teamCommand<{ team: MemberTeam }>({
    usage: 'teams delete <team>',
    summary: 'Delete a team and its grants',
    route: `DELETE ${ORG}/teams/{team}`,
    show: ({ team }) => `Deleted the team ${team.name} and its grants.`,
  }),
  teamCommand({
    usage: 'teams add <team> <user>',
    summary: 'Put a member in a team',
    route: `PUT ${PLACE}`,
    show: showTeam,
  }),
  teamCommand({
    usage: 'teams remove <team> <user>',
    summary: 'Take a member out of a team',
    route: `DELETE ${PLACE}`,
    show: showTeam,
  }),
  teamCommand<{ grants: Grant[] }>({
    usage: 'grants list <repo>',
    summary: "List a repository's grants",
    route: `GET ${REPO}/grants`,
    show: ({ grants }) =>
      table(grants, 'No grants.', {
        kind: (each) => each.kind,
        subject: (each) => each.subject,
        level: (each) => each.level,
      }),
  }),
  teamCommand<{ members: EffectiveAccess[] }>({
    usage: 'grants effective <repo>',
    summary: "Show each member's level, and why",
    route: `GET ${REPO}/access`,
    show: ({ members }) =>
      table(members, 'No members.', {
        email: (each) => each.email,
        role: (each) => each.role,
        level: (each) => each.level,
        why: (each) => `${REASONS[each.reason]} ${each.teams.join(', ')}`,
      }),
  }),
  ...grantCommands('user'),
  ...grantCommands('team'),
  teamCommand<{ keys: Key[] }>({
    usage: 'keys list',
    summary: "List your keys; as an owner or admin, everyone's",
    flags: { '--mine': 'only your own', '--include-ended': 'revoked and expired keys too' },
    route: `GET ${ORG}/keys`,
    show: ({ keys }) =>
      table(keys, 'No keys.', {
        id: (key) => key.id,
        owner: (key) => key.email,
        name: (key) => key.name,
        token: (key) => `…${key.hint}`,
        expires: (key) => time(key.expires_at),
        status: (key) => key.status,
      }),
  }),
  teamCommand<{ key: Key & { token: string } }>({
    usage: 'keys create <name>',
    summary: 'Make a personal key, and print it once',
    flags: { '--expires-in-days <n>': 'default: never' },
    example: 'keys create laptop --expires-in-days 90',
    route: `POST ${ORG}/keys`,
    show: ({ key }, _, { url }) =>
      `Made the key ${key.id}.\nTo connect your agents, give it to \`sextant mcp install --server ${url}\`. It is not shown again.\n${key.token}`,
  }),
  teamCommand<{ key: Key }>({
    usage: 'keys revoke <key-id>',
    summary: 'Revoke a key',
    route: `DELETE ${ORG}/keys/{key_id}`,
    show: ({ key }) => `Revoked the key ${key.name} of ${key.email}.`,
  }),
];
