/** The last upload of test reports. Invariant: a row never changes, so its id stands for all of it. */
import type { Queries } from '../tables.js';

export interface StoredUpload {
  readonly id: string;
  /** What the tests ran on. */
  readonly commit_id: string;
  /** The revision whose graph turned lines into functions. */
  readonly mapped_at: string;
  readonly uploaded_at: string;
  /** JSON: counts by function and outcomes by test, and no text of a report. */
  readonly readings: string;
}

export interface UploadTables {
  test_uploads: StoredUpload & { scope: string };
}

export async function lastUploadId(db: Queries, scope: string): Promise<string | undefined> {
  const row = await db
    .selectFrom('test_uploads')
    .select('id')
    .where('scope', '=', scope)
    .orderBy('uploaded_at', 'desc')
    .limit(1)
    .executeTakeFirst();
  return row?.id;
}

export function lastUpload(db: Queries, scope: string): Promise<StoredUpload | undefined> {
  return db
    .selectFrom('test_uploads')
    .selectAll()
    .where('scope', '=', scope)
    .orderBy('uploaded_at', 'desc')
    .limit(1)
    .executeTakeFirst();
}

export async function replaceUpload(db: Queries, scope: string, upload: StoredUpload): Promise<void> {
  await db.deleteFrom('test_uploads').where('scope', '=', scope).execute();
  await db
    .insertInto('test_uploads')
    .values({ ...upload, scope })
    .execute();
}
