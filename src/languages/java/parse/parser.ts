/** The state of one parse, and the steps that every part of the grammar uses. */
import { childrenBetween, giveUp, NO_CHILDREN, node, type Node } from '../../common/direct-nodes.js';
import { scan, Slot } from './scanner.js';
import { SPELLING_OF_STATE, Token } from './tokens.js';

// Far beyond what people write, and far short of the end of the stack.
const MAX_DEPTH = 400;

/** A place is where a token's numbers start. This is the distance from one to the next. */
export const enum Place {
  None = -1,
  Next = Slot.Count,
}

export class Parser {
  readonly text: string;
  readonly comments: Node[] = [];
  /** Of the current token. */
  place = 0;
  /** The place of the arrow that ends the `case` label being read, which is no lambda's. */
  labelArrow: number = Place.None;
  /** Taken before a node's first child is added, and given to `close`. */
  mark = 0;
  private readonly tokens: Int32Array;
  /** The children so far of every open node, end to end, so that each node gets an array of its exact size. */
  private readonly pending: Node[] = [];
  private depth = 0;

  constructor(text: string) {
    this.text = text;
    this.tokens = scan(text, this.comments);
  }

  kindAt(place: number): Token {
    return this.tokens[place]!;
  }

  peek(ahead = 0): Token {
    return this.tokens[this.place + ahead * Place.Next]!;
  }

  /** Of an operator or a keyword other than `(`. Empty for an ordinary name. */
  spellingAt(place: number): string {
    return SPELLING_OF_STATE[this.tokens[place + Slot.Detail]!]!;
  }

  /** The place after the parenthesis that closes the one at `place`. */
  afterGroup(place: number): number {
    return this.tokens[place + Slot.Detail]! + Place.Next;
  }

  /** Whether nothing stands between the token at `place` and the one before it. */
  isJoined(place: number): boolean {
    return this.tokens[place + Slot.Start] === this.tokens[place - Place.Next + Slot.End];
  }

  start(): number {
    return this.tokens[this.place + Slot.Start]!;
  }

  at(token: Token): boolean {
    return this.kindAt(this.place) === token;
  }

  atWord(word: string): boolean {
    return this.at(Token.Name) && this.spellingAt(this.place) === word;
  }

  next(): void {
    this.place += Place.Next;
  }

  skip(token: Token): boolean {
    if (!this.at(token)) return false;
    this.next();
    return true;
  }

  expect(token: Token): void {
    if (!this.at(token)) giveUp();
    this.next();
  }

  descend(): void {
    if (++this.depth > MAX_DEPTH) giveUp();
  }

  ascend(): void {
    this.depth--;
  }

  /** Makes a leaf of the current token. */
  take(type: string, field = ''): Node {
    const { tokens, place } = this;
    this.place = place + Place.Next;
    return { type, field, start: tokens[place + Slot.Start]!, end: tokens[place + Slot.End]!, children: NO_CHILDREN };
  }

  /** A leaf whose type is its spelling. */
  takeKeyword(field = ''): Node {
    return this.take(this.spellingAt(this.place), field);
  }

  takeName(field = '', type = 'identifier'): Node {
    return this.at(Token.Name) ? this.take(type, field) : giveUp();
  }

  add(child: Node | undefined, field = ''): void {
    if (child === undefined) return;
    if (field !== '') child.field = field;
    this.pending[this.mark++] = child;
  }

  /** Makes a node that ends with the last token read. */
  finish(type: string, start: number, children: readonly Node[] = NO_CHILDREN): Node {
    return node(type, start, this.tokens[this.place - Place.Next + Slot.End] ?? 0, children);
  }

  /** Like `finish`, with the children added since `mark`. */
  close(type: string, start: number, mark: number): Node {
    const children = childrenBetween(this.pending, mark, this.mark);
    this.mark = mark;
    return this.finish(type, start, children);
  }

  /** One or more items with a separator between them, as children of the open node. */
  addEach(item: (p: Parser) => Node | undefined, separator: Token = Token.Comma, field = ''): void {
    do this.add(item(this), field);
    while (this.skip(separator));
  }

  /** Any number of items with commas between them, from an opening token to a closing one. */
  list(type: string, opening: Token, item: (p: Parser) => Node | undefined, closing: Token): Node {
    const start = this.start();
    const mark = this.mark;
    this.expect(opening);
    if (!this.at(closing)) this.addEach(item);
    this.expect(closing);
    return this.close(type, start, mark);
  }
}
