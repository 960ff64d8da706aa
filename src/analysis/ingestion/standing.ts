/** How a repository's syncs stand. */
import type { Run } from './runs.js';

export interface Standing {
  readonly state: 'syncing' | 'queued' | 'failed' | 'synced' | 'not_synced';
  /** Of the last sync that ran to its end, if that failed. */
  readonly last_failure: { readonly run_id: string; readonly at: string | null; readonly error: string | null } | null;
}

/** `attempts` has the newest first. */
export function standingOf(
  attempts: readonly Pick<Run, 'run_id' | 'status' | 'error' | 'finished_at'>[],
  isSynced: boolean,
): Standing {
  const ended = attempts.find(({ status }) => status === 'done' || status === 'failed');
  const last_failure =
    ended?.status === 'failed' ? { run_id: ended.run_id, at: ended.finished_at, error: ended.error } : null;
  if (attempts.some(({ status }) => status === 'running')) return { state: 'syncing', last_failure };
  if (attempts.some(({ status }) => status === 'queued')) return { state: 'queued', last_failure };
  if (last_failure) return { state: 'failed', last_failure };
  return { state: isSynced ? 'synced' : 'not_synced', last_failure };
}
