/**
 * What is kept of each function of a file in order to find its copies.
 *
 * Invariant: holds only counts and hashes, from which no body can be read back.
 */
import { hashPair } from '../../facts/hash.js';
import { Trait, type SymbolKind } from '../../facts/symbol.js';
import type { CodeSymbol, FileInfo } from '../../graph/model.js';
import { structureOf } from './fingerprint.js';
import { lexiconOf } from './lexicon.js';
import { BANDS, bandsOf } from './min-hash.js';
import { OPEN_PARENTHESIS, Shape, tokensOf, type Tokens } from './tokens.js';

export interface Sketch {
  readonly file: FileInfo;
  /** Of the symbol, in its file's list. */
  readonly position: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly isInTest: boolean;
  /** Equal for bodies that differ only in names and literals. */
  readonly structure: number;
  /** Equal where names also recur in the same places, as they do after a consistent renaming. */
  readonly naming: number;
  /** How many branches and loops it has. */
  readonly decisions: number;
  /** How many of its shingles differ. */
  readonly variety: number;
  /** Each run of four tokens, without names and literals. Sorted, with repeats. */
  readonly shingles: Uint16Array;
  /** What renaming its variables leaves: members, callees, literals and names that it uses once. Sorted. */
  readonly words: Uint16Array;
  readonly bands: Int32Array;
}

export const MIN_LINES = 5;
export const MIN_TOKENS = 35;
// A body with a larger share of literals is a table of data.
const MAX_LITERAL_SHARE = 0.3;
const SHINGLE_TOKENS = 4;
const HEAD_FIELDS = 11;

const NAMED_FUNCTIONS: ReadonlySet<SymbolKind> = new Set(['function', 'method', 'constructor', 'property']);

/** By its declaration alone. A callback inside a function is compared as part of that. */
export function mayBeCompared(symbol: CodeSymbol, inFile: readonly CodeSymbol[]): boolean {
  if (symbol.endLine - symbol.line + 1 < MIN_LINES || (symbol.traits & Trait.Abstract) !== 0) return false;
  if (symbol.kind !== 'callback') return NAMED_FUNCTIONS.has(symbol.kind) || symbol.kind === 'test';
  for (let outer = inFile[symbol.parent]; outer; outer = inFile[outer.parent])
    if (NAMED_FUNCTIONS.has(outer.kind) || outer.kind === 'callback' || outer.kind === 'test') return false;
  return true;
}

function shinglesOf({ shapes, bodyStart }: Tokens): Uint16Array {
  const shingles = new Uint16Array(shapes.length - bodyStart - SHINGLE_TOKENS + 1);
  for (let at = 0; at < shingles.length; at++) {
    let hash = 1;
    for (let step = 0; step < SHINGLE_TOKENS; step++) hash = hashPair(hash, shapes[bodyStart + at + step] as number);
    shingles[at] = hash;
  }
  return shingles.sort();
}

function vocabularyOf({ shapes, texts, bodyStart }: Tokens): { words: Uint16Array; naming: number } {
  const words = new Set<number>();
  const firstUses = new Map<number, number>();
  const repeated = new Set(texts.slice(0, bodyStart));
  let naming = 1;
  for (let at = bodyStart; at < shapes.length; at++) {
    const text = texts[at] as number;
    if (text <= 0) continue;
    // A recursive call is of the function's own name, which comes first.
    const isCallee = shapes[at + 1] === OPEN_PARENTHESIS && text !== texts[0];
    if (shapes[at] === Shape.Literal || shapes[at - 1] === Shape.Member || isCallee) words.add(text & 0xffff);
    else {
      if (firstUses.has(text)) repeated.add(text);
      else firstUses.set(text, firstUses.size);
      naming = hashPair(naming, firstUses.get(text) as number);
    }
  }
  for (const text of firstUses.keys()) if (!repeated.has(text)) words.add(text & 0xffff);
  return { words: Uint16Array.from(words).sort(), naming };
}

function encodeSketch(lines: readonly string[], symbol: CodeSymbol, position: number): Uint8Array | undefined {
  const tokens = tokensOf(lines, symbol);
  const body = tokens.shapes.slice(tokens.bodyStart);
  const { keywords } = lexiconOf(symbol.file.family);
  let [literals, decisions, variety] = [0, 0, 0];
  for (const shape of body) {
    if (shape === Shape.Literal) literals++;
    else if (shape > 0xff && keywords.get(shape) === 'control') decisions++;
  }
  if (body.length < MIN_TOKENS || literals > body.length * MAX_LITERAL_SHARE) return undefined;
  const shingles = shinglesOf(tokens);
  for (let at = 0; at < shingles.length; at++) if (shingles[at] !== shingles[at - 1]) variety++;
  const { words, naming } = vocabularyOf(tokens);
  const place = [position, symbol.startLine, symbol.endLine, symbol.traits & Trait.Test];
  const fields = new Int32Array(HEAD_FIELDS + BANDS + Math.ceil((shingles.length + words.length) / 2));
  fields.set([...place, ...structureOf(tokens), naming, decisions, variety, shingles.length, words.length]);
  fields.set(bandsOf(shingles), HEAD_FIELDS);
  const halves = new Uint16Array(fields.buffer, (HEAD_FIELDS + BANDS) * 4);
  halves.set(shingles);
  halves.set(words, shingles.length);
  return new Uint8Array(fields.buffer);
}

/** `linesOf` is asked only if the file has a function to compare. */
export function encodeSketches(symbols: readonly CodeSymbol[], linesOf: () => readonly string[]): Uint8Array {
  let lines: readonly string[] | undefined;
  // A suite is compared test by test.
  const suites = new Set(symbols.filter(({ kind }) => kind === 'test').map(({ parent }) => symbols[parent]));
  const parts = symbols.flatMap((symbol, position) => {
    if (!mayBeCompared(symbol, symbols) || suites.has(symbol)) return [];
    return encodeSketch((lines ??= linesOf()), symbol, position) ?? [];
  });
  return new Uint8Array(Buffer.concat(parts));
}

/** `bytes` start at a multiple of four. */
export function decodeSketches({ buffer, byteOffset, length }: Uint8Array, file: FileInfo): Sketch[] {
  if (length === 0) return [];
  const fields = new Int32Array(buffer, byteOffset, length / 4);
  const halves = new Uint16Array(buffer, byteOffset, length / 2);
  const sketches: Sketch[] = [];
  let at = 0;
  const next = (): number => fields[at++] as number;
  while (at < fields.length) {
    const [position, startLine, endLine, isInTest] = [next(), next(), next(), next() !== 0];
    // The 53 bits that a number holds.
    const structure = next() * 2 ** 23 + (next() >>> 7);
    const [naming, decisions, variety, shingleCount, wordCount] = [next(), next(), next(), next(), next()];
    const bands = fields.subarray(at, (at += BANDS));
    const shingles = halves.subarray(at * 2, at * 2 + shingleCount);
    const words = halves.subarray(at * 2 + shingleCount, at * 2 + shingleCount + wordCount);
    at += Math.ceil((shingleCount + wordCount) / 2);
    sketches.push({
      file,
      position,
      startLine,
      endLine,
      isInTest,
      structure,
      naming,
      decisions,
      variety,
      shingles,
      words,
      bands,
    });
  }
  return sketches;
}
