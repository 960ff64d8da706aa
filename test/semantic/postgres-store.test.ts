import { describe, expect, onTestFinished, test } from 'vitest';
import { openPgVectors } from '../../src/search/vectors/postgres-store.js';
import { type Shelf, type VectorRow, VectorStoreError } from '../../src/search/vectors/vector-store.js';
import { CAN_TEST_POSTGRES, runSql, usePostgres } from '../support/postgres.js';
import { checkNearest, describeVectorStore, keyOf, keysOf, rowsOf, SHELF, vectorOf } from './store-contract.js';

async function open(url: string, shelf: Partial<Shelf> = {}) {
  const store = await openPgVectors(url, { ...SHELF, ...shelf });
  onTestFinished(() => store.close());
  return store;
}

/** Gives the table. The store's index is built again afterwards, which is many times as quick as row by row. */
async function fill(url: string, rows: VectorRow[]) {
  const store = await open(url, { dimensions: rows[0]!.vector.length });
  const [index] = await runSql(url, "SELECT * FROM pg_indexes WHERE indexdef LIKE '%USING hnsw%'");
  await runSql(url, `DROP INDEX ${index.indexname}`);
  await store.add(rows);
  await store.close();
  await runSql(url, `${index.indexdef}; ANALYZE`);
  return index.tablename as string;
}

/** How often the checked searches used the HNSW index, and how often they scanned the table. */
async function checkScans(url: string, rows: VectorRow[], count: number, pathPart?: string) {
  // A connection reports its counts as it ends.
  const others = 'SELECT FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()';
  const settled = () => expect.poll(() => runSql(url, others), { timeout: 20_000 }).toEqual([]);
  await settled();
  await runSql(url, 'SELECT pg_stat_reset()');
  const store = await open(url, { dimensions: rows[0]!.vector.length });
  await checkNearest(store, rows, count, pathPart);
  await store.close();
  await settled();
  const [{ index, table }] = await runSql(
    url,
    `SELECT i.idx_scan::int AS index, t.seq_scan::int AS table
     FROM pg_stat_user_indexes i JOIN pg_stat_user_tables t USING (relid) WHERE indexrelname LIKE '%hnsw'`,
  );
  return { index, table };
}

// Each of the five searches starts with a scan that stops once it has seen that many rows match.
const BY_INDEX = { index: 5, table: 5 };

