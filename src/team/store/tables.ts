/** The tables of a team server. They keep the rules of portability that records do, and have no `scope`. */
import type { Kysely } from 'kysely';
import type { Tables } from '../../records/tables.js';

/** `root` set the server up. It and `admin` manage accounts and organisations, which gives them no access to code. */
export type Standing = 'root' | 'admin' | 'standard';
export type Role = 'owner' | 'admin' | 'member' | 'guest';
export type Level = 'NONE' | 'READ' | 'WRITE' | 'ADMIN';
export type JobStatus = 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
export type Outcome = 'started' | 'ok' | 'denied' | 'failed';

/** Every `hash` but a password's is the SHA-256 of a random token, which is never stored. */
export interface TeamTables {
  /** One row. It changes with whatever could change who may do what. */
  epochs: { id: number; epoch: string };
  setup_tokens: { hash: string; expires_at: string };
  users: {
    id: string;
    /** In lower case. */
    email: string;
    name: string;
    password_hash: string;
    standing: Standing;
    suspended_at: string | null;
    created_at: string;
  };
  logins: { id: string; hash: string; user_id: string; created_at: string; expires_at: string };
  /** Failed attempts at something, by a hash of who made them. */
  attempts: { key: string; count: number; reset_at: string };
  organisations: { id: string; slug: string; name: string; default_access: 'READ_ONLY' | 'NONE'; created_at: string };
  members: { org_id: string; user_id: string; role: Role; suspended_at: string | null; created_at: string };
  invitations: {
    org_id: string;
    id: string;
    hash: string;
    email: string;
    role: Role;
    invited_by: string;
    created_at: string;
    expires_at: string;
  };
  teams: { org_id: string; id: string; name: string; created_at: string };
  team_members: { org_id: string; team_id: string; user_id: string };
  /** `subject_id` is a user's or a team's. */
  grants: { org_id: string; repo_id: string; subject_id: string; kind: 'user' | 'team'; level: Level };
  api_keys: {
    id: string;
    hash: string;
    user_id: string;
    org_id: string;
    name: string;
    /** The key's last characters, to know it by. */
    hint: string;
    created_at: string;
    expires_at: string | null;
    revoked_at: string | null;
  };
  /** A row is never deleted, so an id is never used twice. */
  runtime_sessions: {
    id: string;
    user_id: string;
    org_id: string;
    created_at: string;
    expires_at: string;
    closed_at: string | null;
    /** When its memory was deleted. */
    cleaned_at: string | null;
  };
  /** `org_id` is empty for what concerns the whole server. Ids sort by time. */
  audit_entries: {
    org_id: string;
    id: string;
    at: string;
    user_id: string | null;
    key_id: string | null;
    session_id: string | null;
    client: string;
    kind: 'tool' | 'route';
    operation: string;
    repo: string | null;
    outcome: Outcome;
    error_code: string | null;
    arguments: string;
    duration_ms: number;
    /** The size of the answer, which is all that is kept of it. */
    bytes: number;
  };
  repositories: {
    org_id: string;
    id: string;
    name: string;
    kind: 'git' | 'folder';
    /** A URL without credentials, or a real path. */
    location: string;
    /** Null follows the remote's default. */
    branch: string | null;
    /** JSON: the patterns `include` and `exclude`. Null for none. */
    file_selection: string | null;
    /** Both are null until this organisation's own sync has succeeded. */
    snapshot_id: string | null;
    revision: string | null;
    synced_at: string | null;
    created_at: string;
  };
  /** `id` is a repository's. Its secrets are sealed, and are kept apart from the row that every request reads. */
  sync_settings: {
    org_id: string;
    id: string;
    /** With 0, `next_at` is null. */
    every_minutes: number;
    next_at: string | null;
    credential: string | null;
    webhook_secret: string | null;
    /** The row of `providers` that added it, whose credential it uses unless it has its own. */
    provider_id: string | null;
  };
  /** An organisation on GitHub, GitLab or Forgejo whose repositories are added as they appear. */
  providers: {
    org_id: string;
    id: string;
    kind: 'github' | 'gitlab' | 'forgejo';
    location: string;
    forks: 0 | 1;
    archived: 0 | 1;
    every_minutes: number;
    next_at: string | null;
    credential: string | null;
    added_by: string;
    /** JSON: the URLs that it has added, so that a repository which was removed stays removed. */
    seen: string;
    listed_at: string;
    error: string | null;
    created_at: string;
  };
  /** Of a sync that succeeded, whose job is `run_id`. One that changed nothing has the ledger of the run before it. */
  ingestion_reports: {
    org_id: string;
    repo_id: string;
    run_id: string;
    ledger_id: string;
    snapshot_id: string;
    revision: string;
    /** JSON. */
    summary: string;
    created_at: string;
  };
  /** A stretch of a run's file decisions, as deflated JSON. */
  ingestion_pages: { org_id: string; repo_id: string; ledger_id: string; page: number; content: Uint8Array };
  /** `source` is a hash of where the code came from, and `files` is JSON. */
  snapshots: { id: string; source: string; revision: string; build: string; files: string; used_at: string };
  snapshot_blobs: { snapshot_id: string; hash: string };
  blobs: { hash: string; content: Uint8Array; used_at: string };
  /** `payload` and `result` are JSON. `holder` is the worker that runs it, for as long as it renews `held_until`. */
  jobs: {
    id: string;
    kind: string;
    org_id: string;
    repo_id: string;
    payload: string;
    status: JobStatus;
    attempts: number;
    holder: string | null;
    held_until: string | null;
    result: string | null;
    error: string | null;
    created_at: string;
    started_at: string | null;
    finished_at: string | null;
  };
}

export type TeamQueries = Kysely<TeamTables & Tables>;
