/** Reads all of a file's tokens into flat arrays, since Java tells a type from a value only by what comes after it. */
import { giveUp, NO_CHILDREN, node, type Node } from '../../common/direct-nodes.js';
import { IN_NAME, START, STOP } from '../../common/token-automaton.js';
import { Token, TOKEN_OF_STATE, TRANSITIONS } from './tokens.js';

const enum Code {
  Tab = 9,
  LineFeed = 10,
  CarriageReturn = 13,
  Space = 32,
  Quote = 34,
  Apostrophe = 39,
  Star = 42,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  LastAscii = 127,
  ByteOrderMark = 0xfeff,
}

/** The numbers that are kept for each token. */
export const enum Slot {
  Kind,
  Start,
  End,
  /** The automaton's last state, or for an opening parenthesis the place of its closing one. */
  Detail,
  Count,
}

const DIGITS = String.raw`\d(?:_*\d)*`;
const HEX = String.raw`[\da-f](?:_*[\da-f])*`;
const EXPONENT = `[+-]?${DIGITS}`;
const FLOAT = [
  String.raw`0x(?:${HEX}\.?|(?:${HEX})?\.${HEX})p${EXPONENT}[fd]?`,
  String.raw`(?:${DIGITS}\.(?:${DIGITS})?|\.${DIGITS})(?:e${EXPONENT})?[fd]?`,
  `${DIGITS}(?:e${EXPONENT}[fd]?|[fd])`,
].join('|');
const INTEGER = String.raw`(?:0x${HEX}|0b[01](?:_*[01])*|0(?:_*[0-7])*|[1-9](?:_*\d)*)l?`;
const FLOAT_LITERAL = new RegExp(String.raw`(?:${FLOAT})(?![\w$.])`, 'iy');
const INTEGER_LITERAL = new RegExp(String.raw`${INTEGER}(?![\w$.])`, 'iy');
const ESCAPE = String.raw`\\(?:[btnfrs"'\\]|[0-7]{1,3}|u[\da-fA-F]{4})`;
const CHARACTER = new RegExp(String.raw`'(?:[^'\\\n]|${ESCAPE})'`, 'y');
const ONE_ESCAPE = new RegExp(ESCAPE, 'y');
const STRING_PART = /[^"\\\n]*/y;
const TEXT_BLOCK_START = /"""[ \t]*\r?\n/y;
const UNICODE_NAME = /[\p{XID_Start}_$][\p{XID_Continue}$]*/uy;

// Enough for most files, which then share one array. The parser looks at most this many tokens past the end.
const shared = new Int32Array(Slot.Count << 15);
const PADDING = 4 * Slot.Count;

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

function endOfString(text: string, start: number): number {
  const body = text.startsWith('""', start + 1) ? endOf(TEXT_BLOCK_START, text, start) || giveUp() : 0;
  for (let offset = body || start + 1; ;) {
    offset = endOf(STRING_PART, text, offset);
    const stop = text[offset];
    if (stop === '"' && body === 0) return offset + 1;
    if (stop === '"' && text.startsWith('"""', offset)) return offset + 3;
    if (stop === '\\') {
      const joinsLines = body > 0 && (text[offset + 1] === '\n' || text[offset + 1] === '\r');
      offset = joinsLines ? offset + 2 : endOf(ONE_ESCAPE, text, offset) || giveUp();
    } else if (body > 0 && stop !== undefined) offset++;
    else giveUp();
  }
}

function isDigit(code: Code): boolean {
  return code >= Code.Zero && code <= Code.Nine;
}

/** Writes the kind and the end of a token that the automaton does not read. */
function scanLiteral(text: string, start: number, tokens: Int32Array, at: number): number {
  const first: Code = text.charCodeAt(start);
  let [kind, end] = [Token.String, 0];
  if (first === Code.Quote) end = endOfString(text, start);
  else if (first === Code.Apostrophe) [kind, end] = [Token.Character, endOf(CHARACTER, text, start)];
  else if ((end = endOf(INTEGER_LITERAL, text, start)) > 0) kind = Token.Integer;
  else if ((end = endOf(FLOAT_LITERAL, text, start)) > 0) kind = Token.Float;
  else [kind, end] = [Token.Name, endOf(UNICODE_NAME, text, start)];
  tokens[at + Slot.Kind] = kind;
  tokens[at + Slot.Detail] = IN_NAME;
  return end || giveUp();
}

/** The result is valid until the next call. Comments are added to `comments`. */
export function scan(text: string, comments: Node[]): Int32Array {
  const length = text.length;
  const open: number[] = [];
  let tokens = shared;
  let at = 0;
  let offset = (text.charCodeAt(0) as Code) === Code.ByteOrderMark ? 1 : 0;
  while (offset < length) {
    let code: Code = text.charCodeAt(offset);
    if (code === Code.Space || (code >= Code.Tab && code <= Code.CarriageReturn)) {
      offset++;
      continue;
    }
    const start = offset;
    const second: Code = code === Code.Slash ? text.charCodeAt(start + 1) : Code.Space;
    if (second === Code.Slash || second === Code.Star) {
      offset = second === Code.Slash ? text.indexOf('\n', start) : text.indexOf('*/', start + 2) + 2;
      if (offset < 2) offset = second === Code.Slash ? length : giveUp();
      comments.push(node('comment', start, offset, NO_CHILDREN));
      continue;
    }

    let state = START;
    while (code <= Code.LastAscii) {
      const following = TRANSITIONS[(state << 7) | code]!;
      if (following === STOP) break;
      state = following;
      if (++offset === length) break;
      code = text.charCodeAt(offset);
    }
    const kind: Token = TOKEN_OF_STATE[state]!;
    const isUnicodeName = code > Code.LastAscii && TRANSITIONS[(state << 7) | Code.Zero] === IN_NAME;
    if (state === START || isUnicodeName || (kind === Token.Dot && isDigit(code)))
      offset = scanLiteral(text, start, tokens, at);
    else {
      tokens[at + Slot.Kind] = kind;
      tokens[at + Slot.Detail] = state;
      if (kind === Token.OpenParen) open.push(at);
      else if (kind === Token.CloseParen) tokens[(open.pop() ?? giveUp()) + Slot.Detail] = at;
    }
    tokens[at + Slot.Start] = start;
    tokens[at + Slot.End] = offset;
    at += Slot.Count;
    if (at + PADDING > tokens.length) {
      const larger = new Int32Array(tokens.length * 2);
      larger.set(tokens);
      tokens = larger;
    }
  }
  if (open.length > 0) giveUp();
  return tokens.fill(Token.End, at, at + PADDING);
}
