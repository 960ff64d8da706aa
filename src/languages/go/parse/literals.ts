/** Where literals end. Each function takes the offset of the first character, and gives up on a malformed literal. */
import { giveUp, NO_CHILDREN, node, type Node } from '../../common/direct-nodes.js';
import { Token } from './tokens.js';

export const enum Code {
  Tab = 9,
  LineFeed = 10,
  CarriageReturn = 13,
  Space = 32,
  Quote = 34,
  Apostrophe = 39,
  Star = 42,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Seven = 55,
  Nine = 57,
  UpperU = 85,
  Backslash = 92,
  Underscore = 95,
  Backtick = 96,
  LowerA = 97,
  LowerF = 102,
  LowerU = 117,
  LowerX = 120,
  LowerZ = 122,
  LastAscii = 127,
  ByteOrderMark = 0xfeff,
}

const LOWER_CASE_BIT = 32;

const DECIMAL = String.raw`\d(?:_?\d)*`;
const HEX = String.raw`[\da-f](?:_?[\da-f])*`;
const EXPONENT = `[+-]?${DECIMAL}`;
const FLOAT = [
  String.raw`0x(?:_?${HEX}(?:\.(?:${HEX})?)?|\.${HEX})p${EXPONENT}`,
  String.raw`(?:${DECIMAL}\.(?:${DECIMAL})?|\.${DECIMAL})(?:e${EXPONENT})?`,
  `${DECIMAL}e${EXPONENT}`,
].join('|');
const INTEGER = String.raw`0x_?${HEX}|0b(?:_?[01])+|0o?(?:_?[0-7])+|0|[1-9](?:_?\d)*`;
const NUMBER = new RegExp(String.raw`(?:(${FLOAT})|${INTEGER}|${DECIMAL}(?=i))(i)?(?![\w.])`, 'iy');

export function isDigit(code: Code): boolean {
  return code >= Code.Zero && code <= Code.Nine;
}

function isHexDigit(code: Code): boolean {
  const lower: Code = code | LOWER_CASE_BIT;
  return isDigit(code) || (lower >= Code.LowerA && lower <= Code.LowerF);
}

export function codeAt(text: string, offset: number): Code {
  return text.charCodeAt(offset);
}

/** Nearly every number is a run of decimal or hexadecimal digits. For any other, the result is `start`. */
export function endOfPlainInteger(text: string, start: number): number {
  let end = start;
  if (codeAt(text, start) !== Code.Zero) while (isDigit(codeAt(text, end))) end++;
  else if (codeAt(text, ++end) === Code.LowerX && isHexDigit(codeAt(text, end + 1))) {
    end += 2;
    while (isHexDigit(codeAt(text, end))) end++;
  }
  const next = codeAt(text, end);
  const lower: Code = next | LOWER_CASE_BIT;
  const isLetter = lower >= Code.LowerA && lower <= Code.LowerZ;
  return isLetter || isDigit(next) || next === Code.Dot || next === Code.Underscore ? start : end;
}

export function matchNumber(text: string, start: number): { token: Token; end: number } {
  NUMBER.lastIndex = start;
  const match = NUMBER.exec(text) ?? giveUp();
  if (match[2] === 'I') giveUp();
  return { token: match[2] ? Token.Imaginary : match[1] ? Token.Float : Token.Integer, end: NUMBER.lastIndex };
}

export function endOfEscape(text: string, start: number): number {
  const letter = codeAt(text, start + 1);
  const isOctal = isDigit(letter);
  const length = isOctal || letter === Code.LowerX ? 4 : letter === Code.LowerU ? 6 : letter === Code.UpperU ? 10 : 2;
  if (length === 2 && !`abfnrtv\\'"`.includes(text[start + 1] ?? ' ')) giveUp();
  for (let offset = start + (isOctal ? 1 : 2); offset < start + length; offset++) {
    const code = codeAt(text, offset);
    if (!(isOctal ? code >= Code.Zero && code <= Code.Seven : isHexDigit(code))) giveUp();
  }
  return start + length;
}

export function endOfRune(text: string, start: number): number {
  const code = codeAt(text, start + 1);
  if (code === Code.Apostrophe || code === Code.LineFeed) giveUp();
  const isPair = (code & 0xfc00) === 0xd800;
  const end = code === Code.Backslash ? endOfEscape(text, start + 1) : start + (isPair ? 3 : 2);
  return codeAt(text, end) === Code.Apostrophe ? end + 1 : giveUp();
}

/** The runs of text and the escapes between two quotes. */
export function splitAtEscapes(text: string, start: number, end: number): Node[] {
  const parts: Node[] = [];
  for (let from = start, to = start; from < end; from = to) {
    const isEscape = codeAt(text, from) === Code.Backslash;
    if (isEscape) to = endOfEscape(text, from);
    else while (to < end && codeAt(text, to) !== Code.Backslash) to++;
    parts.push(node(isEscape ? 'escape_sequence' : 'interpreted_string_literal_content', from, to, NO_CHILDREN));
  }
  return parts;
}
