import type { WorkspaceConfig } from '../../workspace/config.js';
import type { Entry } from '../entry.js';
import type { UpdateReport } from '../update.js';

/** The workspace as the indexer last saw it. */
export interface WorkspaceView {
  readonly config: WorkspaceConfig;
  /** Every file of the set, source or not, excluded or not. It changes with each refresh. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** Differs whenever `entries` does. */
  readonly revision: number;
  /** The latest update of this process that found a change. Undefined while the saved index has served as it was. */
  readonly latestWork: LatestWork | undefined;
}

export interface LatestWork extends UpdateReport {
  /** The files, source or not, that were new or had been written to. */
  readonly changed: readonly string[];
}
