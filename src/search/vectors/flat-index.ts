/**
 * Vectors in one array, at a byte a number.
 *
 * A search of many rows first scans a sketch of each, one bit a number, and then compares the best of those in full.
 */

export interface Quantised {
  readonly numbers: Int8Array;
  readonly scale: number;
}

// Among 100,000 real chunks, this many hold the nearest ten nearly always.
const SHORTLIST = 3000;
const SHORTLIST_A_RESULT = 10;

export function quantised(vector: Float32Array): Quantised {
  const scale = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127 || 1;
  const numbers = new Int8Array(vector.length);
  for (let at = 0; at < numbers.length; at++) numbers[at] = Math.round((vector[at] as number) / scale);
  return { numbers, scale };
}

/** The positions of about the `count` largest values, in no order. It gives more rather than fewer. */
function largestOf(values: Float32Array, count: number): number[] {
  const BUCKETS = 2048;
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    const value = values[at] as number;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  const factor = (BUCKETS - 1) / (most - least || 1);
  const sizes = new Int32Array(BUCKETS);
  for (let at = 0; at < values.length; at++) (sizes[(((values[at] as number) - least) * factor) | 0] as number)++;
  let bucket = BUCKETS;
  for (let taken = 0; bucket > 0 && taken < count;) taken += sizes[--bucket] as number;
  const positions: number[] = [];
  for (let at = 0; at < values.length; at++)
    if (((values[at] as number) - least) * factor >= bucket) positions.push(at);
  return positions;
}

export class FlatIndex {
  size = 0;
  readonly #sketchBytes: number;
  readonly #scales: number[] = [];
  #numbers = new Int8Array();
  #sketches = new Uint8Array();
  #sketched = 0;
  #allRows = new Int32Array();
  /** A bit says on which side of this a number lies. Some models put all vectors to one side of zero. */
  #centre: { readonly values: Float32Array; readonly rows: number } | undefined;

  constructor(private readonly dimensions: number) {
    this.#sketchBytes = Math.ceil(dimensions / 8);
  }

  /** Makes room for this many more rows. */
  reserve(rows: number): void {
    const needed = (this.size + rows) * this.dimensions;
    if (needed <= this.#numbers.length) return;
    const numbers = new Int8Array(Math.max(needed, Math.ceil(this.size * 1.25) * this.dimensions));
    numbers.set(this.#numbers);
    this.#numbers = numbers;
  }

  /** Gives its row. */
  add({ numbers, scale }: Quantised): number {
    this.reserve(1);
    this.#numbers.set(numbers, this.size * this.dimensions);
    this.#scales.push(scale);
    return this.size++;
  }

  similarity(query: Float32Array, row: number): number {
    const [numbers, start] = [this.#numbers, row * this.dimensions];
    let sum = 0;
    for (let at = 0; at < query.length; at++) sum += (query[at] as number) * (numbers[start + at] as number);
    return sum * (this.#scales[row] as number);
  }

  /** Among `rows`, or all. The nearest first. */
  nearest(query: Float32Array, count: number, rows?: readonly number[]): { row: number; similarity: number }[] {
    if (this.#allRows.length !== this.size) this.#allRows = new Int32Array(this.size).map((_, row) => row);
    const among = rows ? Int32Array.from(rows) : this.#allRows;
    const shortlist = Math.max(SHORTLIST, count * SHORTLIST_A_RESULT);
    const compared =
      among.length <= shortlist
        ? among
        : Int32Array.from(largestOf(this.#estimates(query, among), shortlist), (at) => among[at] as number);
    const similarities = Float32Array.from(compared, (row) => this.similarity(query, row));
    return largestOf(similarities, count)
      .map((at) => ({ row: compared[at] as number, similarity: similarities[at] as number }))
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, count);
  }

  /** The query is not reduced to bits: a table gives what each byte of a sketch adds. */
  #estimates(query: Float32Array, rows: Int32Array): Float32Array {
    this.#sketchNewRows();
    const [width, sketches] = [this.#sketchBytes, this.#sketches];
    // Whole numbers add up several times as fast, and these are small enough to stay in the processor's cache.
    const table = new Int16Array(256 * width);
    const { numbers: weights } = quantised(query);
    for (let at = 0; at < this.dimensions; at++) {
      const [start, bit] = [256 * (at >> 3), 1 << (at & 7)];
      for (let lower = 0; lower < bit; lower++)
        table[start + bit + lower] = (table[start + lower] as number) + (weights[at] as number);
    }
    const estimates = new Float32Array(rows.length);
    for (let at = 0; at < rows.length; at++) {
      const start = (rows[at] as number) * width;
      let sum = 0;
      for (let byte = 0; byte < width; byte++)
        sum = (sum + (table[(byte << 8) + (sketches[start + byte] as number)] as number)) | 0;
      estimates[at] = sum;
    }
    return estimates;
  }

  #meanOfSample(): Float32Array {
    const mean = new Float32Array(this.dimensions);
    const step = Math.ceil(this.size / SHORTLIST);
    for (let row = 0; row < this.size; row += step) {
      const share = (this.#scales[row] as number) / Math.ceil(this.size / step);
      for (let at = 0; at < mean.length; at++)
        (mean[at] as number) += (this.#numbers[row * mean.length + at] as number) * share;
    }
    return mean;
  }

  #sketchNewRows(): void {
    if (this.#sketched === this.size) return;
    if (!this.#centre || this.size > 2 * this.#centre.rows) {
      this.#centre = { values: this.#meanOfSample(), rows: this.size };
      this.#sketches = new Uint8Array(2 * this.size * this.#sketchBytes);
      this.#sketched = 0;
    }
    const [centre, numbers, sketches] = [this.#centre.values, this.#numbers, this.#sketches];
    for (let row = this.#sketched; row < this.size; row++) {
      const [scale, from, to] = [this.#scales[row] as number, row * centre.length, row * this.#sketchBytes];
      for (let at = 0; at < centre.length; at++)
        (sketches[to + (at >> 3)] as number) |=
          Number((numbers[from + at] as number) * scale > (centre[at] as number)) << (at & 7);
    }
    this.#sketched = this.size;
  }
}