describe.runIf(CAN_TEST_POSTGRES)('vectors in PostgreSQL', () => {
  const postgres = usePostgres();

  describeVectorStore(async () => {
    const url = await postgres.newDatabase();
    return (shelf) => openPgVectors(url, shelf);
  });

  test('a filter that keeps a tenth of the rows fills the count, where a plain query comes up short', async () => {
    const url = await postgres.newDatabase();
    const rows = rowsOf(6000);
    const table = await fill(url, rows);

    const plain = `SELECT key FROM ${table} WHERE position('part3/' IN path) > 0
      ORDER BY embedding <=> '[${vectorOf(1e6).join()}]' LIMIT 20`;
    expect(JSON.stringify(await runSql(url, `EXPLAIN ${plain}`))).toContain(`Index Scan using ${table}_hnsw`);
    expect((await runSql(url, plain)).length).toBeLessThan(10);

    expect(await checkScans(url, rows, 20, 'part3/')).toEqual(BY_INDEX);
    // More than one pass of the index yields.
    expect(await checkScans(url, rows, 100, 'part3/')).toEqual(BY_INDEX);
    expect(await checkScans(url, rows, 20)).toEqual(BY_INDEX);
    // A narrow filter is answered by the first scan.
    expect(await checkScans(url, rows, 20, 'part3/file1')).toEqual({ index: 0, table: 5 });
    // An index that gives up is followed by a whole scan.
    await runSql(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET hnsw.max_scan_tuples = 1`);
    expect(await checkScans(url, rows, 590, 'part3/')).toEqual({ index: 5, table: 10 });
  });

  test('vectors too long for a cosine index are found through an index of their signs', async () => {
    const url = await postgres.newDatabase();
    const rows = rowsOf(520, 4096);
    await fill(url, rows);
    expect(await checkScans(url, rows, 10)).toEqual(BY_INDEX);
  });

  test('takes the sizes at the limits of pgvector, and refuses a greater one', async () => {
    const url = await postgres.newDatabase();
    for (const dimensions of [4000, 16_000]) {
      const rows = rowsOf(3, dimensions).map((row) => ({ ...row, path: row.path.repeat(30) }));
      const store = await open(url, { dimensions });
      await store.add(rows);
      await checkNearest(store, rows, 3);
    }
    await expect(open(url, { dimensions: 16_001 })).rejects.toThrow(/1 to 16000 dimensions.*gives 16001/);
  });

  test('refuses a vector that has no direction', async () => {
    const store = await open(await postgres.newDatabase());
    for (const value of [0, NaN]) {
      const vector = new Float32Array(SHELF.dimensions).fill(value);
      await expect(store.add([{ key: keyOf(1), path: 'a.ts', vector }])).rejects.toThrow(/zeros or .* not a number/);
    }
  });

  test.for(['cleanly', 'crash'] as const)('a restart loses nothing, and the open store goes on: %s', async (how) => {
    onTestFinished(() => postgres.start());
    const store = await open(await postgres.newDatabase());
    const rows = rowsOf(700);
    await store.add(rows.slice(0, 600));
    await postgres.stop(how);
    await postgres.start();
    expect(await store.missing(keysOf(rows))).toEqual(keysOf(rows.slice(600)));
    await store.add(rows);
    await checkNearest(store, rows, 20);
  });

  test('works for an owner who is no superuser, with pgvector in a schema of its own and in Latin-1', async () => {
    await runSql(postgres.url('postgres'), "CREATE ROLE owner LOGIN PASSWORD 'p@ss/w#rd %'");
    const asSuperuser = await postgres.newDatabase("OWNER owner ENCODING 'LATIN1' TEMPLATE template0");
    const url = postgres.url(new URL(asSuperuser).pathname.slice(1), 'owner', 'p@ss/w#rd %');
    await expect(open(url)).rejects.toThrow(/not allow this user.*Have a superuser run CREATE EXTENSION vector/);

    await runSql(asSuperuser, 'CREATE SCHEMA "Add-ons" AUTHORIZATION owner; CREATE EXTENSION vector SCHEMA "Add-ons"');
    const store = await open(url, { scope: '日本' });
    const rows = rowsOf(600).map((row) => ({ ...row, path: `日本/${row.path}` }));
    await store.add(rows);
    await checkNearest(store, rows, 10, '本');
    expect(store.location).toBe(url.replace(/owner:[^@]*/, 'owner'));
  });

  test('says on opening that the user may not make tables, or that pgvector is too old', async () => {
    const url = await postgres.newDatabase();
    await runSql(url, "CREATE EXTENSION vector; CREATE ROLE guest LOGIN PASSWORD 'g'");
    await runSql(url, 'REVOKE CREATE ON SCHEMA public FROM PUBLIC');
    const asGuest = open(postgres.url(new URL(url).pathname.slice(1), 'guest', 'g'));
    await expect(asGuest).rejects.toThrow(/permission denied for schema public.*Connect as the owner/);
    await expect(asGuest).rejects.toThrow(VectorStoreError);

    const pretend = (version: string) =>
      runSql(url, "UPDATE pg_extension SET extversion = $1 WHERE extname = 'vector'", [version]);
    await pretend('0.7.4');
    await expect(open(url)).rejects.toThrow(/pgvector 0\.7\.4, and 0\.8\.0 or later.*ALTER EXTENSION vector UPDATE/);
    await pretend('0.10.0');
    expect(await (await open(url)).missing([])).toEqual([]);
  });
});
