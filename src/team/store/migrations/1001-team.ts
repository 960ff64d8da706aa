import type { Kysely } from 'kysely';
import { createIndex, tableOf } from './table.js';

const TABLES: readonly (readonly [name: string, key: string, columns: string])[] = [
  ['epochs', 'id', 'id:int epoch'],
  ['setup_tokens', 'hash', 'hash expires_at'],
  ['users', 'id', 'id email name password_hash standing suspended_at? created_at'],
  ['logins', 'id', 'id hash user_id created_at expires_at'],
  ['attempts', 'key', 'key count:int reset_at'],
  ['organisations', 'id', 'id slug name default_access created_at'],
  ['members', 'org_id user_id', 'org_id user_id role suspended_at? created_at'],
  ['invitations', 'org_id id', 'org_id id hash email role invited_by created_at expires_at'],
  ['teams', 'org_id id', 'org_id id name created_at'],
  ['team_members', 'org_id user_id team_id', 'org_id team_id user_id'],
  ['grants', 'org_id subject_id repo_id', 'org_id repo_id subject_id kind level'],
  ['api_keys', 'id', 'id hash user_id org_id name hint created_at expires_at? revoked_at?'],
  ['runtime_sessions', 'id', 'id user_id org_id created_at expires_at closed_at? cleaned_at?'],
  [
    'audit_entries',
    'org_id id',
    'org_id id at user_id? key_id? session_id? client kind operation repo? outcome error_code? arguments duration_ms:int bytes:int',
  ],
  ['repositories', 'org_id id', 'org_id id name kind location branch? snapshot_id? revision? synced_at? created_at'],
  ['sync_settings', 'id', 'org_id id every_minutes:int next_at? credential? webhook_secret? provider_id?'],
  [
    'providers',
    'id',
    'org_id id kind location forks:int archived:int every_minutes:int next_at? credential? added_by seen listed_at error? created_at',
  ],
  [
    'ingestion_reports',
    'org_id repo_id run_id',
    'org_id repo_id run_id ledger_id snapshot_id revision summary created_at',
  ],
  ['ingestion_pages', 'org_id repo_id ledger_id page', 'org_id repo_id ledger_id page:int content:bytes'],
  ['snapshots', 'id', 'id source revision build files used_at'],
  ['snapshot_blobs', 'snapshot_id hash', 'snapshot_id hash'],
  ['blobs', 'hash', 'hash content:bytes used_at'],
  [
    'jobs',
    'id',
    'id kind org_id repo_id payload status attempts:int holder? held_until? result? error? created_at started_at? finished_at?',
  ],
];

const UNIQUE: readonly (readonly [table: string, columns: string])[] = [
  ['users', 'email'],
  ['logins', 'hash'],
  ['organisations', 'slug'],
  ['invitations', 'hash'],
  ['teams', 'org_id name'],
  ['api_keys', 'hash'],
  ['repositories', 'org_id name'],
];

const INDEXES: readonly (readonly [table: string, columns: string])[] = [
  ['members', 'user_id'],
  ['logins', 'user_id'],
  ['api_keys', 'user_id'],
  ['api_keys', 'org_id'],
  ['grants', 'org_id repo_id'],
  ['audit_entries', 'org_id user_id id'],
  ['runtime_sessions', 'cleaned_at expires_at'],
  ['audit_entries', 'org_id session_id id'],
  ['repositories', 'snapshot_id'],
  ['sync_settings', 'org_id'],
  ['sync_settings', 'next_at'],
  ['snapshots', 'source revision'],
  ['snapshot_blobs', 'hash'],
  ['jobs', 'status'],
  ['jobs', 'repo_id kind created_at'],
];

export async function team(db: Kysely<unknown>): Promise<void> {
  for (const table of TABLES) await tableOf(db, ...table).execute();
  for (const index of UNIQUE) await createIndex(db, ...index, true);
  for (const index of INDEXES) await createIndex(db, ...index);
}
