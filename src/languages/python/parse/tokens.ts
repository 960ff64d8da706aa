/**
 * The tokens of the text being parsed, in arrays that serve one text after another.
 *
 * Invariant: a parse never yields or starts another, so one set of arrays is enough for a thread.
 */

/** An enum, because the bundler writes its members as numbers and a `switch` over them becomes a jump table. */
export enum Token {
  Name,
  Integer,
  Float,
  StringStart,
  Ellipsis,
  True,
  False,
  None,
  OpenParen,
  OpenBracket,
  OpenBrace,
  Lambda,
  Await,
  Not,
  Tilde,
  Plus,
  Minus,
  /** The last of the tokens that can start an expression. */
  Star,
  Power,
  Slash,
  /** `//` and `%`. */
  Division,
  At,
  Shift,
  Ampersand,
  Caret,
  Pipe,
  Comparison,
  In,
  Is,
  And,
  Or,
  If,
  Else,
  Elif,
  For,
  While,
  Try,
  Except,
  Finally,
  With,
  As,
  Async,
  Def,
  Class,
  Return,
  Yield,
  Raise,
  Assert,
  Del,
  Pass,
  Break,
  Continue,
  Import,
  From,
  Global,
  Nonlocal,
  CloseParen,
  CloseBracket,
  CloseBrace,
  Dot,
  Comma,
  Colon,
  Semicolon,
  Arrow,
  Assign,
  AugmentedAssign,
  Walrus,
  StringContent,
  StringEnd,
  FieldStart,
  Conversion,
  FormatStart,
  FormatEnd,
  FieldEnd,
  /** Empty, after the line's last token or comment. */
  Newline,
  Indent,
  /** Empty, after the block's last token or comment. */
  Dedent,
  End,
}

const INITIAL_CAPACITY = 1 << 14;

export let kinds = new Uint8Array(INITIAL_CAPACITY);
export let starts = new Int32Array(INITIAL_CAPACITY);
export let ends = new Int32Array(INITIAL_CAPACITY);
export let tokenCount = 0;

export function clearTokens(): void {
  tokenCount = 0;
}

export function addToken(kind: Token, start: number, end: number): void {
  if (tokenCount === kinds.length) grow();
  kinds[tokenCount] = kind;
  starts[tokenCount] = start;
  ends[tokenCount++] = end;
}

function grow(): void {
  kinds = copyInto(new Uint8Array(tokenCount * 2), kinds);
  starts = copyInto(new Int32Array(tokenCount * 2), starts);
  ends = copyInto(new Int32Array(tokenCount * 2), ends);
}

function copyInto<Items extends Uint8Array | Int32Array>(larger: Items, items: Items): Items {
  larger.set(items);
  return larger;
}

export function kindAt(index: number): Token {
  return kinds[index]!;
}

/** Made once, since nobody reads its stack. */
export const GAVE_UP = new Error('The text is not Python that the direct parser reads.');

export function giveUp(): never {
  throw GAVE_UP;
}
