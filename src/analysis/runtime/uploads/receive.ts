/** Turns an upload into counts, and saves them. Invariant: an upload with one bad report changes nothing. */
import { setImmediate as yielded } from 'node:timers/promises';
import { groupedBy } from '../../../facts/grouping.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Project } from '../../../indexer/derived/project.js';
import { newId } from '../../../records/ids.js';
import { redacted } from '../../../records/redaction.js';
import { replaceUpload } from '../../../records/team/uploads.js';
import { saveTestRun, type StoredOutcome } from '../../../records/test-runs.js';
import { decodeText } from '../../../workspace/decoding.js';
import { GitError, recordsOf, runGit } from '../../../workspace/git.js';
import type { Tenant } from '../../tenant.js';
import { readJunit } from '../formats/junit.js';
import { MalformedReport } from '../formats/malformed.js';
import { badReport } from '../load.js';
import { packagesAround } from '../places.js';
import { coverageReading, testsReading } from '../readings.js';
import { UPLOADS, type KeptReport, type SentReport, type Upload } from './model.js';

interface Graph {
  readonly project: Project;
  readonly snapshot: Snapshot;
}

const WORST_FIRST = ['failed', 'flaky', 'passed'] as const;

/** Empty also for a commit that the server does not have. Whether a report fits a file is then all there is to go by. */
async function changedBetween(root: string, commit: string, revision: string): Promise<ReadonlySet<string>> {
  if (commit === revision) return new Set();
  try {
    const compare = ['diff-tree', '-r', '-z', '--name-only', '--no-renames', commit, revision, '--'];
    return new Set(recordsOf(await runGit(root, compare)));
  } catch (error) {
    if (error instanceof GitError) return new Set();
    throw error;
  }
}

/** Other people's agents read it in their answers. */
function shownPath(path: string): string {
  return path.replace(/[^\p{L}\p{N}./@+-]/gu, '_');
}

function readingOf(
  { project, snapshot }: Graph,
  { kind, path, text: sent }: SentReport,
  { commit, root }: Upload,
  changed: ReadonlySet<string>,
): KeptReport {
  const place = { path, folder: packagesAround(project, [path]).at(-1) ?? '', root };
  const kept = { path: shownPath(path), folder: place.folder };
  const text = decodeText(Buffer.from(sent));
  if (!text?.trim()) throw new MalformedReport(text === undefined ? 'cannot be read as text' : 'is empty');
  if (kind === 'coverage')
    return { ...kept, reading: coverageReading(project, snapshot, place, text, (each) => changed.has(each)) };
  const { tests, unmapped } = testsReading(project, snapshot, place, readJunit(text).cases);
  // A test that is not in the graph goes by the report's words, parameters and all.
  const named = tests.map((each) =>
    snapshot.symbolWithId(each.test)
      ? each
      : { ...each, test: redacted(each.test.replace(/\p{Cc}/gu, ' ')).toWellFormed() },
  );
  return { ...kept, reading: { kind, id: kept.path, code: commit, tests: named, unmapped } };
}

/** One for each test, though shards or platforms may each have run it. */
function outcomesIn(reports: readonly KeptReport[]): StoredOutcome[] {
  const ran = reports
    .flatMap(({ reading }) => (reading.kind === 'junit' ? reading.tests : []))
    .filter(({ outcome }) => outcome !== 'skipped');
  return Array.from(
    groupedBy(ran, ({ test }) => test),
    ([test, all]) => ({
      test,
      outcome: WORST_FIRST.find((worst) => all.some(({ outcome }) => outcome === worst)) ?? 'passed',
      selection: [...new Set(all.map(({ selection }) => selection))].reduce((a, b) => a ^ b),
    }),
  );
}

export async function receiveUpload(graph: Graph, { records, revision }: Tenant, upload: Upload): Promise<void> {
  const changed = await changedBetween(graph.project.root, upload.commit, revision);
  const reports: KeptReport[] = [];
  for (const sent of upload.reports) {
    try {
      reports.push(readingOf(graph, sent, upload, changed));
    } catch (error) {
      throw error instanceof MalformedReport ? badReport(sent.kind, shownPath(sent.path), error.message) : error;
    }
    // Other people's requests get their turn between reports.
    await yielded();
  }
  const [id, outcomes, readings] = [newId('upload'), outcomesIn(reports), JSON.stringify(reports)];
  await records.write(async (db) => {
    const [{ scope }, at] = [records, new Date().toISOString()];
    await replaceUpload(db, scope, { id, commit_id: upload.commit, mapped_at: revision, uploaded_at: at, readings });
    await saveTestRun(db, { scope, worktree: UPLOADS }, { id, folder: '', ran_at: at, code: upload.commit }, outcomes);
  });
}
