import { extname } from 'node:path/posix';
import { accountingOf, type Accounting } from '../../../analysis/ingestion/accounting.js';
import type { Decision, Outcome } from '../../../analysis/ingestion/decisions.js';
import { explainPath } from '../../../analysis/ingestion/explain.js';
import { groupedBy } from '../../../facts/grouping.js';
import { compareText } from '../../../graph/model.js';
import { detail, NO_FACT, type Fact, type Notice, type Part, type Row } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { clipped, counted, someOf } from '../../../toolkit/wording.js';
import { listing } from './parts.js';

const PREVIEW = 10;
const MAX_EXTENSIONS = 8;
const MAX_TEXT_LENGTH = 300;
const BYTES_PER_TOKEN = 4;
const ESTIMATE_METHOD = `bytes on disk / ${BYTES_PER_TOKEN} of excluded, minified and oversized source and documents; pruned folders are not measured; not billed tokens`;

function countsBy(files: readonly Decision[], keyOf: (file: Decision) => string): [string, number][] {
  return [...groupedBy(files, keyOf)]
    .map(([key, { length }]): [string, number] => [key, length])
    .sort((a, b) => b[1] - a[1] || compareText(a[0], b[0]));
}

function reasonsFact(outcome: Outcome, files: readonly Decision[]): Fact {
  const counts = countsBy(files, ({ reason }) => reason);
  const text = counts.map(([reason, count]) => `${reason} ${count}`).join(', ');
  return detail(text && `${outcome}: ${text}`, { [`${outcome}_by_reason`]: Object.fromEntries(counts) });
}

function extensionsFact(files: readonly Decision[]): Fact {
  const counts = countsBy(files, ({ path }) => clipped(extname(path).toLowerCase(), 20) || '(none)');
  const text = someOf(
    counts.map(([extension, count]) => `${extension} ${count}`),
    MAX_EXTENSIONS,
  );
  const commonest = counts.slice(0, MAX_EXTENSIONS).map(([extension, count]) => ({ extension, count }));
  return detail(text && `no language for: ${text}`, { commonest_unread_extensions: commonest });
}

function workFact({ latestWork, writtenCount }: Accounting, indexed: number): Fact {
  const data = { files_written: writtenCount, files_reused: indexed - writtenCount };
  const counts = `${writtenCount} written, ${indexed - writtenCount} reused`;
  if (!latestWork) return { text: `${counts}: nothing has changed since the index was saved`, data };
  return { text: `latest update: ${counts}`, data };
}

function savingFact({ leftOut }: Accounting): Fact {
  const tokens = leftOut ? Math.ceil(leftOut.bytes / BYTES_PER_TOKEN) : null;
  const data = { estimated_tokens_saved_on_ingest: tokens };
  const text = `estimated tokens saved: ${tokens ?? 'unknown'}`;
  return {
    text: leftOut?.files ? `${text} in ${counted(leftOut.files, 'file')} (${ESTIMATE_METHOD})` : text,
    data: { ...data, estimator: leftOut ? { method: ESTIMATE_METHOD, ...leftOut } : null },
    brief: NO_FACT,
  };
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
  const { files, prunedFolders } = accounting;
  const having = (wanted: Outcome): Decision[] => files.filter(({ outcome }) => outcome === wanted);
  const [indexed, skipped, failed, unprocessed] = [
    having('indexed'),
    having('skipped'),
    having('failed'),
    having('unprocessed'),
  ];
  const partial = indexed.filter(({ isPartial }) => isPartial);
  const unread = skipped.filter(({ reason }) => reason === 'no_language');
  const { listedBy, warnings } = snapshot.status;
  const scope =
    listedBy === 'git' ? 'what git tracks or does not ignore' : 'a walk of the folders that obeys .gitignore';
  const notices: Notice[] = warnings.map((note) => ({ note }));
  if (partial.length > 0) {
    const names = someOf(
      partial.map(({ path }) => path),
      3,
    );
    notices.push({ state: 'partial', note: `indexed in part, for syntax errors: ${names}` });
  }
  if (unprocessed.length > 0)
    notices.push({ state: 'indexing', note: 'files changed during this question; ask again' });
  return [
    {
      text: `${counted(files.length, 'file')} scanned = ${indexed.length} indexed + ${skipped.length} skipped + ${failed.length} failed + ${unprocessed.length} unprocessed`,
      data: {
        total_files_scanned: files.length,
        files_indexed: indexed.length,
        files_skipped: skipped.length,
        files_failed: failed.length,
        files_unprocessed: unprocessed.length,
      },
    },
    workFact(accounting, indexed.length),
    detail(`scope: ${scope}`, { discovery_scope: listedBy }),
    reasonsFact('indexed', indexed),
    reasonsFact('skipped', skipped),
    reasonsFact('failed', failed),
    extensionsFact(unread),
    savingFact(accounting),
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
