/**
 * Cuts a function into tokens without parsing it.
 *
 * Invariant: comments, docstrings, line breaks, semicolons and trailing commas leave no token, so a formatter changes
 * none.
 */
import { hashPair, hashText } from '../../facts/hash.js';
import type { CodeSymbol } from '../../graph/model.js';
import { lexiconOf, type Lexicon } from './lexicon.js';

/** The shapes of what is not structure. Punctuation has its character's code, and a keyword its hash. */
export const Shape = { Name: 1, Literal: 2, Arrow: 3, Indent: 4, Dedent: 5, Member: 6 } as const;

export interface Tokens {
  readonly shapes: readonly number[];
  /** The hash of each name and literal. It is negative for literals such as `1` that all code has, and 0 for the rest. */
  readonly texts: readonly number[];
  readonly lines: readonly number[];
  /** The position of the first token after the signature. */
  readonly bodyStart: number;
}

export type FunctionPlace = Pick<CodeSymbol, 'line' | 'column' | 'endLine'> & {
  readonly file: Pick<CodeSymbol['file'], 'family'>;
};

const codeOf = (character: string): number => character.charCodeAt(0);
export const OPEN_PARENTHESIS = codeOf('(');
const [NEWLINE, SPACE, COMMA, SEMICOLON, COLON] = [codeOf('\n'), codeOf(' '), codeOf(','), codeOf(';'), codeOf(':')];
const [DOT, EQUALS, GREATER, MINUS] = [codeOf('.'), codeOf('='), codeOf('>'), codeOf('-')];
const [OPEN_BRACE, CLOSE_BRACE, ZERO, NINE] = [codeOf('{'), codeOf('}'), codeOf('0'), codeOf('9')];

const ASCII = 128;
const tableOf = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: ASCII }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
const [IS_WORD, OPENS, CLOSES] = [tableOf(/[\w$]/), tableOf(/[([{]/), tableOf(/[)\]}]/)];
const NO_BREAK_SPACE = 0xa0;
const isWord = (code: number): boolean => (code < ASCII ? IS_WORD[code] === 1 : code > NO_BREAK_SPACE);
const CONSTANTS = new Set(
  'true false null nil undefined None True False NULL nullptr'.split(' ').map((w) => hashText(w)),
);
const STRING_PREFIX = /^[rbfuLR]{1,2}$/;

/** A slash after this divides, or closes a tag. After anything else it starts a regular expression. */
function endsValue(shape: number): boolean {
  return shape === Shape.Name || shape === Shape.Literal || shape === codeOf('<') || CLOSES[shape] === 1;
}

