/**
 * The terms of one file, and the symbols that hold each. A table is searched where it lies, so an edit replaces one
 * table and rebuilds nothing.
 *
 *     terms, sorted | a count of each | where its symbols start | length | lines | each symbol's length | symbols, as varints
 */
import { ByteReader, ByteWriter, leadingKeys, withLeadingKeys } from '../facts/bytes.js';
import type { SymbolFacts } from '../facts/symbol.js';
import { positionIn } from '../graph/postings.js';
import { countIn, type Holders } from './bm25.js';
import { termsIn } from './terms.js';

/** Whether a symbol is worth reading by itself. A field, a local or a callback is read with what holds it. */
export function isReadingUnit({ kind, parent, visibility, startLine, endLine }: SymbolFacts): boolean {
  if (kind === 'callback' || kind === 'enum_member' || parent < 0) return false;
  if (kind === 'field' || kind === 'variable' || kind === 'constant') return parent === 0;
  return visibility !== 'local' || endLine > startLine;
}

/** For each line from 1, the position of the smallest unit that holds it, or 0 for the file itself. */
function ownersOf(symbols: readonly SymbolFacts[], lineCount: number): Int32Array {
  const owners = new Int32Array(lineCount + 1);
  const sizeOf = ({ docLine, endLine }: SymbolFacts): number => endLine - docLine;
  const units = [...symbols.entries()].filter(([, symbol]) => isReadingUnit(symbol));
  for (const [position, { docLine, endLine }] of units.sort(([, a], [, b]) => sizeOf(b) - sizeOf(a)))
    owners.fill(position, docLine, endLine + 1);
  return owners;
}

export function encodeTermTable(text: string, symbols: readonly SymbolFacts[]): Uint8Array {
  const lines = text.split('\n');
  const owners = ownersOf(symbols, lines.length);
  const unitLines = symbols.map((): string[] => []);
  lines.forEach((line, at) => unitLines[owners[at + 1] ?? 0]?.push(line));
  return encodeTermsOfParts(
    unitLines.map((own) => own.join('\n')),
    symbols[0]?.endLine ?? 1,
  );
}

/** Each text is that of one symbol, or of whatever else the file is divided into. */
export function encodeTermsOfParts(texts: readonly string[], lineCount: number): Uint8Array {
  const holders: Holders = new Map();
  const lengths = texts.map((text, position) => {
    const terms = text === '' ? [] : termsIn(text);
    for (const term of terms) countIn(holders, term, position);
    return terms.length;
  });
  const keys = new Int32Array(holders.keys()).sort();
  const words = new Int32Array(2 * keys.length + 3 + lengths.length);
  const postings = new ByteWriter();
  keys.forEach((term, slot) => {
    const pairs = holders.get(term) ?? [];
    words[keys.length + slot] = postings.length;
    postings.number(pairs.length / 2);
    let count = 0;
    for (let at = 0; at < pairs.length; at++) {
      postings.number(pairs[at] ?? 0);
      if (at % 2 === 1) count += pairs[at] ?? 0;
    }
    words[slot] = count;
  });
  words.set([lengths.reduce((sum, length) => sum + length, 0), lineCount, lengths.length], 2 * keys.length);
  words.set(lengths, 2 * keys.length + 3);
  return withLeadingKeys(keys, Buffer.concat([new Uint8Array(words.buffer), postings.finish()]));
}

export class TermTable {
  /** In terms, with repeats. */
  readonly length: number;
  readonly lineCount: number;
  readonly #keys: Int32Array;
  readonly #words: Int32Array;
  readonly #lengthsAt: number;
  readonly #postingsAt: number;

  constructor(private readonly bytes: Uint8Array) {
    const keys = (this.#keys = leadingKeys(bytes));
    const wordsAt = 4 + keys.byteLength;
    this.#words = new Int32Array(bytes.buffer, bytes.byteOffset + wordsAt, (bytes.length - wordsAt) >> 2);
    this.length = this.#words[2 * keys.length] ?? 0;
    this.lineCount = this.#words[2 * keys.length + 1] ?? 1;
    this.#lengthsAt = 2 * keys.length + 3;
    this.#postingsAt = wordsAt + 4 * (this.#lengthsAt + this.partCount);
  }

  /** Each once, sorted. */
  get terms(): Int32Array {
    return this.#keys;
  }

  countOf(term: number): number {
    const slot = positionIn(this.#keys, term);
    return slot < 0 ? 0 : (this.#words[slot] ?? 0);
  }

  /** How many symbols or other parts the file is divided into. */
  get partCount(): number {
    return this.#words[this.#lengthsAt - 1] ?? 0;
  }

  /** Of the part's own lines, in terms. */
  lengthOf(position: number): number {
    return this.#words[this.#lengthsAt + position] ?? 0;
  }

  #holdersOf(term: number): ByteReader | undefined {
    const slot = positionIn(this.#keys, term);
    if (slot < 0) return undefined;
    return new ByteReader(this.bytes, this.#postingsAt + (this.#words[this.#keys.length + slot] ?? 0));
  }

  holderCountOf(term: number): number {
    return this.#holdersOf(term)?.number() ?? 0;
  }

  /** `position` is that of a symbol in the file's list, and `length` that of its own lines. */
  visitHolders(term: number, visit: (position: number, count: number, length: number) => void): void {
    const from = this.#holdersOf(term);
    if (!from) return;
    for (let remaining = from.number(); remaining > 0; remaining--) {
      const position = from.number();
      visit(position, from.number(), this.lengthOf(position));
    }
  }
}
