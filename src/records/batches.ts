import { slicesOf } from '../facts/grouping.js';

// SQLite binds at most 32,766 values to a statement, which this keeps to for rows of up to 65 columns.
const ROWS_A_STATEMENT = 500;

/** Splits the rows of an insert, or the values of an `in` list. It gives no empty batch, which would not be SQL. */
export function batchesOf<Row>(rows: readonly Row[]): Row[][] {
  return slicesOf(rows, ROWS_A_STATEMENT);
}

/** The rows of a query with an `in` list of any length. A value that is given twice counts once. */
export async function rowsFor<Value, Row>(
  values: Iterable<Value>,
  queryOf: (batch: Value[]) => { execute(): Promise<Row[]> },
): Promise<Row[]> {
  const found: Row[][] = [];
  for (const batch of batchesOf([...new Set(values)])) found.push(await queryOf(batch).execute());
  return found.flat();
}
