/** Ingestion reports as they are stored and served. One machine and a team server give the same shapes. */
import { extname } from 'node:path/posix';
import { groupedBy } from '../../facts/grouping.js';
import { compareText } from '../../graph/model.js';
import type { SnapshotStatus } from '../../graph/snapshot.js';
import type { Accounting } from './accounting.js';
import type { Decision, Outcome } from './decisions.js';

/** The order of a ledger, so that what needs attention comes first and each outcome is one stretch. */
export const OUTCOMES = ['failed', 'unprocessed', 'skipped', 'indexed'] as const satisfies readonly Outcome[];

const BYTES_PER_TOKEN = 4;
const ESTIMATE_METHOD = `bytes on disk / ${BYTES_PER_TOKEN} of excluded, minified and oversized source and documents; pruned folders are not measured; not billed tokens`;
const MAX_EXTENSIONS = 8;
const MAX_EXTENSION_LENGTH = 20;
const MAX_PRUNED_LISTED = 50;
const MAX_DETAIL_LENGTH = 300;

type ByReason = Readonly<Record<string, number>>;

export interface Summary extends Readonly<Record<`files_${Outcome | 'written' | 'reused'}`, number>> {
  readonly total_files_scanned: number;
  /** Indexed in part, for syntax errors. */
  readonly files_partial: number;
  readonly discovery_scope: SnapshotStatus['listedBy'];
  readonly indexed_by_reason: ByReason;
  readonly skipped_by_reason: ByReason;
  readonly failed_by_reason: ByReason;
  readonly commonest_unread_extensions: readonly { readonly extension: string; readonly count: number }[];
  readonly pruned_directory_count: number;
  /** The first few. */
  readonly pruned_directories: readonly { readonly folder: string; readonly reason: string; readonly detail: string }[];
  readonly estimated_tokens_saved_on_ingest: number | null;
  readonly estimator: { readonly method: string; readonly files: number; readonly bytes: number } | null;
}

export interface Run {
  readonly run_id: string;
  readonly status: 'queued' | 'running' | 'done' | 'failed' | 'cancelled';
  readonly revision: string | null;
  readonly created_at: string;
  readonly started_at: string | null;
  readonly finished_at: string | null;
  readonly error: string | null;
  /** Only a run that is done has confirmed counts. */
  readonly report: Summary | null;
}

export interface RunHistory {
  /** The newest first. */
  readonly runs: readonly Run[];
  readonly last_successful: Run | null;
}

export interface LedgerEntry {
  readonly file: string;
  readonly outcome: Outcome;
  readonly reason: string;
  readonly detail: string;
  readonly bytes: number | null;
  readonly is_partial: boolean;
}

export interface LedgerQuery {
  readonly outcome?: Outcome | undefined;
  readonly offset: number;
  readonly limit: number;
}

export interface LedgerPage {
  readonly run: Run;
  readonly files: readonly LedgerEntry[];
  readonly total: number;
  readonly offset: number;
  readonly next_offset: number | null;
}

/** The reports of one repository, as one caller may see them. */
export interface IngestionLog {
  history(limit: number): Promise<RunHistory>;
  /** Undefined for a run that it does not have. */
  page(runId: string, query: LedgerQuery): Promise<LedgerPage | undefined>;
}

/** The commonest first. */
function countsBy(files: readonly Decision[], keyOf: (file: Decision) => string): [string, number][] {
  return [...groupedBy(files, keyOf)]
    .map(([key, { length }]): [string, number] => [key, length])
    .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
}

export function unreadExtensionsIn(files: readonly Decision[]): [extension: string, count: number][] {
  const unread = files.filter(({ reason }) => reason === 'no_language');
  return countsBy(unread, ({ path }) => extname(path).toLowerCase().slice(0, MAX_EXTENSION_LENGTH) || '(none)');
}

export function summaryOf({ files, prunedFolders, writtenCount, leftOut, listedBy }: Accounting): Summary {
  const byOutcome = groupedBy(files, ({ outcome }) => outcome);
  const countOf = (outcome: Outcome): number => byOutcome.get(outcome)?.length ?? 0;
  const reasonsOf = (outcome: Outcome): ByReason =>
    Object.fromEntries(countsBy(byOutcome.get(outcome) ?? [], ({ reason }) => reason));
  return {
    total_files_scanned: files.length,
    files_indexed: countOf('indexed'),
    files_written: writtenCount,
    files_reused: countOf('indexed') - writtenCount,
    files_skipped: countOf('skipped'),
    files_failed: countOf('failed'),
    files_unprocessed: countOf('unprocessed'),
    files_partial: files.filter(({ isPartial }) => isPartial).length,
    discovery_scope: listedBy,
    indexed_by_reason: reasonsOf('indexed'),
    skipped_by_reason: reasonsOf('skipped'),
    failed_by_reason: reasonsOf('failed'),
    commonest_unread_extensions: unreadExtensionsIn(files)
      .slice(0, MAX_EXTENSIONS)
      .map(([extension, count]) => ({ extension, count })),
    pruned_directory_count: prunedFolders.length,
    pruned_directories: prunedFolders
      .slice(0, MAX_PRUNED_LISTED)
      .map(({ path, reason, detail }) => ({ folder: path, reason, detail: detail.slice(0, MAX_DETAIL_LENGTH) })),
    estimated_tokens_saved_on_ingest: leftOut ? Math.ceil(leftOut.bytes / BYTES_PER_TOKEN) : null,
    estimator: leftOut ? { method: ESTIMATE_METHOD, ...leftOut } : null,
  };
}

/** By outcome, and then by path. */
export function ledgerOf({ files }: Accounting): LedgerEntry[] {
  return OUTCOMES.flatMap((wanted) => files.filter(({ outcome }) => outcome === wanted)).map(
    ({ path, outcome, reason, detail, bytes = null, isPartial = false }) => ({
      file: path,
      outcome,
      reason,
      detail: detail.slice(0, MAX_DETAIL_LENGTH),
      bytes,
      is_partial: isPartial,
    }),
  );
}

/** `read` gives the entries of the run's ledger from one position up to another. */
export async function ledgerPageOf(
  run: Run,
  { outcome, offset, limit }: LedgerQuery,
  read: (start: number, end: number) => LedgerEntry[] | Promise<LedgerEntry[]>,
): Promise<LedgerPage> {
  const countOf = (outcomes: readonly Outcome[]): number =>
    outcomes.reduce((sum, each) => sum + (run.report?.[`files_${each}`] ?? 0), 0);
  const first = outcome === undefined ? 0 : countOf(OUTCOMES.slice(0, OUTCOMES.indexOf(outcome)));
  const total = countOf(outcome === undefined ? OUTCOMES : [outcome]);
  const end = Math.min(offset + limit, total);
  const files = offset < end ? await read(first + offset, first + end) : [];
  return { run, files, total, offset, next_offset: end < total ? end : null };
}
