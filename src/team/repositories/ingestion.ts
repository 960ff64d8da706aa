/**
 * An organisation's reports of its syncs. A run is a sync's job, and one that succeeded has a report and a ledger.
 *
 * Invariant: a report is saved in the transaction that publishes its snapshot, and nothing in it depends on whether
 * another organisation had that snapshot first.
 */
import { deflateSync, inflateSync } from 'node:zlib';
import {
  ledgerPageOf,
  type IngestionLog,
  type LedgerEntry,
  type Run,
  type Summary,
} from '../../analysis/ingestion/runs.js';
import { standingOf } from '../../analysis/ingestion/standing.js';
import { slicesOf } from '../../facts/grouping.js';
import { InputError } from '../../workspace/input-error.js';
import type { Repository } from '../access/principal.js';
import type { Job } from '../jobs/jobs.js';
import type { TeamQueries, TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { SYNC } from './schedule.js';

export type ReportRow = TeamTables['ingestion_reports'];
type Owner = Pick<Repository, 'org_id' | 'id'>;

export interface StoredEntry extends LedgerEntry {
  /** The start of git's id for the content, by which the next run tells what has changed. */
  readonly blob: string;
}

export interface NewReport {
  readonly summary: Summary;
  /** The pages of a new ledger, or the id of the one that still holds. */
  readonly ledger: readonly Uint8Array[] | string;
}

/** Stored ledgers are cut by it, so it never changes. */
const ENTRIES_A_PAGE = 1000;
export const KEPT_RUNS = 50;

const ownedBy = ({ org_id, id }: Owner): { org_id: string; repo_id: string } => ({ org_id, repo_id: id });

export function pagesOf(entries: readonly StoredEntry[]): Uint8Array[] {
  return slicesOf(entries, ENTRIES_A_PAGE).map((page) => deflateSync(JSON.stringify(page)));
}

/** All of them, or those from one position up to another. */
export async function entriesOf(
  db: TeamQueries,
  { org_id, repo_id, ledger_id }: ReportRow,
  start = 0,
  end = 2 ** 31,
): Promise<StoredEntry[]> {
  const first = Math.floor(start / ENTRIES_A_PAGE);
  const pages = await db
    .selectFrom('ingestion_pages')
    .select('content')
    .where((eb) => eb.and({ org_id, repo_id, ledger_id }))
    .where('page', '>=', first)
    .where('page', '<', Math.ceil(end / ENTRIES_A_PAGE))
    .orderBy('page')
    .execute();
  return pages
    .flatMap(({ content }) => JSON.parse(inflateSync(content).toString()) as StoredEntry[])
    .slice(start - first * ENTRIES_A_PAGE, end - first * ENTRIES_A_PAGE);
}

/** The newest first. */
export function reportsOf(db: TeamQueries, owner: Owner, limit: number): Promise<ReportRow[]> {
  return db
    .selectFrom('ingestion_reports')
    .selectAll()
    .where((eb) => eb.and(ownedBy(owner)))
    .orderBy('created_at', 'desc')
    .limit(limit)
    .execute();
}

/** The oldest reports go, with the ledgers that no other names. */
export async function saveReport(
  db: TeamQueries,
  { org_id, repo_id, id: run_id }: Job,
  { id: snapshot_id, revision }: Pick<TeamTables['snapshots'], 'id' | 'revision'>,
  { summary, ledger }: NewReport,
): Promise<void> {
  const owner = { org_id, repo_id };
  const ledger_id = typeof ledger === 'string' ? ledger : run_id;
  for (const [page, content] of typeof ledger === 'string' ? [] : ledger.entries())
    await db
      .insertInto('ingestion_pages')
      .values({ ...owner, ledger_id, page, content })
      .execute();
  await db
    .insertInto('ingestion_reports')
    .values({ ...owner, run_id, ledger_id, snapshot_id, revision, summary: JSON.stringify(summary), created_at: now() })
    .execute();
  const reports = db.selectFrom('ingestion_reports').where((eb) => eb.and(owner));
  await db
    .deleteFrom('ingestion_reports')
    .where((eb) => eb.and(owner))
    .where('run_id', 'not in', reports.select('run_id').orderBy('created_at', 'desc').limit(KEPT_RUNS))
    .execute();
  await db
    .deleteFrom('ingestion_pages')
    .where((eb) => eb.and(owner))
    .where('ledger_id', 'not in', reports.select('ledger_id'))
    .execute();
}

function runOf({ id, status, created_at, started_at, finished_at, error }: Job, report: ReportRow | undefined): Run {
  const summary = report ? (JSON.parse(report.summary) as Summary) : null;
  const revision = report?.revision ?? null;
  return { run_id: id, status, revision, created_at, started_at, finished_at, error, report: summary };
}

/** For a report that has outlived its job. */
function runOfReport({ run_id, revision, created_at, summary }: ReportRow): Run {
  const times = { created_at, started_at: null, finished_at: created_at };
  return { run_id, status: 'done', revision, ...times, error: null, report: JSON.parse(summary) as Summary };
}

async function runWithId(db: TeamQueries, owner: Owner, id: string): Promise<[Run | undefined, ReportRow | undefined]> {
  const job = await db
    .selectFrom('jobs')
    .selectAll()
    .where((eb) => eb.and({ ...ownedBy(owner), kind: SYNC, id }))
    .executeTakeFirst();
  const report = await db
    .selectFrom('ingestion_reports')
    .selectAll()
    .where((eb) => eb.and({ ...ownedBy(owner), run_id: id }))
    .executeTakeFirst();
  return [job ? runOf(job, report) : report && runOfReport(report), report];
}

export function ingestionLogOf(store: TeamStore, owner: Owner): IngestionLog {
  return {
    history: (limit) =>
      store.read(async (db) => {
        const jobs = await db
          .selectFrom('jobs')
          .selectAll()
          .where((eb) => eb.and({ ...ownedBy(owner), kind: SYNC }))
          .orderBy('created_at', 'desc')
          .limit(limit)
          .execute();
        const reports = await reportsOf(db, owner, limit);
        const reportOf = new Map(reports.map((report) => [report.run_id, report]));
        const [last] = reports[0] ? await runWithId(db, owner, reports[0].run_id) : [];
        return { runs: jobs.map((job) => runOf(job, reportOf.get(job.id))), last_successful: last ?? null };
      }),
    page: (runId, query) =>
      store.read(async (db) => {
        const [run, report] = await runWithId(db, owner, runId);
        const read = async (start: number, end: number): Promise<LedgerEntry[]> =>
          (report ? await entriesOf(db, report, start, end) : []).map(({ blob: _blob, ...entry }) => entry);
        return run && ledgerPageOf(run, query, read);
      }),
  };
}

/** For a question about a repository that has no snapshot. Waiting helps only if a sync is under way. */
export async function notSynced(store: TeamStore, repository: Repository): Promise<InputError> {
  const { state, last_failure } = standingOf((await ingestionLogOf(store, repository).history(KEPT_RUNS)).runs, false);
  const remedy = state === 'not_synced' ? 'one of its administrators can start a sync.' : 'ask again once it has.';
  const cause = state === 'failed' ? `its last sync failed: ${last_failure?.error}` : remedy;
  return new InputError('not_synced', `${repository.name} has not been synced yet; ${cause}`);
}
