/** The parser's place among the tokens. It only moves forward. */
import { NO_CHILDREN, type Node } from '../../common/direct-nodes.js';
import { ends, giveUp, kinds, starts, Token } from './tokens.js';

// Far below what overflows the stack, so that what is accepted never depends on the stack's size.
const MAX_DEPTH = 200;

let source = '';
let depth = 0;
export let position = 0;
/** The kind of the token at `position`. */
export let kind: Token = Token.End;

export function startReading(text: string): void {
  source = text;
  depth = position = 0;
  kind = kinds[0]!;
}

/** Moves past the current token, and returns its start. */
export function advance(): number {
  kind = kinds[position + 1]!;
  return starts[position++]!;
}

export function peek(distance: number): Token {
  return kinds[position + distance]!;
}

export function at(expected: Token): boolean {
  return kind === expected;
}

export function accept(expected: Token): boolean {
  if (kind !== expected) return false;
  kind = kinds[++position]!;
  return true;
}

/** Returns the token's start. */
export function expect(expected: Token): number {
  if (kind !== expected) giveUp();
  kind = kinds[position + 1]!;
  return starts[position++]!;
}

export function nextStart(): number {
  return starts[position]!;
}

export function tokenText(): string {
  return source.slice(starts[position], ends[position]);
}

/** For the names that are keywords only in some places. */
export function atWord(word: string): boolean {
  const start = starts[position]!;
  return ends[position]! - start === word.length && kind === Token.Name && source.startsWith(word, start);
}

/** Moves past the current token, and returns it as a node. */
export function leaf(type: string, field: string): Node {
  kind = kinds[position + 1]!;
  return { type, field, start: starts[position]!, end: ends[position++]!, children: NO_CHILDREN };
}

export function identifier(field: string): Node {
  return kind === Token.Name ? leaf('identifier', field) : giveUp();
}

/** A node that ends with the last token read. */
export function finish(type: string, start: number, children: readonly Node[]): Node {
  return { type, field: '', start, end: ends[position - 1]!, children };
}

/** Every cycle of calls in the parser passes through here, except that of blocks, which indentation bounds. */
export function descend(): void {
  if (++depth > MAX_DEPTH) giveUp();
}

export function ascend(): void {
  depth--;
}
