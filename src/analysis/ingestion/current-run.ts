/** One machine keeps no history, so its only run is the index as it stands. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { readGitState } from '../../workspace/git-state.js';
import { accountingOf } from './accounting.js';
import { ledgerOf, ledgerPageOf, summaryOf, type IngestionLog, type Run } from './runs.js';

export async function currentLogOf(
  project: Project,
  snapshot: Snapshot,
  report: ProgressListener,
): Promise<IngestionLog> {
  const [accounting, git] = await Promise.all([accountingOf(project, snapshot, report), readGitState(project.root)]);
  const at = new Date(snapshot.status.indexedAt).toISOString();
  const run: Run = {
    run_id: 'current',
    status: 'done',
    revision: git?.commit ?? null,
    created_at: at,
    started_at: null,
    finished_at: at,
    error: null,
    report: summaryOf(accounting),
  };
  return {
    history: () => Promise.resolve({ runs: [run], last_successful: run }),
    page: async (runId, query) =>
      runId === run.run_id
        ? ledgerPageOf(run, query, (start, end) => ledgerOf(accounting).slice(start, end))
        : undefined,
  };
}
