/** An intent is a change that was declared before it was made. */
export interface IntentTables {
  intents: {
    scope: string;
    id: string;
    /** The root of the worktree that it was started in. */
    worktree: string;
    run_id: string;
    commit_id: string | null;
    description: string;
    /** JSON: the allowed, related and do-not-touch patterns. */
    boundaries: string;
    /** Names and hashes of the symbols in files whose starting text git does not have. */
    outlines: Uint8Array;
    started_at: string;
    finished_at: string | null;
    verdict: string | null;
    /** JSON: what the comparison found. */
    outcome: string | null;
  };
  /** The files that a finished intent changed. */
  intent_files: { scope: string; path: string; intent_id: string };
}
