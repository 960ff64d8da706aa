/** What stays the same when a function is renamed, moved, reformatted, or given other names and literals. */
import { hashPair } from '../../facts/hash.js';
import { tokensOf, type FunctionPlace, type Tokens } from './tokens.js';

/** Two hashes of 30 bits, since one would collide among the functions of a large repository. */
export function structureOf({ shapes, bodyStart }: Tokens): readonly [number, number] {
  let [first, second] = [1, shapes.length - bodyStart];
  for (let at = bodyStart; at < shapes.length; at++) {
    first = hashPair(first, shapes[at] as number);
    second = hashPair(shapes[at] as number, second);
  }
  return [first, second];
}

export interface Fingerprint {
  /** Sixteen hexadecimal digits. */
  readonly hash: string;
  /** The size of the body. Small functions share a hash by chance. */
  readonly tokens: number;
}

/** Of a function's body. `lines` are those of its file. */
export function structuralFingerprint(lines: readonly string[], symbol: FunctionPlace): Fingerprint {
  const tokens = tokensOf(lines, symbol);
  const halves = structureOf(tokens).map((half) => half.toString(16).padStart(8, '0'));
  return { hash: halves.join(''), tokens: tokens.shapes.length - tokens.bodyStart };
}
