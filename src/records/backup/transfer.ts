/** Copies rows between a store and a backup. It knows no table by name, so none can be left out. */
import type { Kysely } from 'kysely';
import { StorageError } from '../../storage/storage-error.js';
import { InputError } from '../../workspace/input-error.js';
import { batchesOf } from '../batches.js';
import { MIGRATIONS } from '../migrations/index.js';
import { SqliteEngine } from '../sqlite-engine.js';
import { LEDGER, RecordStore } from '../store.js';
import type { Queries } from '../tables.js';
import { badBackup, lineOf, type Backup, type Row } from './format.js';

type AnyTables = Kysely<Record<string, Row>>;
type Store = Pick<RecordStore, 'read' | 'write'>;

export interface Imported {
  readonly added: number;
  /** The rows that the store had already. */
  readonly known: number;
}

async function inMemory<Result>(work: (engine: SqliteEngine) => Promise<Result>): Promise<Result> {
  const engine = new SqliteEngine(undefined);
  return work(engine).finally(() => engine.close());
}

/** In the order of their making, so each comes after those that it refers to. */
async function tablesIn(engine: SqliteEngine, db: Queries): Promise<string[]> {
  return (await engine.tableNames(db as Kysely<unknown>)).filter((name) => name !== LEDGER);
}

/** Each table in the order of making, with whether its rows belong to repositories. */
export function presentTables(): Promise<Map<string, boolean>> {
  return inMemory((engine) =>
    new RecordStore(engine).read(async (db) => {
      const described = await db.introspection.getTables();
      const isScoped = (table: string): boolean =>
        described.some(({ name, columns }) => name === table && columns.some((column) => column.name === 'scope'));
      return new Map((await tablesIn(engine, db)).map((table) => [table, isScoped(table)]));
    }),
  );
}

function rowsOf(db: Queries, table: string, scope: string | null): Promise<Row[]> {
  const all = (db as unknown as AnyTables).selectFrom(table).selectAll();
  return (scope === null ? all : all.where('scope', '=', scope)).execute();
}

async function backupOfTables(
  db: Queries,
  present: ReadonlyMap<string, boolean>,
  scope: string | null,
): Promise<Backup> {
  const tables = new Map<string, Row[]>();
  for (const [table, isScoped] of present)
    if (isScoped || scope === null) tables.set(table, await rowsOf(db, table, scope));
  return { schema: MIGRATIONS.map(({ number }) => number), scope, tables };
}

/** Of one moment. With a null scope, of every repository. */
export async function backupOf(store: Store, scope: string | null): Promise<Backup> {
  const present = await presentTables();
  return store.read((db) => backupOfTables(db, present, scope));
}

/** How many went in. A row whose key is taken is passed over. */
async function insert(db: Queries, table: string, rows: readonly Row[]): Promise<number> {
  let inserted = 0;
  for (const batch of batchesOf(rows)) {
    const into = (db as unknown as AnyTables).insertInto(table).values(batch);
    const result = await into.onConflict((conflict) => conflict.doNothing()).executeTakeFirstOrThrow();
    inserted += Number(result.numInsertedOrUpdatedRows);
  }
  return inserted;
}

/** Loads it into the tables that it came from, which also checks it, and migrates those. */
function upToDate(backup: Backup, present: ReadonlyMap<string, boolean>): Promise<Backup> {
  const applied = MIGRATIONS.filter(({ number }) => backup.schema.includes(number));
  if (applied.length < new Set(backup.schema).size) throw badBackup('is from a newer release of Sextant; upgrade it');
  return inMemory(async (engine) => {
    const load = async (db: Queries): Promise<void> => {
      const tables = await tablesIn(engine, db);
      const unknown = [...backup.tables.keys()].find((table) => !tables.includes(table));
      if (unknown !== undefined)
        throw badBackup(`has rows of an unknown table, ${JSON.stringify(unknown.slice(0, 60))}`);
      for (const table of tables) await insert(db, table, backup.tables.get(table) ?? []);
    };
    await new RecordStore(engine, applied).write(load).catch((error: unknown) => {
      throw error instanceof StorageError
        ? badBackup(`has rows that do not fit their tables (${error.message})`)
        : error;
    });
    return new RecordStore(engine).read((db) => backupOfTables(db, present, backup.scope));
  });
}

export function rowCountOf({ tables }: Backup): number {
  return [...tables.values()].reduce((sum, { length }) => sum + length, 0);
}

async function clear(db: Queries, { tables, scope }: Backup): Promise<void> {
  for (const table of [...tables.keys()].reverse()) {
    const all = (db as unknown as AnyTables).deleteFrom(table);
    await (scope === null ? all : all.where('scope', '=', scope)).execute();
  }
}

/**
 * All or nothing. One repository's rows go to `scope`, and those of a whole store keep theirs. With `keepReplaced`,
 * what is there now is handed to it and then deleted. Without, a row that would have to change refuses the import.
 */
export async function restore(
  store: Store,
  given: Backup,
  scope: string | null,
  keepReplaced?: (replaced: Backup) => Promise<void>,
): Promise<Imported> {
  const present = await presentTables();
  const { tables } = await upToDate(given, present);
  return store.write(async (db) => {
    const before = await backupOfTables(db, present, scope);
    if (keepReplaced && rowCountOf(before) > 0) await keepReplaced(before).then(() => clear(db, before));
    const totals = { added: 0, known: 0 };
    for (const [table, rows] of tables) {
      const known = new Set(keepReplaced ? [] : before.tables.get(table)?.map((row) => lineOf(table, row)));
      const fresh = rows
        .map((row) => (scope === null ? row : { ...row, scope }))
        .filter((row) => !known.has(lineOf(table, row)));
      const added = await insert(db, table, fresh);
      if (added < fresh.length) {
        const cause = `The backup and the records here differ in ${table}, so nothing was imported`;
        throw new InputError(
          'import_conflict',
          `${cause}; --replace saves these to a file and puts the backup in their place.`,
        );
      }
      totals.added += added;
      totals.known += rows.length - fresh.length;
    }
    return totals;
  });
}
