/** Finds entities by their vectors. Invariant: a hit has a present vector of this model, whatever the shelves say. */
import type { Space } from '../../../records/memory/tables.js';
import { newestShelves, unembedded, vectorsOf } from '../../../records/memory/vectors.js';
import { isTeamScope } from '../../../records/scope.js';
import type { Queries } from '../../../records/tables.js';
import { bestSketches, idsOn, SHELF_SLOTS, similarityOf } from '../sketches.js';

export interface QueryVector {
  readonly model: string;
  readonly vector: Float32Array;
}

export interface MeaningHits {
  /** The nearest first. */
  readonly ids: readonly string[];
  /** Why the search has not seen every entity. */
  readonly gaps: readonly string[];
}

// About 4 MB of sketches.
const MAX_SHELVES = 128;
const SHORTLIST = 96;
const SAMPLE_SIZE = 32;
// Fewer vectors say little about what is usual, and this cosine of a typical model stands in for the rest.
const PRIOR = { size: 9, similarity: 0.1 };
// Models spread their cosines differently, so a hit must get this share of the way from the usual cosine to 1.
const MIN_LEAD = 0.2;

function usualOf(sample: readonly number[]): number {
  const padding = Array.from({ length: PRIOR.size - sample.length }, () => PRIOR.similarity);
  const sorted = [...sample, ...padding].sort((a, b) => a - b);
  return sorted[sorted.length >> 1] as number;
}

/** `others` are compared too, wherever their sketches lie. */
export async function findByMeaning(
  db: Queries,
  space: Space,
  { model, vector }: QueryVector,
  others: readonly string[],
): Promise<MeaningHits> {
  const all = await newestShelves(db, space, model, MAX_SHELVES + 1);
  const shelves = all.slice(0, MAX_SHELVES);
  const each = Math.ceil(SAMPLE_SIZE / (shelves.length || 1));
  const sample = shelves.slice(0, SAMPLE_SIZE).flatMap((shelf) => idsOn(shelf, each));
  const rows = await vectorsOf(db, space, [...bestSketches(shelves, vector, SHORTLIST), ...others, ...sample]);
  const similarities = new Map(
    rows.flatMap((row) =>
      row.vector && row.embedded_by === model ? [[row.id, similarityOf(vector, row.vector)]] : [],
    ),
  );
  const usual = usualOf(sample.flatMap((id) => similarities.get(id) ?? []));
  const near = [...similarities].filter(([, similarity]) => similarity >= usual + MIN_LEAD * (1 - usual));
  const gaps = [];
  const remedy = isTeamScope(space.scope) ? '' : '; `sextant memory index` embeds them';
  if (all.length > MAX_SHELVES)
    gaps.push(`entities before the newest ${MAX_SHELVES * SHELF_SLOTS} or so are found by words alone`);
  if ((await unembedded(db, space, model, 1)).length > 0)
    gaps.push(`some entities have no vector yet and are found by words alone${remedy}`);
  return { ids: near.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([id]) => id), gaps };
}
