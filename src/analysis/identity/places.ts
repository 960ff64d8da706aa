/** The places that ids have left, between their stored form and the matcher's. */
import { groupedBy } from '../../facts/grouping.js';
import { placesWith, type PlaceRow } from '../../records/identities.js';
import type { Records } from '../../records/store.js';
import {
  decodeDeclarations,
  encodeDeclarations,
  placeKeyOf,
  type Declaration,
  type Identified,
} from './declaration.js';
import type { FormerPlace } from './matching/places.js';

export interface Occurrence extends FormerPlace {
  /** The commit that was checked out when the id was found to have left. */
  readonly revision: string;
  readonly leftAt: string;
}

export function placeRowOf(
  declaration: Identified,
  when: Pick<PlaceRow, 'scope' | 'generation' | 'revision' | 'left_at'>,
): PlaceRow {
  const { id, locator, code, path } = declaration;
  const kept = encodeDeclarations([{ ...declaration, calls: [], candidates: undefined }]);
  return { ...when, symbol_id: id, place: placeKeyOf(locator), code, path, declaration: kept };
}

/** By id, the latest first. `rows` must hold every place of the ids in them. */
export function occurrencesOf(rows: readonly PlaceRow[]): Map<string, Occurrence[]> {
  const byId = groupedBy(
    rows.toSorted((a, b) => b.generation - a.generation),
    (row) => row.symbol_id,
  );
  const occurrenceOf = ({ path, declaration, generation, revision, left_at }: PlaceRow, at: number): Occurrence => ({
    ...(decodeDeclarations(path, declaration)[0] as Identified),
    isLatest: at === 0,
    generation,
    revision,
    leftAt: left_at,
  });
  return new Map([...byId].map(([id, places]) => [id, places.map(occurrenceOf)]));
}

export async function historyOf(records: Records, ids: Iterable<string>): Promise<Map<string, Occurrence[]>> {
  return occurrencesOf(await records.read((db) => placesWith(db, records.scope, 'symbol_id', ids)));
}

/** Every place of the ids that have been where one of these is, or that had its code. */
export async function formerPlacesOf(records: Records, declarations: readonly Declaration[]): Promise<FormerPlace[]> {
  if (declarations.length === 0) return [];
  const [places, codes] = [
    declarations.map(({ locator }) => placeKeyOf(locator)),
    declarations.map(({ code }) => code),
  ];
  const rows = await records.read(async (db) => {
    const found = [
      ...(await placesWith(db, records.scope, 'place', places)),
      ...(await placesWith(db, records.scope, 'code', codes)),
    ];
    return placesWith(
      db,
      records.scope,
      'symbol_id',
      found.map((row) => row.symbol_id),
    );
  });
  return [...occurrencesOf(rows).values()].flat();
}
