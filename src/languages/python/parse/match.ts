/** The `match` statement and its patterns. In a tree, `_` and the sign of a number are not nodes. */
import {
  accept,
  advance,
  ascend,
  at,
  atWord,
  descend,
  expect,
  finish,
  identifier,
  kind,
  nextStart,
  peek,
} from './cursor.js';
import { parseNamed } from './expressions.js';
import { parseDottedName } from './imports.js';
import { inField, NO_CHILDREN, type Node } from '../../common/direct-nodes.js';
import { parseAtom } from './primaries.js';
import { parseBlock } from './statements.js';
import { giveUp, Token } from './tokens.js';

/** No other line that starts with the name `match` ends in a colon. */
export function atMatch(): boolean {
  let distance = 1;
  while (peek(distance) !== Token.Newline) distance++;
  return peek(distance - 1) === Token.Colon;
}

export function parseMatch(): Node {
  const start = advance();
  const children: Node[] = [];
  do children.push(inField('subject', parseNamed()));
  while (accept(Token.Comma) && !at(Token.Colon));
  expect(Token.Colon);
  const bodyStart = expect(Token.Newline);
  expect(Token.Indent);
  const cases: Node[] = [];
  while (!accept(Token.Dedent)) cases.push(inField('alternative', parseCase()));
  children.push(inField('body', finish('block', bodyStart, cases)));
  return finish('match_statement', start, children);
}

function parseCase(): Node {
  if (!atWord('case')) giveUp();
  const start = advance();
  const children: Node[] = [];
  do children.push(parsePattern(false));
  while (accept(Token.Comma) && !at(Token.Colon) && !at(Token.If));
  if (at(Token.If)) children.push(inField('guard', finish('if_clause', advance(), [parseNamed()])));
  children.push(parseBlock('consequence'));
  return finish('case_clause', start, children);
}

function parsePattern(mayHaveKeyword: boolean): Node {
  descend();
  const start = nextStart();
  const hasKeyword = mayHaveKeyword && peek(1) === Token.Assign;
  const pattern = finish('case_pattern', start, hasKeyword ? [parseKeywordPattern()] : parseAlternatives());
  ascend();
  if (!accept(Token.As)) return pattern;
  return finish('case_pattern', start, [finish('as_pattern', start, [pattern, parseCapture()])]);
}

function parseCapture(): Node {
  return atWord('_') ? giveUp() : identifier('');
}

function parseKeywordPattern(): Node {
  const name = parseCapture();
  advance();
  return finish('keyword_pattern', name.start, [name, ...parseAlternatives()]);
}

/** One node, or none for `_`. */
function parseAlternatives(): Node[] {
  const start = nextStart();
  const options: Node[] = [];
  let count = 0;
  do {
    if (atWord('_')) advance();
    else options.push(parseClosedPattern());
    count++;
  } while (accept(Token.Pipe));
  return count === 1 ? options : [finish('union_pattern', start, options)];
}

function parseClosedPattern(): Node {
  switch (kind) {
    case Token.Name: {
      const name = parseDottedName();
      if (!accept(Token.OpenParen)) return name;
      return finish('class_pattern', name.start, [name, ...parsePatterns(Token.CloseParen, true)]);
    }
    case Token.OpenParen:
      return finish('tuple_pattern', advance(), parsePatterns(Token.CloseParen, false));
    case Token.OpenBracket:
      return finish('list_pattern', advance(), parsePatterns(Token.CloseBracket, false));
    case Token.OpenBrace:
      return parseMapping();
    case Token.Star:
      return parseRest();
    case Token.StringStart:
    case Token.True:
    case Token.False:
    case Token.None:
      return parseAtom();
    default:
      return parseSignedNumber();
  }
}

function parsePatterns(closer: Token, mayHaveKeywords: boolean): Node[] {
  const patterns: Node[] = [];
  while (!accept(closer)) {
    patterns.push(parsePattern(mayHaveKeywords));
    if (!at(closer)) expect(Token.Comma);
  }
  return patterns;
}

function parseRest(): Node {
  const start = advance();
  if (!atWord('_')) return finish('splat_pattern', start, [identifier('')]);
  advance();
  return finish('splat_pattern', start, NO_CHILDREN);
}

function parseMapping(): Node {
  const start = advance();
  const children: Node[] = [];
  while (!accept(Token.CloseBrace)) {
    if (at(Token.Power)) children.push(parseRest());
    else {
      // A key is a name or a literal without a sign.
      if (kind >= Token.OpenParen || atWord('_')) giveUp();
      children.push(inField('key', parseClosedPattern()));
      expect(Token.Colon);
      children.push(inField('value', parsePattern(false)));
    }
    if (!at(Token.CloseBrace)) expect(Token.Comma);
  }
  return finish('dict_pattern', start, children);
}

function parseSignedNumber(): Node {
  const start = nextStart();
  accept(Token.Minus);
  const real = parseNumber();
  return accept(Token.Plus) || accept(Token.Minus) ? finish('complex_pattern', start, [real, parseNumber()]) : real;
}

function parseNumber(): Node {
  return at(Token.Integer) || at(Token.Float) ? parseAtom() : giveUp();
}
