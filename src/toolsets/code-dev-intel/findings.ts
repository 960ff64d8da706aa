/** What one of Sextant's own tools reported, read as data. */
import type { CodeSymbol } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { isListing, isNotice, type Notice, type Part } from '../../toolkit/report.js';
import { listOfRows, type ReplyList } from './reply.js';

/** The row of a site or of a symbol. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
  readonly id?: string;
  /** The id of the symbol that holds a site. */
  readonly in?: string;
  readonly via?: string;
  readonly name?: string;
  readonly reason?: string;
  readonly evidence?: string;
}

const DOUBTS_SHOWN = 20;

export function rowsOf<Row = Place>(parts: readonly Part[], ...keys: string[]): Row[] {
  return parts
    .filter(isListing)
    .flatMap(({ sections }) => sections.filter(({ key }) => keys.includes(key)))
    .flatMap((section) => Array.from({ length: section.count }, (_, position) => section.rowAt(position).data as Row));
}

export function symbolsOf(snapshot: Snapshot, rows: readonly Pick<Place, 'id'>[]): CodeSymbol[] {
  return rows.flatMap(({ id }) => (id === undefined ? [] : (snapshot.symbolWithId(id) ?? [])));
}

/** The fact that a name is only at git HEAD has no field in these answers, so it becomes a note. */
export function noticesOf(parts: readonly Part[]): Notice[] {
  return parts.flatMap((part) => {
    if (isNotice(part)) return part;
    return !isListing(part) && 'removed' in part.data ? { note: part.text } : [];
  });
}

/** The lists that the other server lacks: sites that may belong to the answer, and sites that name what is gone. */
export function doubtsOf(parts: readonly Part[], possible: readonly Place[] = []): ReplyList[] {
  const listOf = (name: string, places: readonly Place[]): ReplyList[] => {
    const rows = places.map(({ file, line, column, id, name: written, reason, evidence }) => ({
      filePath: file,
      line,
      ...(column !== undefined && { column }),
      ...((id ?? written) !== undefined && { symbol: id ?? written }),
      ...((reason ?? evidence) !== undefined && { reason: reason ?? evidence }),
    }));
    return rows.length > 0 ? [listOfRows(name, rows, { preview: DOUBTS_SHOWN })] : [];
  };
  return [
    ...listOf('broken', rowsOf(parts, 'broken', 'broken_calls', 'broken_references')),
    ...listOf('possible', [...possible, ...rowsOf(parts, 'rerouted', 'possibly_broken')]),
  ];
}
