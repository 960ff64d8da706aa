/**
 * Every table of the records, a line a subject.
 *
 * Invariant: every row has a `scope`, and every query names it. Columns are `text`, `integer`, `double precision` or
 * `bytea`, which SQLite and PostgreSQL read back alike. Times are ISO 8601 text, and ids are made by us.
 */
import type { Kysely } from 'kysely';
import type { ApprovalTables } from './team/approvals.js';
import type { UploadTables } from './team/uploads.js';
import type { ArchitectureTables } from './architecture.js';
import type { CodeRecordTables } from './code-records.js';
import type { IdentityTables } from './identities.js';
import type { IntentTables } from './intents.js';
import type { MarkTables } from './marks.js';
import type { MemoryTables } from './memory/tables.js';
import type { ReviewTables } from './review-model.js';
import type { RunTables } from './runs.js';
import type { TestRunTables } from './test-runs.js';
import type { TrendTables } from './trend.js';

type Subjects = [
  /** Pinned snapshots. */
  RunTables,
  /** Declared changes. */
  IntentTables,
  /** Outcomes of tests. */
  TestRunTables,
  /** Judgements of findings. */
  MarkTables,
  /** Measures of commits. */
  TrendTables,
  /** Permanent ids. */
  IdentityTables,
  /** Annotations, reuse and reviews of matches. */
  CodeRecordTables,
  /** Proposed decisions, and links to the code of decisions. */
  ArchitectureTables,
  /** What agents remember. */
  MemoryTables,
  /** Reviews and reports. */
  ReviewTables,
  /** The last test run that was sent to a team server. */
  UploadTables,
  /** An organisation's consent to a repository's suppressions. */
  ApprovalTables,
];

type Joined<Parts> = Parts extends [infer First, ...infer Rest] ? First & Joined<Rest> : unknown;

export type Tables = Joined<Subjects>;

/** Builds and runs queries inside one transaction, and is of no use after it. */
export type Queries = Kysely<Tables>;
