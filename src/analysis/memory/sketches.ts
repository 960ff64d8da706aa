/**
 * How vectors are kept: each at a byte a number with its entity, and at a bit a number on a shelf.
 * A search scans the shelves, and reads only the vectors of the best sketches.
 */
import { randomBytes } from 'node:crypto';
import type { Space } from '../../records/memory/tables.js';
import {
  clearVectors,
  newestShelves,
  putShelves,
  setVectors,
  shelvesWithIds,
  vectorsOf,
  type ShelfRow,
} from '../../records/memory/vectors.js';
import type { Queries } from '../../records/tables.js';
import { quantised } from '../../search/vectors/flat-index.js';
import { ID_BYTES } from './model.js';

// A longer vector is folded to this many bytes' bits, so that a scan costs the same with every model.
const SKETCH_BYTES = 48;
const SLOT_BYTES = ID_BYTES + SKETCH_BYTES;
export const SHELF_SLOTS = 512;

function folded(vector: Float32Array): Float32Array {
  const sums = new Float32Array(8 * SKETCH_BYTES);
  vector.forEach((value, at) => ((sums[at % sums.length] as number) += value));
  return sums;
}

function slotOf(id: string, vector: Float32Array): Buffer {
  const slot = Buffer.alloc(SLOT_BYTES);
  slot.write(id, 'hex');
  folded(vector).forEach((value, at) => ((slot[ID_BYTES + (at >> 3)] as number) |= Number(value > 0) << (at & 7)));
  return slot;
}

function idAt(sketches: Uint8Array, slot: number): string {
  return Buffer.from(sketches.subarray(slot * SLOT_BYTES, slot * SLOT_BYTES + ID_BYTES)).toString('hex');
}

export function slotsOn({ sketches }: ShelfRow): number {
  return Math.floor(sketches.length / SLOT_BYTES);
}

export function idsOn(shelf: ShelfRow, most = SHELF_SLOTS): string[] {
  return Array.from({ length: Math.min(slotsOn(shelf), most) }, (_, slot) => idAt(shelf.sketches, slot));
}

/** Takes the entities' vectors away, and their sketches with them. */
export async function dropVectors(db: Queries, space: Space, ids: readonly string[]): Promise<void> {
  const embedded = (await vectorsOf(db, space, ids)).filter(({ shelf }) => shelf !== '');
  const gone = new Set(embedded.map(({ id }) => id));
  const thinned = (await shelvesWithIds(db, space, [...new Set(embedded.map(({ shelf }) => shelf))])).map((shelf) => {
    const slotAt = (at: number): Uint8Array => shelf.sketches.subarray(at * SLOT_BYTES, (at + 1) * SLOT_BYTES);
    return { ...shelf, sketches: Buffer.concat(idsOn(shelf).flatMap((id, at) => (gone.has(id) ? [] : [slotAt(at)]))) };
  });
  await putShelves(db, space, thinned);
  await clearVectors(db, space, [...gone]);
}

/** Later shelves sort after earlier ones. */
function newShelfId(): string {
  return Date.now().toString(16).padStart(12, '0') + randomBytes(4).toString('hex');
}

export async function storeVectors(
  db: Queries,
  space: Space,
  model: string,
  vectors: readonly { readonly id: string; readonly vector: Float32Array }[],
): Promise<void> {
  const ids = vectors.map(({ id }) => id);
  await dropVectors(db, space, ids);
  let [shelf] = await newestShelves(db, space, model, 1);
  for (let done = 0; done < vectors.length;) {
    if (!shelf || slotsOn(shelf) >= SHELF_SLOTS) shelf = { id: newShelfId(), model, sketches: new Uint8Array() };
    const batch = vectors.slice(done, (done += SHELF_SLOTS - slotsOn(shelf)));
    shelf = {
      ...shelf,
      sketches: Buffer.concat([shelf.sketches, ...batch.map(({ id, vector }) => slotOf(id, vector))]),
    };
    await putShelves(db, space, [shelf]);
    const bytes = batch.map(({ id, vector }) => ({ id, vector: new Uint8Array(quantised(vector).numbers.buffer) }));
    await setVectors(db, space, shelf, bytes);
  }
}

/** The cosine of a query of length one and a stored vector. */
export function similarityOf(query: Float32Array, stored: Uint8Array): number {
  const numbers = new Int8Array(stored.buffer, stored.byteOffset, stored.length);
  let [product, squares] = [0, 0];
  for (let at = 0; at < numbers.length; at++) {
    const value = numbers[at] as number;
    product += value * (query[at] as number);
    squares += value * value;
  }
  return squares > 0 && numbers.length === query.length ? product / Math.sqrt(squares) : 0;
}

/** What each value of each byte of a sketch adds to its likeness to the query. */
function tableFor(query: Float32Array): Int16Array {
  const table = new Int16Array(256 * SKETCH_BYTES);
  quantised(folded(query)).numbers.forEach((weight, at) => {
    const [start, bit] = [256 * (at >> 3), 1 << (at & 7)];
    for (let lower = 0; lower < bit; lower++) table[start + bit + lower] = (table[start + lower] as number) + weight;
  });
  return table;
}

function estimateAt(table: Int16Array, sketches: Uint8Array, slot: number): number {
  const start = slot * SLOT_BYTES + ID_BYTES;
  let sum = 0;
  for (let byte = 0; byte < SKETCH_BYTES; byte++)
    sum = (sum + (table[(byte << 8) + (sketches[start + byte] as number)] as number)) | 0;
  return sum;
}

/** The ids of the `count` entities whose sketches are most like the query. */
export function bestSketches(shelves: readonly ShelfRow[], query: Float32Array, count: number): string[] {
  const table = tableFor(query);
  let best: { sketches: Uint8Array; slot: number; estimate: number }[] = [];
  let least = -Infinity;
  const trim = (): void => {
    best = best.sort((a, b) => b.estimate - a.estimate).slice(0, count);
    least = best[count - 1]?.estimate ?? least;
  };
  for (const shelf of shelves) {
    const [{ sketches }, slots] = [shelf, slotsOn(shelf)];
    for (let slot = 0; slot < slots; slot++) {
      const estimate = estimateAt(table, sketches, slot);
      if (estimate > least && best.push({ sketches, slot, estimate }) >= 2 * count) trim();
    }
  }
  trim();
  return best.map(({ sketches, slot }) => idAt(sketches, slot));
}
