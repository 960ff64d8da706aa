/**
 * Which files may have a term, so that a search need not ask every file about every word.
 *
 * It is built for one corpus and serves the later ones too, until many of their files are new to it.
 */
import type { ChunkTable } from '../../search/chunks/chunk-table.js';

interface Holder {
  readonly table: ChunkTable;
}

// Asking this many files costs less than a millisecond a word.
const MAX_UNLISTED = 500;
// Terms are hashes, so their low bits serve as the bucket. Terms that share one only add files to ask.
const BUCKETS = 1 << 18;

class Lists {
  readonly starts = new Int32Array(BUCKETS + 1);
  readonly entries: Int32Array;
  /** Weak, so that it keeps no file that has since changed. */
  readonly positions = new WeakMap<Holder, number>();
  readonly size: number;

  constructor(files: readonly Holder[]) {
    const { starts } = this;
    this.size = files.length;
    for (const { table } of files) for (const term of table.terms.terms) (starts[(term % BUCKETS) + 1] as number)++;
    for (let at = 0; at < BUCKETS; at++) (starts[at + 1] as number) += starts[at] as number;
    const [next, entries] = [starts.slice(), (this.entries = new Int32Array(starts[BUCKETS] as number))];
    files.forEach((file, position) => {
      this.positions.set(file, position);
      for (const term of file.table.terms.terms) entries[(next[term % BUCKETS] as number)++] = position;
    });
  }
}

export class Holders {
  readonly #lists: Lists | undefined;
  /** By position in the lists, the file's number in this corpus, or -1. */
  readonly #numbers: Int32Array;
  readonly #unlisted: number[];

  constructor({ files }: { readonly files: readonly Holder[] }, earlier: Holders | undefined) {
    const known = earlier && earlier.#lists;
    const lists = files.filter((file) => !known?.positions.has(file)).length > MAX_UNLISTED ? new Lists(files) : known;
    [this.#lists, this.#numbers, this.#unlisted] = [lists, new Int32Array(lists?.size ?? 0).fill(-1), []];
    files.forEach((file, number) => {
      const position = lists?.positions.get(file);
      if (position === undefined) this.#unlisted.push(number);
      else this.#numbers[position] = number;
    });
  }

  /** Each file's number once, and perhaps some that lack the term. */
  mayHave(term: number): number[] {
    const numbers = [...this.#unlisted];
    const { starts = [], entries = [] } = this.#lists ?? {};
    const end = starts[(term % BUCKETS) + 1] ?? 0;
    for (let at = starts[term % BUCKETS] ?? 0; at < end; at++) {
      const number = this.#numbers[entries[at] as number] as number;
      if (number >= 0 && number !== numbers.at(-1)) numbers.push(number);
    }
    return numbers;
  }
}
