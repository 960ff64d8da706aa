/** Keys that two similar sets of shingles probably share, and two different ones probably do not. */
import { hashPair } from '../../facts/hash.js';

// Sets with a Dice similarity of 0.7 share a band 19 times in 20; at 0.3, 3 times in 100.
export const BANDS = 32;
const ROWS = 4;
const BINS = BANDS * ROWS;
const EMPTY = 2 ** 30;

const least = new Int32Array(BINS);

/**
 * One-permutation MinHash: each shingle is hashed once and falls into one bin, and an empty bin borrows from a bin
 * that every set picks in the same order. `shingles` is sorted and not empty; repeats count as different elements.
 */
export function bandsOf(shingles: Uint16Array): Int32Array {
  least.fill(EMPTY);
  for (let at = 0, repeat = 0; at < shingles.length; at++) {
    repeat = shingles[at] === shingles[at - 1] ? repeat + 1 : 1;
    const hash = hashPair(shingles[at] as number, repeat);
    if (hash < (least[hash % BINS] as number)) least[hash % BINS] = hash;
  }
  const bands = new Int32Array(BANDS);
  for (let bin = 0; bin < BINS; bin++) {
    let value = least[bin] as number;
    for (let attempt = 1; value === EMPTY; attempt++) value = least[hashPair(bin, attempt) % BINS] as number;
    bands[bin % BANDS] = hashPair(bands[bin % BANDS] as number, value);
  }
  return bands;
}

export function sharesBand(first: Int32Array, second: Int32Array): boolean {
  for (let band = 0; band < BANDS; band++) if (first[band] === second[band]) return true;
  return false;
}
