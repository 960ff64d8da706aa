// SQLite binds at most 32,766 values to a statement, which this keeps to for rows of up to 65 columns.
const ROWS_A_STATEMENT = 500;

/** Splits the rows of an insert, or the values of an `in` list. It gives no empty batch, which would not be SQL. */
export function* batchesOf<Row>(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += ROWS_A_STATEMENT) yield rows.slice(start, start + ROWS_A_STATEMENT);
}
