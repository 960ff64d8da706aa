/**
 * What is kept of a file's chunks: their keys, lines and terms, and none of their text.
 *
 *     count | each one's first and last line | each one's key | a table of terms
 */
import { createHash } from 'node:crypto';
import { encodeTermsOfParts, TermTable } from '../term-table.js';
import type { Chunk } from './split.js';

const KEY_BYTES = 8;

/** Free of line numbers, so that a chunk keeps its vector when the code above it changes. */
export function keyOfChunk(path: string, { name, text }: Chunk): string {
  return createHash('sha256')
    .update(`${path}\0${name}\0${text}`)
    .digest('hex')
    .slice(0, 2 * KEY_BYTES);
}

export function encodeChunkTable(path: string, chunks: readonly Chunk[]): Uint8Array {
  const lines = Int32Array.from([chunks.length, ...chunks.flatMap(({ startLine, endLine }) => [startLine, endLine])]);
  const keys = Buffer.from(chunks.map((chunk) => keyOfChunk(path, chunk)).join(''), 'hex');
  // The later windows of a symbol are about it too, though they lack its name.
  const texts = chunks.map(({ name, text }) => `${name}\n${text}`);
  return Buffer.concat([new Uint8Array(lines.buffer), keys, encodeTermsOfParts(texts, chunks.at(-1)?.endLine ?? 1)]);
}

export class ChunkTable {
  readonly count: number;
  readonly terms: TermTable;
  readonly #lines: Int32Array;
  readonly #keyBytes: Buffer;
  #keys: readonly string[] | undefined;

  constructor(bytes: Uint8Array) {
    const { buffer, byteOffset } = bytes;
    const count = (this.count = new Int32Array(buffer, byteOffset, 1)[0] ?? 0);
    this.#lines = new Int32Array(buffer, byteOffset + 4, 2 * count);
    const keysAt = 4 + this.#lines.byteLength;
    this.#keyBytes = Buffer.from(buffer, byteOffset + keysAt, KEY_BYTES * count);
    this.terms = new TermTable(bytes.subarray(keysAt + KEY_BYTES * count));
  }

  get keys(): readonly string[] {
    return (this.#keys ??= Array.from({ length: this.count }, (_, at) =>
      this.#keyBytes.toString('hex', KEY_BYTES * at, KEY_BYTES * (at + 1)),
    ));
  }

  linesAt(position: number): { readonly startLine: number; readonly endLine: number } {
    return { startLine: this.#lines[2 * position] ?? 1, endLine: this.#lines[2 * position + 1] ?? 1 };
  }
}
