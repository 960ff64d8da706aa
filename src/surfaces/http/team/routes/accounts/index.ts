/** Accounts and their administration. */
import type { Team } from '../../../../../app/team/team.js';
import type { Route } from '../../../route.js';
import { auditRoutes } from './audit.js';
import { grantRoutes } from './grants.js';
import { invitationRoutes } from './invitations.js';
import { keyRoutes } from './keys.js';
import { memberRoutes } from './members.js';
import { platformRoutes } from './platform.js';
import { signInRoutes } from './sign-in.js';
import { teamRoutes } from './teams.js';

export function accountRoutes(team: Team, reads: () => string[]): Route[] {
  return [
    signInRoutes,
    platformRoutes,
    memberRoutes,
    invitationRoutes,
    teamRoutes,
    grantRoutes,
    keyRoutes,
    auditRoutes,
  ].flatMap((routesOf) => routesOf(team, reads));
}
