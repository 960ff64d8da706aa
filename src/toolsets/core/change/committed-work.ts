import type { Change, ChangeRequest } from '../../../analysis/change/model.js';
import { tenantOf } from '../../../analysis/tenant.js';
import type { Notice } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';

/** Once work is pushed, or committed on a branch with no upstream, "no change" would read as "nothing to check". */
export function committedWorkNotices(
  { project }: ToolContext,
  { diff, files, base }: ChangeRequest,
  change: Change,
): Notice[] {
  if (diff || files?.length || base !== undefined || change.files.length > 0) return [];
  return tenantOf(project)
    ? [{ state: 'unavailable', note: 'a team server cannot see your edits; give the output of git diff as diff' }]
    : [{ note: 'for work that is already committed, give as base the branch or commit that it started from' }];
}
