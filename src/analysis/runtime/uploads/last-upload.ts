/** What an organisation's last upload says. Invariant: while it stays the last, asking costs one query for its id. */
import type { Project } from '../../../indexer/derived/project.js';
import { lastUpload, lastUploadId, type StoredUpload } from '../../../records/team/uploads.js';
import { testRunsOf, troubledOutcomes, type TestRun } from '../../../records/test-runs.js';
import type { Tenant } from '../../tenant.js';
import { flakyAmong } from '../flakiness.js';
import { Measurements, type ReadReport } from '../measurements.js';
import { UPLOADS, type KeptReport } from './model.js';

export interface LastUpload extends Pick<StoredUpload, 'id' | 'commit_id' | 'uploaded_at'> {
  readonly measurements: Measurements;
  /** Those that the history holds, the oldest first. */
  readonly runs: readonly TestRun[];
}

/** Once the measured commit has been synced, it shows which files were mapped by another text than their own. */
function withoutMisread(project: Project, reading: KeptReport['reading']): KeptReport['reading'] {
  if (reading.kind !== 'coverage') return reading;
  const { entries } = project.view();
  const files = Object.entries(reading.files).map(([path, file]) => {
    const isSound = 'hash' in file && file.hash === entries.get(path)?.info?.hash;
    return [path, isSound ? file : ({ lost: 'mismatched' } as const)] as const;
  });
  return { ...reading, files: Object.fromEntries(files) };
}

function reportsOf(project: Project, { revision }: Tenant, upload: StoredUpload): ReadReport[] {
  const [mtime, commit] = [new Date(upload.uploaded_at), upload.commit_id];
  const hasCaughtUp = commit === revision && upload.mapped_at !== revision;
  return (JSON.parse(upload.readings) as KeptReport[]).map(({ path, folder, reading }) => ({
    report: {
      kind: reading.kind,
      path,
      folder,
      isGiven: true,
      stats: { mtime, mtimeMs: mtime.getTime() },
      upload: { commit, isOfAnother: commit !== revision },
    },
    reading: hasCaughtUp ? withoutMisread(project, reading) : reading,
  }));
}

async function load(project: Project, tenant: Tenant): Promise<LastUpload | undefined> {
  const { scope } = tenant.records;
  const [upload, runs, outcomes] = await tenant.records.read(async (db) => {
    const [last, all] = [await lastUpload(db, scope), await testRunsOf(db, { scope, worktree: UPLOADS })];
    const ids = all.map(({ id }) => id);
    return [last, all, ids.length > 0 ? await troubledOutcomes(db, scope, ids) : []] as const;
  });
  if (!upload) return undefined;
  const { id, commit_id, uploaded_at } = upload;
  const history = { runCount: runs.length, flaky: flakyAmong(runs, outcomes) };
  const measurements = new Measurements(project, reportsOf(project, tenant, upload), 0, history);
  return { id, commit_id, uploaded_at, measurements, runs };
}

const createMemo = (): { last?: LastUpload | undefined } => ({});

/** `project` is the tenant's own view, so no other organisation reaches what is kept in it. */
export async function lastUploadOf(project: Project, tenant: Tenant): Promise<LastUpload | undefined> {
  const id = await tenant.records.read((db) => lastUploadId(db, tenant.records.scope));
  if (id === undefined) return undefined;
  const memo = project.held(createMemo);
  return memo.last?.id === id ? memo.last : (memo.last = await load(project, tenant));
}
