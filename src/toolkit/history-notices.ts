/** How an answer says that it was made without git's history, or with part of it. */
import { MAX_COMMITS, type History } from '../analysis/history/model.js';
import type { Notice } from './report.js';

/** A root without commits gets none, since nothing is missing. */
export function historyNotices({ state, problem, isShallow, isCapped, missingObject }: History): Notice[] {
  if (state === 'reading')
    return [
      { state: 'indexing', note: 'made without git history, which is not read yet (sextant index waits for it)' },
    ];
  if (state === 'failed') return [{ state: 'unavailable', note: `made without git history: ${problem}` }];
  const notices: Notice[] = [];
  if (isCapped) notices.push({ note: `history covers the latest ${MAX_COMMITS} commits` });
  else if (isShallow) notices.push({ note: 'shallow clone: older history is missing (git fetch --unshallow gets it)' });
  if (missingObject !== undefined)
    notices.push({ note: `git cannot read the object ${missingObject}, so history follows only exact renames` });
  return notices;
}