function endOfMatch(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

class Scanner {
  readonly shapes: number[] = [];
  readonly texts: number[] = [];
  readonly lines: number[] = [];
  /** The positions of the punctuation that is outside all brackets. */
  readonly outer: number[] = [];
  /** The position of the first token on a later line than the signature's. */
  secondStatement = 0;
  #depth = 0;
  /** Where the line starts, until it has had a token. */
  #lineStart = -1;
  readonly #indents: number[] = [];

  constructor(
    private readonly text: string,
    private readonly lexicon: Lexicon,
    private line: number,
  ) {}

  /** A callback ends where the call that it is given to does. */
  scan(): void {
    const { text } = this;
    for (let at = 0; at < text.length && this.#depth >= 0;) {
      const code = text.charCodeAt(at);
      if (code === NEWLINE) this.line++;
      if (code === NEWLINE && this.#depth === 0) this.#lineStart = at + 1;
      if (code <= SPACE || code === SEMICOLON || code === NO_BREAK_SPACE) at++;
      else if (isWord(code)) at = this.#word(at, code);
      else at = (this.lexicon.openers.has(code) && this.#enclosed(at)) || this.#punctuation(at, code);
    }
    if (this.shapes.at(-1) === COMMA) this.#drop();
  }

  #add(at: number, shape: number, text = 0): void {
    if (this.#lineStart >= 0) this.#startStatement(at - this.#lineStart);
    this.shapes.push(shape);
    this.texts.push(text);
    this.lines.push(this.line);
  }

  #drop(): void {
    this.shapes.pop();
    this.texts.pop();
    this.lines.pop();
  }

  #startStatement(indent: number): void {
    this.#lineStart = -1;
    this.secondStatement ||= this.shapes.length;
    if (this.lexicon.body !== 'indent') return;
    const indents = this.#indents;
    for (; indents.length > 1 && indent < (indents.at(-1) as number); indents.pop()) this.#add(0, Shape.Dedent);
    if (indent > (indents.at(-1) ?? -1) && indents.push(indent) > 1) this.#add(0, Shape.Indent);
  }

  #word(start: number, first: number): number {
    const { text } = this;
    const isNumber = first >= ZERO && first <= NINE;
    let end = start + 1;
    for (let code; isWord((code = text.charCodeAt(end))) || (isNumber && code === DOT);) end++;
    const word = text.slice(start, end);
    if (word.length <= 2 && (text[end] === '"' || text[end] === "'") && STRING_PREFIX.test(word)) {
      const after = this.#enclosed(end, start);
      if (after) return after;
    }
    const hash = hashText(word);
    if (isNumber) this.#add(start, Shape.Literal, word.length > 1 ? hash : -hash);
    else if (this.shapes.at(-1) === Shape.Member) this.#add(start, Shape.Name, hash);
    else if (this.lexicon.keywords.has(hash)) this.#add(start, hash);
    else if (CONSTANTS.has(hash)) this.#add(start, Shape.Literal, -hash);
    else this.#add(start, Shape.Name, hash);
    return end;
  }

  /** The end of the comment or quoted text at `at`, or 0. */
  #enclosed(at: number, start = at): number {
    const { text, lexicon } = this;
    const afterComment = endOfMatch(lexicon.comment, text, at);
    if (afterComment === at && text[at] === '/' && endsValue(this.shapes.at(-1) ?? 0)) return 0;
    const end = afterComment > at ? afterComment : endOfMatch(lexicon.quoted, text, at);
    if (end === at) return 0;
    if (afterComment === at) this.#quoted(start, text.slice(at + 1, end - 1));
    for (let inside = at; inside < end; inside++) if (text.charCodeAt(inside) === NEWLINE) this.line++;
    return end;
  }

  #quoted(start: number, content: string): void {
    const startsLine = this.#lineStart >= 0;
    const isDocstring = startsLine && this.lexicon.body === 'indent';
    if (isDocstring) return;
    const hash = content === '' ? -1 : hashText(content);
    // A formatter may cut a long string into adjacent ones.
    if (startsLine || this.shapes.at(-1) !== Shape.Literal) this.#add(start, Shape.Literal, hash);
    else this.texts.push(hashPair(this.texts.pop() ?? 0, hash));
  }

  #punctuation(at: number, code: number): number {
    const isArrow = (code === EQUALS || code === MINUS) && this.text.charCodeAt(at + 1) === GREATER;
    if (CLOSES[code]) {
      if (this.shapes.at(-1) === COMMA) this.#drop();
      if (--this.#depth < 0) return at + 1;
    }
    const isMember = code === DOT || (isArrow && code === MINUS);
    this.#add(at, isMember ? Shape.Member : isArrow ? Shape.Arrow : code);
    if (this.#depth === 0) this.outer.push(this.shapes.length - 1);
    if (OPENS[code]) this.#depth++;
    return at + (isArrow ? 2 : 1);
  }
}

function bodyStartOf({ shapes, outer, secondStatement }: Scanner, { body }: Lexicon): number {
  const after = (shape: number, from = 0): number | undefined => {
    const found = outer.find((at) => at >= from && shapes[at] === shape);
    return found === undefined ? undefined : found + 1;
  };
  if (body === 'end') return secondStatement;
  if (body === 'indent') return after(COLON) ?? 0;
  if (body === 'assigned') return Math.min(after(EQUALS) ?? shapes.length, (after(OPEN_BRACE) ?? Infinity) - 1);
  // Types in the signature, and overloads before it, can hold braces too.
  const block = outer.findLast((at) => shapes[at] === OPEN_BRACE);
  const isBlock = block !== undefined && shapes.at(-1) === CLOSE_BRACE && shapes[block - 1] !== COLON;
  if (isBlock) return block;
  return after(Shape.Arrow, after(EQUALS)) ?? after(Shape.Arrow) ?? block ?? after(EQUALS) ?? shapes.length;
}

/** From the function's name on, so its decorators and modifiers are left out. `lines` are those of its file. */
export function tokensOf(lines: readonly string[], { line, column, endLine, file }: FunctionPlace): Tokens {
  const lexicon = lexiconOf(file.family);
  const text = lines.slice(line - 1, endLine).join('\n');
  const scanner = new Scanner(text.slice(column - 1), lexicon, line);
  scanner.scan();
  return {
    shapes: scanner.shapes,
    texts: scanner.texts,
    lines: scanner.lines,
    bodyStart: bodyStartOf(scanner, lexicon),
  };
}
