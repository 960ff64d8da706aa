/** Text to tokens: lines, indentation, comments and operators. */
import {
  Char,
  chars,
  IS_WORD_PART,
  isDigit,
  kindOfWord,
  loadChars,
  scanNumber,
  scanUnicodeName,
} from './characters.js';
import { NO_CHILDREN, node, type Node } from '../../common/direct-nodes.js';
import { isStringPrefix, resetStringScanner, scanString } from './string-scanner.js';
import { addToken, clearTokens, ends, giveUp, kindAt, Token, tokenCount } from './tokens.js';

const TAB_WIDTH = 8;
// Tree-sitter keeps a block's column in one byte. This also bounds how deep blocks nest.
const MAX_INDENT = 255;
// Python itself allows 200. Filling a worker's stack with brackets would take many seconds.
const MAX_BRACKETS = 60_000;

let comments: Node[] = [];
/** The column of each open block. */
let indents: number[] = [];
/** What code is indented with. Python has rules for a mixture that are not worth knowing here. */
let indentChar: Char | undefined;
/** The column that `skipIndentation` last reached. */
let column = 0;

/** Fills the token arrays, and returns the comments. */
export function scan(text: string): Node[] {
  if (text.includes('\0') || (text.includes('\r') && /\r(?!\n)/.test(text))) giveUp();
  loadChars(text);
  clearTokens();
  resetStringScanner();
  comments = [];
  indents = [0];
  indentChar = undefined;
  let offset = startLine(text, 0, false);
  while (offset < text.length) {
    const isDecorator = chars[offset] === Char.At;
    offset = scanCode(text, offset, false);
    const end = lastEnd();
    addToken(Token.Newline, end, end);
    offset = startLine(text, offset + 1, isDecorator);
  }
  addToken(Token.End, text.length, text.length);
  return comments;
}

/** The end of the last token or comment. */
function lastEnd(): number {
  const end = tokenCount > 0 ? ends[tokenCount - 1]! : 0;
  return comments.length > 0 ? Math.max(end, comments[comments.length - 1]!.end) : end;
}

function scanComment(text: string, start: number): number {
  const lineFeed = text.indexOf('\n', start);
  const end = lineFeed < 0 ? text.length : lineFeed;
  comments.push(node('comment', start, end, NO_CHILDREN));
  return end;
}

/** Skips blank lines too. */
function skipIndentation(start: number): number {
  let width = 0;
  let offset = start;
  for (; ; offset++) {
    const char: Char = chars[offset]!;
    if (char === Char.Space) width++;
    else if (char === Char.LineFeed || char === Char.Return || char === Char.FormFeed) width = 0;
    else if (char === Char.Tab) width += TAB_WIDTH;
    else break;
  }
  column = width;
  return offset;
}

/** Moves to the next line of code, and opens or closes the blocks that its indentation calls for. */
function startLine(text: string, start: number, followsDecorator: boolean): number {
  const firstComment = comments.length;
  const previousEnd = lastEnd();
  let commentColumns: number[] | undefined;
  let offset = skipIndentation(start);
  while (chars[offset] === Char.Hash) {
    // Tree-sitter would end the block between the decorator and its definition.
    if (followsDecorator && column < indents[indents.length - 1]!) giveUp();
    (commentColumns ??= []).push(column);
    offset = skipIndentation(scanComment(text, offset));
  }
  if (offset >= text.length) column = 0;
  else if (chars[offset] === Char.Backslash) giveUp();
  if (column > 0) checkIndentation(offset);

  if (column > indents[indents.length - 1]!) {
    indents.push(column);
    addToken(Token.Indent, offset, offset);
  }
  // A block that closes keeps the comments after it, up to the first that is indented less than it is.
  let end = previousEnd;
  let kept = 0;
  while (column < indents[indents.length - 1]!) {
    const indent = indents.pop()!;
    while (commentColumns !== undefined && kept < commentColumns.length && commentColumns[kept]! >= indent)
      end = comments[firstComment + kept++]!.end;
    addToken(Token.Dedent, end, end);
  }
  if (column !== indents[indents.length - 1]) giveUp();
  return offset;
}

function checkIndentation(end: number): void {
  const char = chars[end - 1]!;
  indentChar ??= char;
  if (char !== indentChar || column > MAX_INDENT) giveUp();
  // Only where the line is of one character does its column lead back to its start.
  const start = end - (char === Char.Tab ? Math.floor(column / TAB_WIDTH) : column);
  if (start <= 0 || chars[start - 1] !== Char.LineFeed || chars[start] !== char) giveUp();
}

/**
 * Inside brackets, tree-sitter takes a line that is indented less than its block for the block's end, unless the
 * bracket could close there.
 */
function continueInBrackets(start: number): number {
  const offset = skipIndentation(start);
  if (column >= indents[indents.length - 1]!) return offset;
  const next = chars[offset]!;
  if (next === Char.CloseParen || next === Char.CloseBracket || next === Char.CloseBrace) return offset;
  let index = tokenCount - 1;
  const last = kindAt(index);
  if (last === Token.OpenBrace || (last === Token.OpenParen && kindAt(index - 1) !== Token.Import)) return offset;
  if (last === Token.OpenBracket && kindAt(index - 1) === Token.Assign) return offset;
  if (last !== Token.Comma) giveUp();
  while (kindAt(index) === Token.Comma || kindAt(index) === Token.Name) index--;
  return kindAt(index) === Token.Lambda || kindAt(index) === Token.For ? giveUp() : offset;
}

