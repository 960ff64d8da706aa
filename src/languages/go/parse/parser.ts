/** The state of one parse, and the steps that every part of the grammar uses. */
import { splitAtEscapes } from './literals.js';
import { childrenBetween, giveUp, NO_CHILDREN, node, type Node } from '../../common/direct-nodes.js';
import { Scanner } from './scanner.js';
import { Token } from './tokens.js';

// Far beyond what people write, and far short of the end of the stack.
const MAX_DEPTH = 400;

export class Parser extends Scanner {
  /** Between `if`, `for` or `switch` and its block, where a brace after a name opens that block. */
  inHeader = false;
  /**
   * How many types, and `.(type)` guards, were read in the place of a value and still lack a use: a conversion,
   * a composite literal, a type argument or a type switch. One left over at the end makes the text malformed.
   */
  unplaced = 0;
  /** The children so far of every open node, end to end, so that each node gets an array of its exact size. */
  private readonly pending: Node[] = [];
  /** Taken before a node's first child is added, and given to `close`. */
  mark = 0;
  private depth = 0;

  descend(): void {
    if (++this.depth > MAX_DEPTH) giveUp();
  }

  ascend(): void {
    this.depth--;
  }

  skip(token: Token): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  expect(token: Token): void {
    if (this.token !== token) giveUp();
    this.next();
  }

  skipTerminator(): boolean {
    if (this.token !== Token.LineEnd && this.token !== Token.Semicolon) return false;
    this.next();
    return true;
  }

  /** Makes a leaf of the current token. */
  take(type: string): Node {
    const leaf = node(type, this.start, this.end, NO_CHILDREN);
    this.next();
    return leaf;
  }

  takeName(type: string): Node {
    return this.token === Token.Name ? this.take(type) : giveUp();
  }

  atString(): boolean {
    return this.token === Token.String || this.token === Token.RawString;
  }

  takeString(): Node {
    const start = this.start + 1;
    const end = this.end - 1;
    const isRaw = this.token === Token.RawString;
    let parts = NO_CHILDREN;
    if (isRaw) parts = [node('raw_string_literal_content', start, end, NO_CHILDREN)];
    else if (this.token !== Token.String) giveUp();
    else if (this.hasEscapes) parts = splitAtEscapes(this.text, start, end);
    else if (start < end) parts = [node('interpreted_string_literal_content', start, end, NO_CHILDREN)];
    this.next();
    return this.finish(isRaw ? 'raw_string_literal' : 'interpreted_string_literal', start - 1, parts);
  }

  add(child: Node): void {
    this.pending[this.mark++] = child;
  }

  addField(field: string, child: Node): void {
    child.field = field;
    this.pending[this.mark++] = child;
  }

  /** Makes a node that ends with the last token read. */
  finish(type: string, start: number, children: readonly Node[]): Node {
    return node(type, start, this.previousEnd, children);
  }

  /** Like `finish`, with the children added since `mark`. */
  close(type: string, start: number, mark: number): Node {
    const children = childrenBetween(this.pending, mark, this.mark);
    this.mark = mark;
    return node(type, start, this.previousEnd, children);
  }
}
