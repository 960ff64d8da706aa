import { accountingOf } from '../../../analysis/ingestion/accounting.js';
import type { Decision, Outcome } from '../../../analysis/ingestion/decisions.js';
import { explainPath } from '../../../analysis/ingestion/explain.js';
import {
  summaryOf,
  unreadExtensionsIn,
  type Run,
  type RunHistory,
  type Summary,
} from '../../../analysis/ingestion/runs.js';
import { tenantOf } from '../../../analysis/tenant.js';
import { groupedBy } from '../../../facts/grouping.js';
import { detail, NO_FACT, type Fact, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../../toolkit/wording.js';
import { listing } from './parts.js';

const PREVIEW = 10;
const ATTEMPTS = 5;
const MAX_TEXT_LENGTH = 300;

function countsFact(summary: Summary): Fact {
  const { total_files_scanned, files_indexed, files_skipped, files_failed, files_unprocessed } = summary;
  return {
    text: `${counted(total_files_scanned, 'file')} scanned = ${files_indexed} indexed + ${files_skipped} skipped + ${files_failed} failed + ${files_unprocessed} unprocessed`,
    data: { total_files_scanned, files_indexed, files_skipped, files_failed, files_unprocessed },
  };
}

function reasonsFact(outcome: Exclude<Outcome, 'unprocessed'>, summary: Summary): Fact {
  const counts = summary[`${outcome}_by_reason`];
  const text = Object.entries(counts)
    .map(([reason, count]) => `${reason} ${count}`)
    .join(', ');
  return detail(text && `${outcome}: ${text}`, { [`${outcome}_by_reason`]: counts });
}

function extensionsFact(files: readonly Decision[], { commonest_unread_extensions }: Summary): Fact {
  const all = unreadExtensionsIn(files).map(([extension, count]) => `${extension} ${count}`);
  const text = someOf(all, commonest_unread_extensions.length);
  return detail(text && `no language for: ${text}`, { commonest_unread_extensions });
}

/** Without a name for the work, there has been none. */
function workFact({ files_written, files_reused }: Summary, work: string | undefined): Fact {
  const counts = `${files_written} written, ${files_reused} reused`;
  return {
    text: work === undefined ? `${counts}: nothing has changed since the index was saved` : `${work}: ${counts}`,
    data: { files_written, files_reused },
  };
}

function savingFact({ estimated_tokens_saved_on_ingest, estimator }: Summary): Fact {
  const text = `estimated tokens saved: ${estimated_tokens_saved_on_ingest ?? 'unknown'}`;
  return {
    text: estimator?.files ? `${text} in ${counted(estimator.files, 'file')} (${estimator.method})` : text,
    data: { estimated_tokens_saved_on_ingest, estimator },
    brief: NO_FACT,
  };
}

function attemptRow({ report, ...run }: Run): Row {
  const error = run.error === null ? null : clipped(run.error, MAX_TEXT_LENGTH);
  const work = report && workFact(report, `${report.files_indexed} of ${report.total_files_scanned} indexed`);
  const words = [run.run_id, run.status, run.finished_at ?? run.created_at, run.revision?.slice(0, 12)];
  return {
    text: `  ${[...words, work?.text ?? error].filter(Boolean).join('  ')}`,
    data: { ...run, error, report: report && { ...countsFact(report).data, ...work?.data } },
  };
}

/** On a team server. What was written is this organisation's own figure, whoever made the index. */
function syncParts({ runs, last_successful: last }: RunHistory): Part[] {
  return [
    last?.report ? workFact(last.report, `last successful sync (${last.finished_at})`) : NO_FACT,
    detail('', { last_successful: last && attemptRow(last).data }),
    listing('attempts', 'latest sync attempts', runs, ATTEMPTS, attemptRow),
  ];
}

function rowOf(key: 'file' | 'folder'): (decision: Decision) => Row {
  return ({ path, reason, detail: whole }) => {
    const said = clipped(whole, MAX_TEXT_LENGTH);
    return {
      group: `${reason}: ${said}`,
      text: key === 'folder' ? `${path}/` : path,
      data: { [key]: path, reason, detail: said },
    };
  };
}

/** Rare causes first, since thousands of files may share one pattern. */
function byCause(decisions: readonly Decision[]): Decision[] {
  return [...groupedBy(decisions, (each) => each.reason + each.detail).values()]
    .sort((a, b) => a.length - b.length)
    .flat();
}

export async function accountingReport({ project, snapshot, wait }: ToolContext): Promise<Part[]> {
  const accounting = await wait((report) => accountingOf(project, snapshot, report));
  const { files, prunedFolders, latestWork, listedBy } = accounting;
  const [summary, syncs] = [summaryOf(accounting), await tenantOf(project)?.syncs.history(ATTEMPTS)];
  const having = (wanted: Outcome): Decision[] => files.filter(({ outcome }) => outcome === wanted);
  const [skipped, failed] = [having('skipped'), having('failed')];
  const partial = files.filter(({ isPartial }) => isPartial);
  const { warnings } = snapshot.status;
  const onDisk =
    listedBy === 'git' ? 'what git tracks or does not ignore' : 'a walk of the folders that obeys .gitignore';
  const notices: Notice[] = warnings.map((note) => ({ note }));
  if (partial.length > 0) {
    const names = someOf(
      partial.map(({ path }) => path),
      3,
    );
    notices.push({ state: 'partial', note: `indexed in part, for syntax errors: ${names}` });
  }
  if (summary.files_unprocessed > 0)
    notices.push({ state: 'indexing', note: 'files changed during this question; ask again' });
  return [
    countsFact(summary),
    ...(syncs ? syncParts(syncs) : [workFact(summary, latestWork && 'latest update')]),
    detail(`scope: ${syncs ? 'the files of the synced revision' : onDisk}`, { discovery_scope: listedBy }),
    reasonsFact('indexed', summary),
    reasonsFact('skipped', summary),
    reasonsFact('failed', summary),
    extensionsFact(files, summary),
    savingFact(summary),
    listing('failed_files', 'failed files', byCause(failed), PREVIEW, rowOf('file')),
    listing(
      'skipped_files',
      'files skipped for another reason than their language',
      byCause(skipped.filter(({ reason }) => reason !== 'no_language')),
      PREVIEW,
      rowOf('file'),
    ),
    listing(
      'pruned_directories',
      'pruned folders, whose files are in no count',
      byCause(prunedFolders),
      PREVIEW,
      rowOf('folder'),
    ),
    ...notices,
  ];
}

export async function explanationReport(input: string, { project, snapshot, wait }: ToolContext): Promise<Part[]> {
  const {
    path,
    outcome,
    reason,
    detail: whole,
    bytes,
    isPartial,
  } = await wait((report) => explainPath(project, snapshot, input, report));
  const [file, said] = [clipped(path, MAX_TEXT_LENGTH), clipped(whole, MAX_TEXT_LENGTH)];
  const verdict = outcome === 'folder' ? 'a folder' : `${outcome.replace('_', ' ')} (${reason})`;
  return [
    { text: `${file}: ${verdict}: ${said}`, data: { file, outcome, reason, detail: said, bytes: bytes ?? null } },
    ...(isPartial ? [{ state: 'partial', note: 'its healthy parts are indexed' } as const] : []),
  ];
}
