import type { ReactNode } from 'react';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row) => ReactNode;
  /** `number` is set to the right, `narrow` takes no more than it needs, and `actions` hides its title too. */
  readonly kind?: 'number' | 'narrow' | 'actions';
}

interface Props<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  /** Stands in its place when there are no rows. */
  readonly empty: ReactNode;
  /** Needed where a row holds state and rows can move. */
  readonly keyOf?: (row: Row) => string;
}

export function Table<Row>({ label, columns, rows, empty, keyOf }: Props<Row>): ReactNode {
  if (rows.length === 0) return empty;
  return (
    // It can be focused, so that the keyboard can scroll it in a narrow window.
    <div className="table-frame" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map(({ title, kind }) => (
              <th key={title} scope="col" className={kind}>
                <span className={kind === 'actions' ? 'unseen' : undefined}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr key={keyOf?.(row) ?? at}>
              {columns.map(({ title, kind, cell }) => (
                <td key={title} className={kind}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
