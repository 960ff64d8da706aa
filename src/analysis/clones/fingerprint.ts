/** What stays the same when a function is renamed, moved, reformatted, or given other names and literals. */
import { hashPair } from '../../facts/hash.js';
import type { Tokens } from './tokens.js';

/** Two hashes of 30 bits, since one would collide among the functions of a large repository. */
export function structureOf({ shapes, bodyStart }: Tokens): readonly [number, number] {
  let [first, second] = [1, shapes.length - bodyStart];
  for (let at = bodyStart; at < shapes.length; at++) {
    first = hashPair(first, shapes[at] as number);
    second = hashPair(shapes[at] as number, second);
  }
  return [first, second];
}
