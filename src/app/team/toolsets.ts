/** What a team server serves. */
import { isServedToTeams } from '../../team/access/policy.js';
import type { Tool } from '../../toolkit/tool.js';
import { TOOLS } from '../../toolsets/index.js';
import type { Toolset } from '../tools/catalog.js';

export const TEAM_TOOLS: readonly Tool[] = TOOLS.filter(isServedToTeams);

export function servedToTeams(toolsets: readonly Toolset[]): Toolset[] {
  return toolsets
    .map((each) => ({ ...each, tools: each.tools.filter(isServedToTeams) }))
    .filter(({ tools }) => tools.length > 0);
}
