/** Accounts for the files of a sync. A file counts as written if this organisation's sync before it had not indexed that content. */
import { accountingOf } from '../../analysis/ingestion/accounting.js';
import { ledgerOf, summaryOf, type Summary } from '../../analysis/ingestion/runs.js';
import type { Repository } from '../../team/access/principal.js';
import { entriesOf, pagesOf, reportsOf, type NewReport, type StoredEntry } from '../../team/repositories/ingestion.js';
import { recordsOf, runOwnGit } from '../../workspace/git.js';
import type { IndexedRepository } from '../indexed-repository.js';
import type { Team } from './team.js';

/** What is the same for all who share a snapshot. */
export interface Account {
  readonly summary: Summary;
  readonly entries: readonly StoredEntry[];
}

const BLOB_ID_LENGTH = 12;

export async function accountOf(indexed: IndexedRepository, signal: AbortSignal): Promise<Account> {
  const accounting = await indexed.inspect(
    ({ project, snapshot, wait }) => wait((report) => accountingOf(project, snapshot, report)),
    { signal },
  );
  const listed = recordsOf(await runOwnGit(indexed.root, ['ls-files', '-z', '--stage'], { signal }));
  const blobs = new Map(listed.map((record) => [record.slice(record.indexOf('\t') + 1), record.split(' ', 2)[1]]));
  return {
    summary: summaryOf(accounting),
    entries: ledgerOf(accounting).map((entry) => ({
      ...entry,
      blob: blobs.get(entry.file)?.slice(0, BLOB_ID_LENGTH) ?? '',
    })),
  };
}

function withWritten(summary: Summary, written: number): Summary {
  return { ...summary, files_written: written, files_reused: summary.files_indexed - written };
}

/** `made` is the account of a snapshot that this sync has just made. */
export async function reportFor(
  { store, graphs }: Team,
  repository: Repository,
  made: Account | undefined,
  signal: AbortSignal,
): Promise<NewReport> {
  const [last] = await store.read((db) => reportsOf(db, repository, 1));
  if (last?.snapshot_id === repository.snapshot_id)
    return { summary: withWritten(JSON.parse(last.summary) as Summary, 0), ledger: last.ledger_id };
  const { summary, entries } = made ?? (await graphs.use(repository, (indexed) => accountOf(indexed, signal)));
  const indexedIn = (all: readonly StoredEntry[]): string[] =>
    all.flatMap(({ outcome, blob, file }) => (outcome === 'indexed' ? `${blob} ${file}` : []));
  const before = new Set(indexedIn(last ? await store.read((db) => entriesOf(db, last)) : []));
  const written = indexedIn(entries).filter((each) => !before.has(each));
  return { summary: withWritten(summary, written.length), ledger: pagesOf(entries) };
}
