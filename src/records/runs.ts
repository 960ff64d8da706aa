/** A run is a pinned snapshot. Its manifest is kept in chunks, which runs share wherever their files are equal. */
import { batchesOf } from './batches.js';
import type { Queries } from './tables.js';

export interface RunTables {
  /** `chunks` is a JSON list of hashes, in the manifest's order. */
  runs: { scope: string; id: string; chunks: string };
  manifest_chunks: { scope: string; hash: string; content: Uint8Array };
}

export interface Chunk {
  readonly hash: string;
  readonly content: Uint8Array;
}

/** The id must be a function of the chunks, so that saving a run twice is harmless. */
export async function saveRun(db: Queries, scope: string, id: string, chunks: readonly Chunk[]): Promise<void> {
  for (const batch of batchesOf(chunks)) {
    await db
      .insertInto('manifest_chunks')
      .values(batch.map(({ hash, content }) => ({ scope, hash, content })))
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  await db
    .insertInto('runs')
    .values({ scope, id, chunks: JSON.stringify(chunks.map(({ hash }) => hash)) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** Undefined unless the run and all its chunks are there. */
export async function chunksOfRun(db: Queries, scope: string, id: string): Promise<Chunk[] | undefined> {
  const run = await db
    .selectFrom('runs')
    .select('chunks')
    .where('scope', '=', scope)
    .where('id', '=', id)
    .executeTakeFirst();
  if (!run) return undefined;
  const hashes = JSON.parse(run.chunks) as string[];
  const found = new Map<string, Chunk>();
  for (const batch of batchesOf(hashes)) {
    const rows = db.selectFrom('manifest_chunks').select(['hash', 'content']).where('scope', '=', scope);
    for (const row of await rows.where('hash', 'in', batch).execute()) found.set(row.hash, row);
  }
  const chunks = hashes.flatMap((hash) => found.get(hash) ?? []);
  return chunks.length === hashes.length ? chunks : undefined;
}
