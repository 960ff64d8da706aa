import type { TeamCommand } from '../declaration.js';
import { ACCESS_COMMANDS } from './access.js';
import { AUDIT_COMMANDS } from './audit.js';
import { MEMBER_COMMANDS } from './members.js';
import { PLATFORM_COMMANDS } from './platform.js';
import { PROVIDER_COMMANDS } from './providers.js';
import { REPOSITORY_COMMANDS } from './repositories.js';
import { SIGN_IN_COMMANDS } from './sign-in.js';
import { SUPPRESSION_COMMANDS } from './suppressions.js';

export const TEAM_COMMANDS: readonly TeamCommand[] = [
  // A line a subject.
  ...SIGN_IN_COMMANDS,
  ...MEMBER_COMMANDS,
  ...ACCESS_COMMANDS,
  ...REPOSITORY_COMMANDS,
  ...PROVIDER_COMMANDS,
  ...AUDIT_COMMANDS,
  ...PLATFORM_COMMANDS,
  ...SUPPRESSION_COMMANDS,
];

/** The summary of each word that only leads to others. */
export const GROUPS: Readonly<Record<string, string>> = {
  // A line a word.
  org: 'Show, change or leave your organisation',
  members: 'List members, change their roles, suspend and remove them',
  invitations: 'Invite people',
  teams: 'Group members into teams',
  grants: 'Give users and teams access to a repository',
  keys: 'Make and revoke personal keys',
  repo: 'Add, sync and remove repositories, and read their ingestion reports',
  providers: 'Follow organisations on GitHub, GitLab and Forgejo',
  audit: "Read the audit log, and what agents' chats did",
  orgs: "Create and list the server's organisations, as a platform administrator",
  users: 'List, suspend and promote accounts, as a platform administrator',
  suppressions: "Approve a repository's suppressions of security findings",
};
