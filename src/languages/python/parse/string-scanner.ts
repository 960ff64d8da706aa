/** String literals to tokens. The code in a formatted string's fields joins the other tokens, in order. */
import { Char, chars } from './characters.js';
import { scanCode } from './scanner.js';
import { addToken, giveUp, Token } from './tokens.js';

enum Prefix {
  Plain = 0,
  Raw = 1,
  Bytes = 2,
  Formatted = 4,
}

const PREFIXES = new Map<string, number>([
  ['u', Prefix.Plain],
  ['r', Prefix.Raw],
  ['b', Prefix.Bytes],
  ['br', Prefix.Bytes | Prefix.Raw],
  ['rb', Prefix.Bytes | Prefix.Raw],
  ...['f', 't'].flatMap((letter): [string, number][] => [
    [letter, Prefix.Formatted],
    [`${letter}r`, Prefix.Formatted | Prefix.Raw],
    [`r${letter}`, Prefix.Formatted | Prefix.Raw],
  ]),
]);

// Python has the same kind of limit on fields within fields.
const MAX_FIELD_DEPTH = 8;
const CHARACTER_NAME = /\{[\w -]+\}/y;

let fieldDepth = 0;

export function resetStringScanner(): void {
  fieldDepth = 0;
}

export function isStringPrefix(text: string, start: number, end: number): boolean {
  return end - start <= 2 && PREFIXES.has(text.slice(start, end).toLowerCase());
}

/** The prefix, if there is one, lies between `start` and `quoteStart`. */
export function scanString(text: string, start: number, quoteStart: number): number {
  const prefix = start === quoteStart ? Prefix.Plain : PREFIXES.get(text.slice(start, quoteStart).toLowerCase())!;
  const isFormatted = (prefix & Prefix.Formatted) !== 0;
  const quote = chars[quoteStart]!;
  const quoteLength = isTripled(quoteStart, quote) ? 3 : 1;
  const length = text.length;
  let offset = quoteStart + quoteLength;
  let contentStart = offset;
  addToken(Token.StringStart, start, offset);
  while (offset < length) {
    const char: Char = chars[offset]!;
    if (char === quote && (quoteLength === 1 || isTripled(offset, quote))) {
      if (offset > contentStart) addToken(Token.StringContent, contentStart, offset);
      addToken(Token.StringEnd, offset, offset + quoteLength);
      return offset + quoteLength;
    }
    if (char === Char.Backslash) offset = skipEscape(text, offset + 1, prefix);
    else if (char === Char.LineFeed && quoteLength === 1) break;
    else if (!isFormatted || (char !== Char.OpenBrace && char !== Char.CloseBrace)) offset++;
    else if (chars[offset + 1] === char) offset += 2;
    else if (char === Char.CloseBrace) break;
    else {
      if (offset > contentStart) addToken(Token.StringContent, contentStart, offset);
      contentStart = offset = scanField(text, offset, quote);
    }
  }
  return giveUp();
}

function isTripled(offset: number, quote: Char): boolean {
  return chars[offset + 1] === quote && chars[offset + 2] === quote;
}

/** `offset` is after the backslash. */
function skipEscape(text: string, offset: number, prefix: number): number {
  const char = chars[offset]!;
  if (char === Char.Return) return offset + 2;
  if ((prefix & Prefix.Formatted) !== 0 && (char === Char.OpenBrace || char === Char.CloseBrace)) return offset;
  if ((prefix & Prefix.Raw) !== 0) return offset + 1;
  const letter = text[offset];
  // These mean nothing in bytes, where tree-sitter skips the character after them, even a quote.
  if ((prefix & Prefix.Bytes) !== 0 && (letter === 'N' || letter === 'u' || letter === 'U')) giveUp();
  if (letter !== 'N') return offset + 1;
  CHARACTER_NAME.lastIndex = offset + 1;
  return CHARACTER_NAME.test(text) ? CHARACTER_NAME.lastIndex : giveUp();
}

/** `{value!r:>{width}}` */
function scanField(text: string, start: number, quote: Char): number {
  if (++fieldDepth > MAX_FIELD_DEPTH) giveUp();
  addToken(Token.FieldStart, start, start + 1);
  let offset = scanCode(text, start + 1, true);
  if (chars[offset] === Char.Bang) {
    if (!'rsa'.includes(text[offset + 1] ?? '?')) giveUp();
    addToken(Token.Conversion, offset, offset + 2);
    offset += 2;
  }
  if (chars[offset] === Char.Colon) offset = scanFormat(text, offset, quote);
  if (chars[offset] !== Char.CloseBrace) giveUp();
  addToken(Token.FieldEnd, offset, offset + 1);
  fieldDepth--;
  return offset + 1;
}

function scanFormat(text: string, start: number, quote: Char): number {
  let offset = start + 1;
  // Tree-sitter reads `:=` as an assignment even here.
  if (chars[offset] === Char.Equals) giveUp();
  addToken(Token.FormatStart, start, offset);
  for (let char = chars[offset]!; char !== Char.CloseBrace; char = chars[offset]!) {
    if (char < Char.Space || char === quote || char === Char.Backslash) giveUp();
    offset = char === Char.OpenBrace ? scanField(text, offset, quote) : offset + 1;
  }
  addToken(Token.FormatEnd, offset, offset);
  return offset;
}
