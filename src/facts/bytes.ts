/** Variable-length integers and strings in a byte buffer. */

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const SEPARATOR = '\0';

export class ByteWriter {
  #bytes = new Uint8Array(4096);
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** Writes a number from 0 to 2^31 - 1. */
  number(value: number): void {
    this.#reserve(5);
    let rest = value;
    while (rest > 0x7f) {
      this.#bytes[this.#length++] = (rest & 0x7f) | 0x80;
      rest >>>= 7;
    }
    this.#bytes[this.#length++] = rest;
  }

  signed(value: number): void {
    this.number((value << 1) ^ (value >> 31));
  }

  bytes(value: Uint8Array): void {
    this.number(value.length);
    this.#reserve(value.length);
    this.#bytes.set(value, this.#length);
    this.#length += value.length;
  }

  text(value: string): void {
    this.bytes(encoder.encode(value));
  }

  /** One decode and one split is far faster than a decode a string. */
  texts(values: readonly string[]): void {
    this.number(values.length);
    this.text(values.map((value) => value.replaceAll(SEPARATOR, '\uFFFD')).join(SEPARATOR));
  }

  finish(): Uint8Array {
    return this.#bytes.slice(0, this.#length);
  }

  #reserve(count: number): void {
    if (this.#length + count <= this.#bytes.length) return;
    const grown = new Uint8Array(Math.max(this.#bytes.length * 2, this.#length + count));
    grown.set(this.#bytes);
    this.#bytes = grown;
  }
}

export class ByteReader {
  readonly #bytes: Uint8Array;
  #offset: number;

  constructor(bytes: Uint8Array, offset = 0) {
    this.#bytes = bytes;
    this.#offset = offset;
  }

  number(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.#offset++];
      if (byte === undefined) throw new RangeError('The encoded data ends early.');
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  signed(): number {
    const value = this.number();
    return (value >>> 1) ^ -(value & 1);
  }

  /** A view of the buffer, not a copy. */
  bytes(): Uint8Array {
    const length = this.number();
    if (this.#offset + length > this.#bytes.length) throw new RangeError('The encoded data ends early.');
    return this.#bytes.subarray(this.#offset, (this.#offset += length));
  }

  text(): string {
    return decoder.decode(this.bytes());
  }

  texts(): string[] {
    const count = this.number();
    const joined = this.text();
    return count === 0 ? [] : joined.split(SEPARATOR);
  }

  skipTexts(): void {
    this.number();
    this.bytes();
  }

  /** Reads a position in `table` and returns what is there. */
  entryOf<T>(table: readonly T[]): T {
    const entry = table[this.number()];
    if (entry === undefined) throw new RangeError('The encoded data points outside its table.');
    return entry;
  }
}

/** Gives each distinct string a number, in order of first use. */
export class StringTable {
  readonly values: string[] = [];
  readonly #positions = new Map<string, number>();

  positionOf(value: string): number {
    let position = this.#positions.get(value);
    if (position === undefined) {
      position = this.values.push(value) - 1;
      this.#positions.set(value, position);
    }
    return position;
  }
}

/** Maps each value of a fixed list to its position there. */
export function codesOf<T extends string>(values: readonly T[]): Readonly<Record<T, number>> {
  return Object.fromEntries(values.map((value, code) => [value, code])) as Record<T, number>;
}

/** Starts a table with its keys, in a form that `leadingKeys` reads without decoding. */
export function withLeadingKeys(keys: Int32Array, rest: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(4 + keys.byteLength + rest.length);
  const words = new Int32Array(bytes.buffer, 0, keys.length + 1);
  words[0] = keys.length;
  words.set(keys, 1);
  bytes.set(rest, words.byteLength);
  return bytes;
}

/** `bytes` must start at a multiple of four. */
export function leadingKeys({ buffer, byteOffset }: Uint8Array): Int32Array {
  return new Int32Array(buffer, byteOffset + 4, new Int32Array(buffer, byteOffset, 1)[0]);
}

export function readerAfterKeys(bytes: Uint8Array): ByteReader {
  return new ByteReader(bytes, 4 + leadingKeys(bytes).byteLength);
}
