/** Character codes, and the words and numbers that are made of them. */
import { addToken, giveUp, Token } from './tokens.js';

export enum Char {
  End = 0,
  Tab = 9,
  LineFeed = 10,
  FormFeed = 12,
  Return = 13,
  Space = 32,
  Bang = 33,
  DoubleQuote = 34,
  Hash = 35,
  Percent = 37,
  Ampersand = 38,
  Quote = 39,
  OpenParen = 40,
  CloseParen = 41,
  Star = 42,
  Plus = 43,
  Comma = 44,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Colon = 58,
  Semicolon = 59,
  Less = 60,
  Equals = 61,
  Greater = 62,
  At = 64,
  OpenBracket = 91,
  Backslash = 92,
  CloseBracket = 93,
  Caret = 94,
  Underscore = 95,
  OpenBrace = 123,
  Pipe = 124,
  CloseBrace = 125,
  Tilde = 126,
  LastAscii = 127,
}

// How far past the end the scanner may look.
const PADDING = 8;

/** The text being scanned, then `End`. An array is quicker to read than a string, and to compile code for. */
export let chars = new Uint16Array(1 << 16);

export function loadChars(text: string): void {
  if (chars.length < text.length + PADDING) chars = new Uint16Array(text.length * 2 + PADDING);
  Buffer.from(chars.buffer).write(text, 'utf16le');
  chars.fill(Char.End, text.length, text.length + PADDING);
}

/** By code: 1 for an ASCII letter, digit or underscore. */
export const IS_WORD_PART = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));

const KEYWORDS: Readonly<Record<string, Token>> = {
  False: Token.False,
  None: Token.None,
  True: Token.True,
  and: Token.And,
  as: Token.As,
  assert: Token.Assert,
  async: Token.Async,
  await: Token.Await,
  break: Token.Break,
  class: Token.Class,
  continue: Token.Continue,
  def: Token.Def,
  del: Token.Del,
  elif: Token.Elif,
  else: Token.Else,
  except: Token.Except,
  finally: Token.Finally,
  for: Token.For,
  from: Token.From,
  global: Token.Global,
  if: Token.If,
  import: Token.Import,
  in: Token.In,
  is: Token.Is,
  lambda: Token.Lambda,
  nonlocal: Token.Nonlocal,
  not: Token.Not,
  or: Token.Or,
  pass: Token.Pass,
  raise: Token.Raise,
  return: Token.Return,
  try: Token.Try,
  while: Token.While,
  with: Token.With,
  yield: Token.Yield,
};

/** No two keywords share their first letter, last letter and length. */
function slotOf(first: number, last: number, length: number): number {
  return ((first & 63) << 8) | ((last & 31) << 3) | (length & 7);
}

const KEYWORD_SLOTS = new Uint8Array(1 << 14);
const SPELLINGS = Array.from({ length: Token.End }, () => '');
for (const [word, kind] of Object.entries(KEYWORDS)) {
  KEYWORD_SLOTS[slotOf(word.charCodeAt(0), word.charCodeAt(word.length - 1), word.length)] = kind;
  SPELLINGS[kind] = word;
}

export function kindOfWord(text: string, start: number, end: number): Token {
  const kind: Token = KEYWORD_SLOTS[slotOf(chars[start]!, chars[end - 1]!, end - start)]!;
  if (kind === Token.Name) return kind;
  const word = SPELLINGS[kind]!;
  return text.slice(start, end) === word ? kind : Token.Name;
}

const UNICODE_NAME = /[_\p{XID_Start}]\p{XID_Continue}*/uy;

/** For a name that is not all ASCII. Like every `scan` function, it returns the offset after what it read. */
export function scanUnicodeName(text: string, start: number): number {
  UNICODE_NAME.lastIndex = start;
  if (!UNICODE_NAME.test(text)) giveUp();
  addToken(kindOfWord(text, start, UNICODE_NAME.lastIndex), start, UNICODE_NAME.lastIndex);
  return UNICODE_NAME.lastIndex;
}

export function isDigit(char: Char): boolean {
  return char >= Char.Zero && char <= Char.Nine;
}

const DIGITS = String.raw`\d(?:_?\d)*`;
const FLOAT = new RegExp(
  String.raw`(?:(?:${DIGITS}\.(?:${DIGITS})?|\.${DIGITS})(?:e[-+]?${DIGITS})?|${DIGITS}e[-+]?${DIGITS})j?`,
  'iy',
);
const INTEGER = new RegExp(
  String.raw`0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|${DIGITS}j|[1-9](?:_?\d)*|0(?:_?0)*`,
  'iy',
);

export function scanNumber(text: string, start: number): number {
  let end = start;
  while (isDigit(chars[end]!)) end++;
  let kind = Token.Integer;
  const next = chars[end]!;
  const isPlain = next !== Char.Dot && !continuesWord(next) && (end === start + 1 || chars[start] !== Char.Zero);
  if (!isPlain) {
    FLOAT.lastIndex = INTEGER.lastIndex = start;
    if (FLOAT.test(text)) kind = Token.Float;
    else if (!INTEGER.test(text)) giveUp();
    end = kind === Token.Float ? FLOAT.lastIndex : INTEGER.lastIndex;
    if (continuesWord(chars[end]!)) giveUp();
  }
  addToken(kind, start, end);
  return end;
}

function continuesWord(char: Char): boolean {
  return char > Char.LastAscii || IS_WORD_PART[char] === 1;
}
