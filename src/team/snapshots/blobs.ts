/** Files as pieces that are stored once, under the hash of their content. */
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import { sha256Of } from '../../workspace/strings/sha256.js';
import { now, type TeamStore } from '../store/team-store.js';

// A row's worth: small enough to keep no other write waiting, and to be shared by a file that has only grown.
const PIECE_BYTES = 1024 * 1024;

/** Marking a piece as used keeps it from being swept before a snapshot names it. */
async function storePiece(store: TeamStore, bytes: Buffer): Promise<string> {
  const [hash, used_at] = [sha256Of(bytes), now()];
  const marked = await store.write(null, (db) =>
    db.updateTable('blobs').set({ used_at }).where('hash', '=', hash).executeTakeFirstOrThrow(),
  );
  if (marked.numUpdatedRows > 0n) return hash;
  const content = await promisify(deflateRaw)(bytes, { level: 1 });
  await store.write(null, (db) =>
    db
      .insertInto('blobs')
      .values({ hash, content, used_at })
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
  return hash;
}

/** Gives the hashes of its pieces, in order. */
export async function storeFile(store: TeamStore, file: string, signal: AbortSignal): Promise<string[]> {
  const hashes: string[] = [];
  for await (const piece of createReadStream(file, { highWaterMark: PIECE_BYTES, signal }))
    hashes.push(await storePiece(store, piece as Buffer));
  return hashes;
}

export async function restoreFile(
  store: TeamStore,
  hashes: readonly string[],
  file: string,
  signal: AbortSignal,
): Promise<void> {
  const handle = await open(file, 'wx');
  try {
    for (const hash of hashes) {
      const row = await store.read(
        (db) => db.selectFrom('blobs').select('content').where('hash', '=', hash).executeTakeFirst(),
        { signal },
      );
      const bytes = row && (await promisify(inflateRaw)(row.content));
      if (!bytes || sha256Of(bytes) !== hash) throw new Error(`The blob ${hash} is missing or damaged`);
      await handle.writeFile(bytes);
    }
  } finally {
    await handle.close();
  }
}
