/** From a key to the files that have it. Names, edge targets, unresolved names and reads are all found this way. */

/** The position of `key` in a sorted array, or -1. */
export function positionIn(sorted: Int32Array, key: number): number {
  const position = lastAtMost(sorted, key);
  return sorted[position] === key ? position : -1;
}

function lastAtMost(sorted: Int32Array, key: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) <= key) low = middle + 1;
    else high = middle - 1;
  }
  return high;
}

// A native scan of all keys costs about a hundredth of sorting them into buckets, which one command never earns back.
const SCANS_BEFORE_BUCKETS = 64;
// With more buckets, the sort's writes miss the processor's cache, and it takes four times as long.
const MAX_BUCKETS = 2 ** 14;

interface Buckets {
  readonly mask: number;
  readonly starts: Int32Array;
  readonly files: Int32Array;
}

/** Its answers never change. */
export class Postings {
  /** File by file at first, and later bucket by bucket. */
  #keys: Int32Array;
  readonly #fileStarts: Int32Array;
  #buckets: Buckets | undefined;
  /** An edit and the review of it ask for the same keys, which should not count twice. */
  readonly #scanned = new Map<number, readonly number[]>();

  /** `keysByFile[n]` holds the distinct keys of file number `n`. */
  constructor(keysByFile: readonly Int32Array[]) {
    const all = (this.#keys = new Int32Array(keysByFile.reduce((sum, keys) => sum + keys.length, 0)));
    const starts = (this.#fileStarts = new Int32Array(keysByFile.length + 1));
    keysByFile.forEach((keys, file) => {
      const start = starts[file] ?? 0;
      if (keys.length > 0) all.set(keys, start);
      starts[file + 1] = start + keys.length;
    });
  }

  /** In ascending order. */
  filesWith(key: number): readonly number[] {
    const known = this.#scanned.get(key);
    if (known) return known;
    const found: number[] = [];
    if (!this.#buckets && this.#scanned.size < SCANS_BEFORE_BUCKETS) {
      this.#scanned.set(key, found);
      for (let slot = this.#keys.indexOf(key); slot >= 0; slot = this.#keys.indexOf(key, slot + 1))
        found.push(lastAtMost(this.#fileStarts, slot));
      return found;
    }
    const { mask, starts, files } = this.prepare();
    const end = starts[(key & mask) + 1] ?? 0;
    for (let slot = starts[key & mask] ?? 0; slot < end; slot++)
      if (this.#keys[slot] === key) found.push(files[slot] ?? 0);
    return found;
  }

  /** A counting sort into hash buckets: two passes, and no object for any key. */
  prepare(): Buckets {
    if (this.#buckets) return this.#buckets;
    const [byFile, fileStarts] = [this.#keys, this.#fileStarts];
    const total = byFile.length;
    const mask = Math.min(2 ** Math.max(Math.ceil(Math.log2(total + 1)) - 3, 0), MAX_BUCKETS) - 1;
    const starts = new Int32Array(mask + 2);
    for (let at = 0; at < total; at++) {
      const after = ((byFile[at] ?? 0) & mask) + 1;
      starts[after] = (starts[after] ?? 0) + 1;
    }
    for (let bucket = 1; bucket < starts.length; bucket++)
      starts[bucket] = (starts[bucket] ?? 0) + (starts[bucket - 1] ?? 0);
    const [next, keys, files] = [starts.slice(), new Int32Array(total), new Int32Array(total)];
    for (let at = 0, file = 0; at < total; at++) {
      while (at >= (fileStarts[file + 1] ?? total)) file++;
      const key = byFile[at] ?? 0;
      const slot = next[key & mask] ?? 0;
      next[key & mask] = slot + 1;
      keys[slot] = key;
      files[slot] = file;
    }
    this.#keys = keys;
    return (this.#buckets = { mask, starts, files });
  }
}
