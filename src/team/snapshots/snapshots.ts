/**
 * Moves a checkout into the store and out of it. The source text travels as git's packs.
 *
 * Invariant: a snapshot's row is written after all of its blobs and never changes, so nobody sees half of one.
 */
import { existsSync } from 'node:fs';
import { link, mkdir, readdir } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { BUILD_ID } from '../../indexer/build-id.js';
import { batchesOf } from '../../records/batches.js';
import { newId } from '../../records/ids.js';
import { InputError } from '../../workspace/input-error.js';
import type { TeamQueries, TeamTables } from '../store/tables.js';
import { now, type TeamStore } from '../store/team-store.js';
import { restoreFile, storeFile } from './blobs.js';
import { SELECTION_FILE, type Checkout } from './checkout.js';

export type SnapshotRow = TeamTables['snapshots'];

interface StoredFile {
  readonly area: 'git' | 'index';
  /** From the folder of its area. */
  readonly path: string;
  readonly pieces: readonly string[];
}

// Each sync adds a pack, and git looks through them all.
const MAX_PACKS = 24;
const PACKS = 'objects/pack';
// Longer than any call that began on a snapshot which has just been replaced, and than any sync takes to store its blobs.
const KEPT_UNUSED_MS = 2 * 60 * 60_000;

function placeOf({ area, path }: Pick<StoredFile, 'area' | 'path'>, checkout: Checkout): string {
  return join(area === 'git' ? checkout.gitFolder : checkout.indexFolder, path);
}

function filesOf({ files }: SnapshotRow): StoredFile[] {
  return JSON.parse(files) as StoredFile[];
}

/** A pack is named after its content, and is never written again. */
function isPack({ area, path }: Pick<StoredFile, 'area' | 'path'>): boolean {
  return area === 'git' && path.startsWith(PACKS);
}

async function filesIn(checkout: Checkout, signal: AbortSignal): Promise<Pick<StoredFile, 'area' | 'path'>[]> {
  const packs = async (): Promise<string[]> =>
    (await readdir(join(checkout.gitFolder, PACKS))).filter((name) => /^pack-\w+\.(?:pack|idx)$/.test(name));
  await checkout.git(['repack', '-d', '-q', '-n', ...((await packs()).length > 2 * MAX_PACKS ? ['-a'] : [])], {
    signal,
  });
  const git = [
    ...(await packs()).map((name) => `${PACKS}/${name}`),
    ...(existsSync(join(checkout.gitFolder, 'shallow')) ? ['shallow'] : []),
  ];
  const index = (await readdir(checkout.indexFolder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(checkout.indexFolder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => path.startsWith(BUILD_ID) || path === SELECTION_FILE);
  return [
    ...git.map((path) => ({ area: 'git' as const, path })),
    ...index.map((path) => ({ area: 'index' as const, path })),
  ];
}

/** Stores the blobs, and gives the row for `insertSnapshot`. `earlier` is the snapshot that the checkout began as. */
export async function storeCheckout(
  store: TeamStore,
  checkout: Checkout,
  { source, revision }: Pick<SnapshotRow, 'source' | 'revision'>,
  earlier: SnapshotRow | undefined,
  signal: AbortSignal,
): Promise<SnapshotRow> {
  const known = new Map((earlier ? filesOf(earlier) : []).filter(isPack).map(({ path, pieces }) => [path, pieces]));
  const files: StoredFile[] = [];
  for (const file of await filesIn(checkout, signal))
    files.push({
      ...file,
      pieces: (isPack(file) && known.get(file.path)) || (await storeFile(store, placeOf(file, checkout), signal)),
    });
  return { id: newId('snap'), source, revision, build: BUILD_ID, files: JSON.stringify(files), used_at: now() };
}

/** Inside `TeamStore.change`, as the sweep is. */
export async function insertSnapshot(db: TeamQueries, snapshot: SnapshotRow): Promise<void> {
  await db.insertInto('snapshots').values(snapshot).execute();
  for (const batch of batchesOf([...new Set(filesOf(snapshot).flatMap(({ pieces }) => pieces))])) {
    const present = await db.selectFrom('blobs').select('hash').where('hash', 'in', batch).execute();
    if (present.length < batch.length)
      throw new InputError('sync_failed', 'The sync took so long that its first parts were swept away; sync again.');
    await db
      .insertInto('snapshot_blobs')
      .values(batch.map((hash) => ({ snapshot_id: snapshot.id, hash })))
      .execute();
  }
}

export function snapshotWithId(store: TeamStore, id: string): Promise<SnapshotRow | undefined> {
  return store.read((db) => db.selectFrom('snapshots').selectAll().where('id', '=', id).executeTakeFirst());
}

/** Into a checkout that has just been created. A pack that one of `neighbours` has is linked instead of fetched. */
export async function restoreCheckout(
  store: TeamStore,
  snapshot: SnapshotRow,
  checkout: Checkout,
  neighbours: readonly Checkout[],
  signal: AbortSignal,
): Promise<void> {
  for (const file of filesOf(snapshot)) {
    const place = placeOf(file, checkout);
    await mkdir(dirname(place), { recursive: true });
    const had = isPack(file)
      ? neighbours.map((each) => placeOf(file, each)).find((each) => existsSync(each))
      : undefined;
    const isLinked =
      had !== undefined &&
      (await link(had, place).then(
        () => true,
        () => false,
      ));
    if (!isLinked) await restoreFile(store, file.pieces, place, signal);
  }
  await checkout.checkOut(snapshot.revision, signal);
}

/** Deletes the snapshots that no repository has been at for a while, and then the blobs that none names. */
export async function sweepSnapshots(store: TeamStore, keptMs = KEPT_UNUSED_MS): Promise<void> {
  await store.change(async (db) => {
    const inUse = db.selectFrom('repositories').select('snapshot_id').where('snapshot_id', 'is not', null);
    await db
      .updateTable('snapshots')
      .set({ used_at: now() })
      .where('id', 'in', inUse.$castTo<{ snapshot_id: string }>())
      .execute();
    await db
      .deleteFrom('snapshots')
      .where('used_at', '<', now(-keptMs))
      .where('id', 'not in', inUse.$castTo<{ snapshot_id: string }>())
      .execute();
    await db
      .deleteFrom('snapshot_blobs')
      .where('snapshot_id', 'not in', db.selectFrom('snapshots').select('id'))
      .execute();
    await db
      .deleteFrom('blobs')
      .where('used_at', '<', now(-keptMs))
      .where((eb) =>
        eb.not(
          eb.exists(eb.selectFrom('snapshot_blobs').select('hash').whereRef('snapshot_blobs.hash', '=', 'blobs.hash')),
        ),
      )
      .execute();
  });
}