/** Reads up to the end of a logical line, or of the expression in a formatted string's replacement field. */
export function scanCode(text: string, from: number, isInField: boolean): number {
  const length = text.length;
  let depth = 0;
  let offset = from;
  while (offset < length) {
    const start = offset;
    let char: Char = chars[offset++]!;
    if (char === Char.Space) continue;
    if (char > Char.LastAscii) {
      offset = scanUnicodeName(text, start);
      continue;
    }
    if (IS_WORD_PART[char] === 1) {
      if (char <= Char.Nine) {
        offset = scanNumber(text, start);
        continue;
      }
      while ((char = chars[offset]!) <= Char.LastAscii && IS_WORD_PART[char] === 1) offset++;
      if (char > Char.LastAscii) offset = scanUnicodeName(text, start);
      else if ((char === Char.Quote || char === Char.DoubleQuote) && isStringPrefix(text, start, offset))
        offset = scanString(text, start, offset);
      else addToken(kindOfWord(text, start, offset), start, offset);
      continue;
    }
    let kind: Token;
    switch (char) {
      case Char.Tab:
      case Char.Return:
        continue;
      case Char.LineFeed:
        if (depth === 0 && !isInField) return start;
        offset = continueInBrackets(offset);
        continue;
      case Char.Hash:
        offset = isInField ? giveUp() : scanComment(text, start);
        continue;
      case Char.Backslash:
        offset = isInField ? giveUp() : joinLines(offset);
        continue;
      case Char.Quote:
      case Char.DoubleQuote:
        offset = scanString(text, start, start);
        continue;
      case Char.OpenParen:
        kind = Token.OpenParen;
        depth++;
        break;
      case Char.OpenBracket:
        kind = Token.OpenBracket;
        depth++;
        break;
      case Char.OpenBrace:
        kind = Token.OpenBrace;
        depth++;
        break;
      case Char.CloseParen:
        kind = Token.CloseParen;
        depth--;
        break;
      case Char.CloseBracket:
        kind = Token.CloseBracket;
        depth--;
        break;
      case Char.CloseBrace:
        if (isInField && depth === 0) return start;
        kind = Token.CloseBrace;
        depth--;
        break;
      case Char.Comma:
        kind = Token.Comma;
        break;
      case Char.Dot:
        if (isDigit(chars[offset]!)) {
          offset = scanNumber(text, start);
          continue;
        }
        kind = chars[offset] === Char.Dot && chars[offset + 1] === Char.Dot ? Token.Ellipsis : Token.Dot;
        if (kind === Token.Ellipsis) offset += 2;
        break;
      case Char.Colon:
        if (isInField && depth === 0) return start;
        kind = chars[offset] === Char.Equals ? Token.Walrus : Token.Colon;
        if (kind === Token.Walrus) offset++;
        break;
      case Char.Equals:
        kind = chars[offset] === Char.Equals ? Token.Comparison : Token.Assign;
        if (kind === Token.Comparison) offset++;
        break;
      case Char.Bang:
        if (chars[offset++] !== Char.Equals) return isInField && depth === 0 ? start : giveUp();
        kind = Token.Comparison;
        break;
      case Char.Semicolon:
        kind = Token.Semicolon;
        break;
      case Char.Tilde:
        kind = Token.Tilde;
        break;
      default:
        offset = scanOperator(start);
        continue;
    }
    if (depth > MAX_BRACKETS) throw new Error('nested too deeply');
    addToken(kind, start, offset);
  }
  return offset;
}

/** `start` is after a backslash, which must lead to more code on the next line. */
function joinLines(start: number): number {
  let offset = chars[start] === Char.Return ? start + 1 : start;
  if (chars[offset++] !== Char.LineFeed) giveUp();
  while (chars[offset] === Char.Space || chars[offset] === Char.Tab) offset++;
  const next = chars[offset]!;
  return next < Char.Space || next === Char.Hash ? giveUp() : offset;
}

/** The operators that an equals sign may follow. */
function scanOperator(start: number): number {
  const char = chars[start]!;
  const next = chars[start + 1]!;
  if (char === Char.Minus && next === Char.Greater) {
    addToken(Token.Arrow, start, start + 2);
    return start + 2;
  }
  const doubled = next === char ? kindOfDoubled(char) : undefined;
  let kind = doubled ?? kindOfSingle(char);
  let end = doubled === undefined ? start + 1 : start + 2;
  if (chars[end] === Char.Equals) {
    if (kind !== Token.Comparison) kind = Token.AugmentedAssign;
    end++;
  }
  addToken(kind, start, end);
  return end;
}

function kindOfDoubled(char: Char): Token | undefined {
  if (char === Char.Star) return Token.Power;
  if (char === Char.Slash) return Token.Division;
  return char === Char.Less || char === Char.Greater ? Token.Shift : undefined;
}

function kindOfSingle(char: Char): Token {
  switch (char) {
    case Char.Plus:
      return Token.Plus;
    case Char.Minus:
      return Token.Minus;
    case Char.Star:
      return Token.Star;
    case Char.Slash:
      return Token.Slash;
    case Char.Percent:
      return Token.Division;
    case Char.At:
      return Token.At;
    case Char.Ampersand:
      return Token.Ampersand;
    case Char.Caret:
      return Token.Caret;
    case Char.Pipe:
      return Token.Pipe;
    case Char.Less:
    case Char.Greater:
      return Token.Comparison;
    default:
      return giveUp();
  }
}
