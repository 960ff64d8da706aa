import type { Change, ChangeRequest } from '../../../analysis/change/model.js';
import type { Notice } from '../../../toolkit/report.js';

/** Once work is pushed, or committed on a branch with no upstream, "no change" would read as "nothing to check". */
export function committedWorkNotices({ diff, files, base }: ChangeRequest, change: Change): Notice[] {
  const isCurrent = !diff && !files?.length && base === undefined;
  return isCurrent && change.files.length === 0
    ? [{ note: 'for work that is already committed, give as base the branch or commit that it started from' }]
    : [];
}
