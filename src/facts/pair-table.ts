import { hashPair } from './hash.js';

const FIRST_SLOTS = 512;
// The two keys, and the number plus one, so that an empty slot is zeros.
const SLOT_WORDS = 3;

/** From a pair of small numbers to a number. A `Map` would need a key too large to stay unboxed. */
export class PairTable {
  #words = new Int32Array(FIRST_SLOTS * SLOT_WORDS);
  #mask = FIRST_SLOTS - 1;
  #size = 0;

  /** The pair's number, which for a new pair is `next`. */
  numberOf(first: number, second: number, next: number): number {
    const words = this.#words;
    for (let slot = hashPair(first, second); ; slot++) {
      const at = (slot & this.#mask) * SLOT_WORDS;
      const stored = words[at + 2] ?? 0;
      if (stored !== 0) {
        if (words[at] === first && words[at + 1] === second) return stored - 1;
        continue;
      }
      words[at] = first;
      words[at + 1] = second;
      words[at + 2] = next + 1;
      if (++this.#size * 2 > this.#mask) this.#grow();
      return next;
    }
  }

  #grow(): void {
    const old = this.#words;
    this.#words = new Int32Array(old.length * 4);
    this.#mask = this.#mask * 4 + 3;
    this.#size = 0;
    for (let at = 0; at < old.length; at += SLOT_WORDS)
      if (old[at + 2] !== 0) this.numberOf(old[at] ?? 0, old[at + 1] ?? 0, (old[at + 2] ?? 0) - 1);
  }
}
