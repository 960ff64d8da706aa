/** Finds the nearest rows of a shelf in PostgreSQL: through the index where that serves, and else by comparing all. */
import type { Session } from '../../storage/postgres.js';
import type { Layout } from './postgres-shelves.js';
import type { Neighbour } from './vector-store.js';

// So few rows are compared in about the time that the index takes.
const FEW_ROWS = 500;
// Under a narrower filter the index passes over so many rows that it is both slower and less right than a scan.
const NARROW_SHARE = 0.05;
// How many candidates a pass of the index holds. The default of 40 misses too many, and pgvector allows 1,000.
const MIN_BREADTH = 200;
const MAX_BREADTH = 1000;
// Signs order rows only roughly, so more are fetched and then compared in full.
const CANDIDATES_PER_ROW_BY_SIGNS = 8;

async function narrowLimit(session: Session, table: string): Promise<number> {
  const sql = 'SELECT reltuples AS rows FROM pg_class WHERE oid = $1::regclass';
  const [estimate] = await session.query<{ rows: number }>(sql, [table]);
  return Math.max(FEW_ROWS, Math.ceil((estimate?.rows ?? 0) * NARROW_SHARE));
}

export async function nearestRows(
  session: Session,
  { table, similarity, indexOrder, indexesSigns }: Layout,
  vector: string,
  count: number,
  pathPart: string,
): Promise<Neighbour[]> {
  const best = async (candidates: string): Promise<{ neighbours: Neighbour[]; compared: number }> => {
    const rows = await session.query<Neighbour & { compared: number }>(
      `SELECT key, similarity, count(*) OVER ()::int AS compared
       FROM (SELECT key, ${similarity} AS similarity FROM ${table} WHERE position($2 IN path) > 0 ${candidates}) found
       ORDER BY similarity DESC, key LIMIT $3`,
      [vector, Buffer.from(pathPart), count],
    );
    return { neighbours: rows.map(({ key, similarity }) => ({ key, similarity })), compared: rows[0]?.compared ?? 0 };
  };

  // The planner cannot tell how many paths match. A scan that stops early can, and is the answer if few do.
  const few = Math.max(count, pathPart ? await narrowLimit(session, table) : FEW_ROWS);
  const scanned = await best(`LIMIT ${few + 1}`);
  if (scanned.compared <= few) return scanned.neighbours;

  // An iterative scan goes on until enough rows have passed the filter. Its relaxed order finds more of the nearest.
  const wanted = indexesSigns ? count * CANDIDATES_PER_ROW_BY_SIGNS : count;
  await session.query(`
    SET LOCAL hnsw.iterative_scan = relaxed_order;
    SET LOCAL hnsw.ef_search = ${Math.min(Math.max(2 * wanted, MIN_BREADTH), MAX_BREADTH)};
    SET LOCAL enable_seqscan = off`);
  const indexed = await best(`ORDER BY ${indexOrder} LIMIT ${wanted}`);
  if (indexed.neighbours.length === count) return indexed.neighbours;

  // The index gives up at a limit of rows and of memory, and may have no way to some rows.
  await session.query('SET LOCAL enable_seqscan = on');
  return (await best('')).neighbours;
}
