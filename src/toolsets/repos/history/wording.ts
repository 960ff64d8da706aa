/** The phrases that answers from history share. */
import type { Churn } from '../../../analysis/history/churn.js';
import type { History } from '../../../analysis/history/model.js';
import { historyNotices } from '../../../toolkit/history-notices.js';
import type { Data, Notice } from '../../../toolkit/report.js';
import { counted } from '../../../toolkit/wording.js';

// Git accepts dates that JavaScript cannot print.
const LAST_TIME = Date.UTC(9999, 11, 31);

/** In UTC. */
export function dayOf(time: number): string {
  return new Date(Math.min(time, LAST_TIME)).toISOString().slice(0, 10);
}

export function windowText({ head }: History, days: number): string {
  return `the ${counted(days, 'day')} to ${dayOf(head?.time ?? 0)}`;
}

export function windowData({ head }: History, days: number): Data {
  return { days, until: dayOf(head?.time ?? 0) };
}

export function churnText(churn: Churn | undefined): string {
  if (!churn) return 'no commits';
  const fixes = churn.fixes > 0 ? ` (${counted(churn.fixes, 'fix', 'fixes')})` : '';
  return `${counted(churn.commits, 'commit')}${fixes} by ${counted(churn.authors, 'author')}`;
}

export function churnData(churn: Churn | undefined): Data {
  return churn ? { ...churn, last: dayOf(churn.last) } : { commits: 0, fixes: 0, authors: 0 };
}

/** The whole answer of a tool that has nothing to say without history. */
export function withoutHistory(history: History): Notice[] {
  const note = 'no git history: the root is in no git repository, or nothing is committed yet';
  return history.state === 'none' ? [{ state: 'unavailable', note }] : historyNotices(history);
}
