/**
 * The job that brings a repository up to its source.
 *
 * Invariant: an organisation reaches a snapshot only through a sync with its own credentials, and moves to it in the one
 * transaction that also ends the job.
 */
import { documentsOf } from '../../analysis/documents/documents.js';
import { baselineFor } from '../../analysis/identity/sync.js';
import { corpusOf } from '../../analysis/ranking/corpus.js';
import { BUILD_ID } from '../../indexer/build-id.js';
import type { Repository } from '../../team/access/principal.js';
import { addJob } from '../../team/jobs/jobs.js';
import type { Running } from '../../team/jobs/worker.js';
import { selectionOf } from '../../team/repositories/file-selection.js';
import { saveReport } from '../../team/repositories/ingestion.js';
import { treeWithinLimits, withinSize, withinTime } from '../../team/repositories/limits.js';
import { repositoryWithId } from '../../team/repositories/repositories.js';
import { sourceOf } from '../../team/repositories/sources.js';
import type { Checkout } from '../../team/snapshots/checkout.js';
import { insertSnapshot, snapshotWithId, storeCheckout, type SnapshotRow } from '../../team/snapshots/snapshots.js';
import { now, scopeOf } from '../../team/store/team-store.js';
import { GitError } from '../../workspace/git.js';
import { InputError } from '../../workspace/input-error.js';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { TREND } from './jobs/trend.js';
import { accountOf, reportFor, type Account } from './sync-report.js';
import type { Team } from './team.js';
import { requestEmbedding } from './tenants/embedding-state.js';

interface Made {
  readonly snapshot: SnapshotRow;
  /** Only for a new one, whose row is still to be written. */
  readonly account?: Account;
}

/** Repositories with one key have the same history, the same files in their index, and the same name in answers. */
function sourceKeyOf({ kind, location, branch, name, file_selection }: Repository): string {
  return sha256Of(JSON.stringify([kind, location, branch, name, ...(file_selection === null ? [] : [file_selection])]));
}

async function known({ store }: Team, source: string, revision: string | undefined): Promise<Made | undefined> {
  if (revision === undefined) return undefined;
  const snapshot = await store.read((db) =>
    db
      .selectFrom('snapshots')
      .selectAll()
      .where((eb) => eb.and({ source, revision, build: BUILD_ID }))
      .executeTakeFirst(),
  );
  return snapshot && { snapshot };
}

/** Also derives what first questions would otherwise wait for on every server. */
async function index({ graphs }: Team, checkout: Checkout, signal: AbortSignal): Promise<Account> {
  const indexed = graphs.openAt(checkout);
  try {
    await indexed.index({ signal });
    await indexed.inspect(
      ({ project, snapshot, wait }) =>
        wait((report) => Promise.all([corpusOf(project, snapshot, report), documentsOf(project, snapshot, report)])),
      { signal },
    );
    return await accountOf(indexed, signal);
  } finally {
    await indexed.close();
  }
}

async function snapshotFor(team: Team, repository: Repository, signal: AbortSignal): Promise<Made> {
  const [source, from] = [sourceKeyOf(repository), await sourceOf(team, repository)];
  const limits = team.settings.sources;
  const ready = await known(team, source, await from.peek(signal));
  if (ready) return ready;
  const own = repository.snapshot_id === null ? undefined : await snapshotWithId(team.store, repository.snapshot_id);
  const earlier = own?.source === source ? own : undefined;
  return team.graphs.cache.withScratch(repository.name, earlier?.id, signal, async (checkout) => {
    const revision = await withinSize(checkout, limits, signal, (own) => from.fetch(checkout, own));
    const shared = await known(team, source, revision);
    if (shared) return shared;
    await treeWithinLimits(checkout, revision, limits, signal);
    await checkout.checkOut(revision, signal);
    if (repository.file_selection !== null) await checkout.select(selectionOf(repository));
    const account = await index(team, checkout, signal);
    return { snapshot: await storeCheckout(team.store, checkout, { source, revision }, earlier, signal), account };
  });
}

export async function sync(team: Team, { job, signal, finish }: Running): Promise<void> {
  const repository = await team.store.read((db) => repositoryWithId(db, job.org_id, job.repo_id));
  const { snapshot, account } = await withinTime(team.settings.sources.maxSyncMs, signal, (own) =>
    snapshotFor(team, repository, own),
  ).catch((error: unknown) => {
    throw error instanceof GitError ? new InputError('sync_failed', `git could not sync it: ${error.message}`) : error;
  });
  const synced = { snapshot_id: snapshot.id, revision: snapshot.revision, synced_at: now() };
  const report = await reportFor(team, { ...repository, ...synced }, account, signal);
  const hasMoved = snapshot.id !== repository.snapshot_id;
  const trend = await team.store.change(async (db) => {
    await finish(db, { revision: snapshot.revision });
    if (account) await insertSnapshot(db, snapshot);
    const marked = await db
      .updateTable('snapshots')
      .set({ used_at: now() })
      .where('id', 'in', [snapshot.id, repository.snapshot_id ?? ''])
      .returning('id')
      .execute();
    if (!marked.some(({ id }) => id === snapshot.id))
      throw new InputError('sync_failed', 'The snapshot was swept away meanwhile; sync again.');
    await db
      .updateTable('repositories')
      .set(synced)
      .where('org_id', '=', job.org_id)
      .where('id', '=', job.repo_id)
      .execute();
    await saveReport(db, job, snapshot, report);
    // The same commit under other patterns has other measures.
    if (hasMoved && snapshot.revision === repository.revision)
      await db
        .deleteFrom('trend_points')
        .where((eb) => eb.and({ scope: scopeOf(repository), commit_id: snapshot.revision }))
        .execute();
    return hasMoved && team.settings.measuresTrend ? addJob(db, { kind: TREND, repository }) : undefined;
  });
  await requestEmbedding(team, { ...repository, ...synced }).catch(team.onError);
  if (hasMoved) await followIdentities(team, { ...repository, ...synced }).catch(team.onError);
  if (trend) await team.announce(trend);
}

/** Each sync is matched apart from the next, so that a rename is not lost among later edits. */
async function followIdentities({ graphs }: Team, repository: Repository): Promise<void> {
  const tenant = graphs.tenantOf(repository);
  await graphs.use(repository, (indexed) =>
    indexed.inspect(({ project, snapshot }) => baselineFor(project, snapshot), { tenantAt: () => tenant }),
  );
}
