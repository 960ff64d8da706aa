/** Reads one token at a time into its own fields, and collects the comments that it passes. */
import { IN_NAME, START, STOP } from '../../common/token-automaton.js';
import { Code, codeAt, endOfEscape, endOfPlainInteger, endOfRune, isDigit, matchNumber } from './literals.js';
import { giveUp, NO_CHILDREN, node, type Node } from '../../common/direct-nodes.js';
import { endsLine, SPELLING_OF_STATE, Token, TOKEN_OF_STATE, TRANSITIONS } from './tokens.js';

// The letters and digits that Go and the tolerant parser's grammar both allow in a name.
const UNICODE_NAME = /(?:_|(?=\p{XID_Start})\p{L})(?:(?=\p{XID_Continue})[\p{L}\p{Nd}_])*/uy;

export class Scanner {
  readonly text: string;
  readonly comments: Node[] = [];
  token: Token = Token.LineEnd;
  start = 0;
  end = 0;
  /** Where the token before this one ended, and so the node that was just read. */
  previousEnd = 0;
  /** Of an operator, a keyword or a predeclared value. Empty for another name. */
  spelling = '';
  /** Of a string. */
  hasEscapes = false;

  constructor(text: string) {
    this.text = text;
    if (codeAt(text, 0) === Code.ByteOrderMark) this.end = 1;
  }

  /**
   * Long on purpose. V8 would copy a shorter method into each of its many callers, and compiling those copies takes
   * longer than parsing megabytes.
   */
  next(): void {
    const text = this.text;
    const length = text.length;
    let offset = this.end;
    this.previousEnd = offset;
    let code: Code;
    for (;;) {
      if (offset >= length) return this.found(Token.End, length, length);
      code = text.charCodeAt(offset);
      if (code === Code.Space || code === Code.Tab || code === Code.CarriageReturn) offset++;
      else if (code === Code.LineFeed) {
        // Tree-sitter's terminator includes the empty lines that follow, which shows in where statement lists end.
        const lineEnd = offset;
        while (code === Code.LineFeed && ++offset < length) code = text.charCodeAt(offset);
        if (endsLine(this.token)) return this.found(Token.LineEnd, lineEnd, offset);
      } else if (code === Code.Slash) {
        const opening = offset;
        const second = codeAt(text, opening + 1);
        if (second === Code.Slash) {
          offset = text.indexOf('\n', opening);
          if (offset < 0) offset = length;
        } else if (second === Code.Star) {
          offset = text.indexOf('*/', opening + 2) + 2;
          if (offset < 2) giveUp();
        } else break;
        this.comments.push(node('comment', opening, offset, NO_CHILDREN));
      } else break;
    }

    const start = offset;
    let state = START;
    while (code <= Code.LastAscii) {
      const following = TRANSITIONS[(state << 7) | code]!;
      if (following === STOP) break;
      state = following;
      if (++offset === length) break;
      code = text.charCodeAt(offset);
    }
    const token = TOKEN_OF_STATE[state]!;
    if (code > Code.LastAscii && (state === START || TRANSITIONS[(state << 7) | Code.Zero] === IN_NAME))
      return this.scanUnicodeName(start);
    if (state === START) return this.scanLiteral(start, code);
    if (token === Token.Dot && isDigit(code)) return this.scanNumber(start);
    this.token = token;
    this.start = start;
    this.end = offset;
    this.spelling = SPELLING_OF_STATE[state]!;
  }

  /** Runs `read`, then returns to the current token, which must not be a line's end. */
  lookAhead(read: (scanner: Scanner) => boolean): boolean {
    const { start, previousEnd } = this;
    const commentCount = this.comments.length;
    const result = read(this);
    this.comments.length = commentCount;
    this.end = start;
    this.next();
    this.previousEnd = previousEnd;
    return result;
  }

  /** A method, since the compiler would take a comparison of the field to hold after `next`. */
  at(token: Token): boolean {
    return this.token === token;
  }

  private found(token: Token, start: number, end: number): void {
    this.token = token;
    this.start = start;
    this.end = end;
  }

  private scanUnicodeName(start: number): void {
    UNICODE_NAME.lastIndex = start;
    if (!UNICODE_NAME.test(this.text)) giveUp();
    this.spelling = '';
    this.found(Token.Name, start, UNICODE_NAME.lastIndex);
  }

  private scanLiteral(start: number, first: Code): void {
    if (first === Code.Quote) this.scanString(start);
    else if (isDigit(first)) this.scanNumber(start);
    else if (first === Code.Apostrophe) this.found(Token.Rune, start, endOfRune(this.text, start));
    else if (first !== Code.Backtick) giveUp();
    else this.found(Token.RawString, start, this.text.indexOf('`', start + 1) + 1 || giveUp());
  }

  private scanNumber(start: number): void {
    const end = endOfPlainInteger(this.text, start);
    if (end > start) return this.found(Token.Integer, start, end);
    const match = matchNumber(this.text, start);
    this.found(match.token, start, match.end);
  }

  private scanString(start: number): void {
    const text = this.text;
    this.hasEscapes = false;
    for (let offset = start + 1; offset < text.length;) {
      const code: Code = text.charCodeAt(offset);
      if (code === Code.Quote) return this.found(Token.String, start, offset + 1);
      if (code === Code.LineFeed) break;
      if (code === Code.Backslash) {
        this.hasEscapes = true;
        offset = endOfEscape(text, offset);
      } else offset++;
    }
    giveUp();
  }
}
