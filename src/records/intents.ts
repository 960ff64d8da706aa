/** An intent is a change that was declared before it was made. It is active until it has a `finished_at`. */
import type { SelectQueryBuilder } from 'kysely';
import { batchesOf } from './batches.js';
import type { Queries, Tables } from './tables.js';

export interface IntentTables {
  intents: {
    scope: string;
    id: string;
    /** The root of the worktree that it was started in. */
    worktree: string;
    run_id: string;
    commit_id: string | null;
    description: string;
    /** JSON: the allowed, related and do-not-touch patterns. */
    boundaries: string;
    /** Names and hashes of the symbols in files whose starting text git does not have. */
    outlines: Uint8Array;
    started_at: string;
    finished_at: string | null;
    verdict: string | null;
    /** JSON: what the comparison found. */
    outcome: string | null;
  };
  /** The files that a finished intent changed. */
  intent_files: { scope: string; path: string; intent_id: string };
}

export type IntentRow = Omit<IntentTables['intents'], 'scope' | 'outlines'>;

const COLUMNS = [
  'id',
  'worktree',
  'run_id',
  'commit_id',
  'description',
  'boundaries',
  'started_at',
  'finished_at',
  'verdict',
  'outcome',
] as const;

function intentsIn(db: Queries, scope: string): SelectQueryBuilder<Tables, 'intents', IntentRow> {
  return db.selectFrom('intents').select(COLUMNS).where('scope', '=', scope);
}

/** The newest first. Sorted here, since the order of text in a database depends on its locale. */
function newestFirst(rows: IntentRow[]): IntentRow[] {
  const keyOf = (row: IntentRow): string => `${row.finished_at ?? row.started_at} ${row.id}`;
  return rows.sort((a, b) => (keyOf(a) < keyOf(b) ? 1 : -1));
}

export async function insertIntent(db: Queries, row: IntentTables['intents']): Promise<void> {
  await db.insertInto('intents').values(row).execute();
}

export function intentWithId(db: Queries, scope: string, id: string): Promise<IntentRow | undefined> {
  return intentsIn(db, scope).where('id', '=', id).executeTakeFirst();
}

export async function outlinesOfIntent(db: Queries, scope: string, id: string): Promise<Uint8Array | undefined> {
  const query = db.selectFrom('intents').select('outlines').where('scope', '=', scope).where('id', '=', id);
  return (await query.executeTakeFirst())?.outlines;
}

export async function activeIntents(db: Queries, scope: string): Promise<IntentRow[]> {
  return newestFirst(await intentsIn(db, scope).where('finished_at', 'is', null).execute());
}

export async function intentsFinishedSince(db: Queries, scope: string, time: string): Promise<IntentRow[]> {
  return newestFirst(await intentsIn(db, scope).where('finished_at', '>=', time).execute());
}

export async function intentsOnRun(db: Queries, scope: string, runId: string): Promise<IntentRow[]> {
  return newestFirst(await intentsIn(db, scope).where('run_id', '=', runId).execute());
}

/** The finished intents that changed any of these files. */
export async function intentsThatChanged(db: Queries, scope: string, paths: readonly string[]): Promise<IntentRow[]> {
  const found = new Map<string, IntentRow>();
  for (const batch of batchesOf(paths)) {
    const ids = db.selectFrom('intent_files').select('intent_id').where('scope', '=', scope).where('path', 'in', batch);
    for (const row of await intentsIn(db, scope).where('id', 'in', ids).execute()) found.set(row.id, row);
  }
  return newestFirst([...found.values()]);
}

/** False, with nothing written, when it is finished already. */
export async function closeIntent(
  db: Queries,
  scope: string,
  id: string,
  ending: { readonly finished_at: string; readonly verdict: string; readonly outcome: string },
  paths: readonly string[],
): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable('intents')
    .set({ ...ending, outlines: new Uint8Array() })
    .where('scope', '=', scope)
    .where('id', '=', id)
    .where('finished_at', 'is', null)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) return false;
  for (const batch of batchesOf(paths))
    await db
      .insertInto('intent_files')
      .values(batch.map((path) => ({ scope, path, intent_id: id })))
      .execute();
  return true;
}
