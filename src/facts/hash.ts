const OFFSET_BASIS = 0x811c9dc5;
const PRIME = 0x01000193;

/**
 * FNV-1a, as a positive 30-bit number: small enough that V8 never boxes it.
 * It only ever narrows a search or widens a relink, so a collision costs time and not correctness.
 */
export function hashText(text: string, seed: number = OFFSET_BASIS): number {
  let hash = seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), PRIME);
  return finish(hash);
}

export function hashPair(first: number, second: number): number {
  return finish(Math.imul(first, PRIME) ^ Math.imul(second, 0x9e3779b1));
}

function finish(hash: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return (mixed ^ (mixed >>> 13)) >>> 2 || 1;
}
