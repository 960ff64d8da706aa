/** From a key to the files that have it. Names, edge targets, unresolved names and reads are all found this way. */

/** The position of `key` in a sorted array, or -1. */
export function positionIn(sorted: Int32Array, key: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low <= high) {
    const middle = (low + high) >> 1;
    const value = sorted[middle] ?? 0;
    if (value === key) return middle;
    if (value < key) low = middle + 1;
    else high = middle - 1;
  }
  return -1;
}

/** Immutable. Built by a counting sort into hash buckets: two passes, and no object for any key. */
export class Postings {
  readonly #mask: number;
  readonly #starts: Int32Array;
  readonly #keys: Int32Array;
  readonly #files: Int32Array;

  /** `keysByFile[n]` holds the distinct keys of file number `n`. */
  constructor(keysByFile: readonly Int32Array[]) {
    const total = keysByFile.reduce((sum, keys) => sum + keys.length, 0);
    const mask = (this.#mask = 2 ** Math.max(Math.ceil(Math.log2(total + 1)) - 3, 0) - 1);
    const starts = new Int32Array(mask + 2);
    for (const keys of keysByFile)
      for (const key of keys) starts[(key & mask) + 1] = (starts[(key & mask) + 1] ?? 0) + 1;
    for (let bucket = 1; bucket < starts.length; bucket++)
      starts[bucket] = (starts[bucket] ?? 0) + (starts[bucket - 1] ?? 0);
    const next = starts.slice();
    this.#starts = starts;
    this.#keys = new Int32Array(total);
    this.#files = new Int32Array(total);
    for (const [file, keys] of keysByFile.entries()) {
      for (const key of keys) {
        const slot = next[key & mask] ?? 0;
        next[key & mask] = slot + 1;
        this.#keys[slot] = key;
        this.#files[slot] = file;
      }
    }
  }

  /** In ascending order. */
  filesWith(key: number): number[] {
    const files: number[] = [];
    const end = this.#starts[(key & this.#mask) + 1] ?? 0;
    for (let slot = this.#starts[key & this.#mask] ?? 0; slot < end; slot++) {
      if (this.#keys[slot] === key) files.push(this.#files[slot] ?? 0);
    }
    return files;
  }
}
