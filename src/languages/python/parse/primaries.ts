/** Names, literals and brackets, and the attributes, calls and subscripts that follow them. */
import { accept, advance, at, expect, finish, identifier, kind, leaf, nextStart, peek } from './cursor.js';
import {
  atExpression,
  Level,
  parseBareItem,
  parseExpression,
  parseLoopTarget,
  parseNamed,
  parseSingle,
  parseSplat,
  parseValue,
  parseYield,
} from './expressions.js';
import { inField, NO_CHILDREN, type Node } from '../../common/direct-nodes.js';
import { giveUp, Token } from './tokens.js';

export function parsePrimary(): Node {
  let value = kind === Token.Name ? leaf('identifier', '') : parseAtom();
  for (;;) {
    if (kind === Token.Dot) {
      advance();
      value.field = 'object';
      value = finish('attribute', value.start, [value, identifier('attribute')]);
    } else if (kind === Token.OpenParen) {
      value.field = 'function';
      value = finish('call', value.start, [value, inField('arguments', parseArguments())]);
    } else if (kind === Token.OpenBracket) value = parseSubscript(value);
    else return value;
  }
}

export function parseAtom(): Node {
  switch (kind) {
    case Token.Integer:
      return leaf('integer', '');
    case Token.Float:
      return leaf('float', '');
    case Token.StringStart:
      return parseStrings();
    case Token.Ellipsis:
      return leaf('ellipsis', '');
    case Token.True:
      return leaf('true', '');
    case Token.False:
      return leaf('false', '');
    case Token.None:
      return leaf('none', '');
    case Token.OpenParen:
      return parseParenthesized();
    case Token.OpenBracket:
      return parseList();
    case Token.OpenBrace:
      return parseBraces();
    default:
      return giveUp();
  }
}

function parseStrings(): Node {
  const first = parseString();
  if (kind !== Token.StringStart) return first;
  const strings = [first];
  while (at(Token.StringStart)) strings.push(parseString());
  return finish('concatenated_string', first.start, strings);
}

function parseString(): Node {
  const opening = leaf('string_start', '');
  if (kind === Token.StringContent && peek(1) === Token.StringEnd)
    return finish('string', opening.start, [opening, leaf('string_content', ''), leaf('string_end', '')]);
  const parts = [opening];
  while (kind !== Token.StringEnd)
    parts.push(kind === Token.StringContent ? leaf('string_content', '') : parseField('interpolation'));
  parts.push(leaf('string_end', ''));
  return finish('string', opening.start, parts);
}

function parseField(type: string): Node {
  const start = expect(Token.FieldStart);
  const children = [inField('expression', parseValue())];
  accept(Token.Assign);
  if (at(Token.Conversion)) children.push(leaf('type_conversion', 'type_conversion'));
  if (at(Token.FormatStart)) {
    const formatStart = advance();
    const fields: Node[] = [];
    while (!accept(Token.FormatEnd)) fields.push(parseField('format_expression'));
    children.push(inField('format_specifier', finish('format_specifier', formatStart, fields)));
  }
  expect(Token.FieldEnd);
  return finish(type, start, children);
}

function parseElement(): Node {
  return kind === Token.Star ? parseSplat(Level.BitOr) : parseNamed();
}

/** The elements from `first` on, and the closing bracket. */
function parseElements(first: Node, closer: Token): Node[] {
  const elements = [first];
  while (accept(Token.Comma) && kind !== closer) elements.push(parseElement());
  expect(closer);
  return elements;
}

function atComprehension(): boolean {
  return kind === Token.For || kind === Token.Async;
}

/** The body, the clauses after it, and the closing bracket. */
function parseComprehension(body: Node, closer: Token): Node[] {
  if (body.type === 'list_splat' || body.type === 'dictionary_splat') giveUp();
  const children = [inField('body', body)];
  while (!accept(closer)) {
    const start = nextStart();
    if (accept(Token.If)) children.push(finish('if_clause', start, [parseExpression(Level.Or)]));
    else {
      accept(Token.Async);
      children.push(finish('for_in_clause', start, [parseLoopTarget(), inField('right', parseExpression(Level.Or))]));
    }
  }
  return children;
}

function parseParenthesized(): Node {
  const start = advance();
  if (accept(Token.CloseParen)) return finish('tuple', start, NO_CHILDREN);
  const isYield = at(Token.Yield);
  const first = isYield ? parseYield() : parseElement();
  if (first.type !== 'list_splat' && accept(Token.CloseParen))
    return finish('parenthesized_expression', start, [first]);
  if (isYield) giveUp();
  if (at(Token.Comma)) return finish('tuple', start, parseElements(first, Token.CloseParen));
  return atComprehension()
    ? finish('generator_expression', start, parseComprehension(first, Token.CloseParen))
    : giveUp();
}

function parseList(): Node {
  const start = advance();
  if (accept(Token.CloseBracket)) return finish('list', start, NO_CHILDREN);
  const first = parseElement();
  return atComprehension()
    ? finish('list_comprehension', start, parseComprehension(first, Token.CloseBracket))
    : finish('list', start, parseElements(first, Token.CloseBracket));
}

function parseBraces(): Node {
  const start = advance();
  if (accept(Token.CloseBrace)) return finish('dictionary', start, NO_CHILDREN);
  let first = at(Token.Power) ? parseSplat(Level.BitOr) : parseElement();
  if (at(Token.Colon)) first = parsePair(first);
  else if (first.type !== 'dictionary_splat') {
    return atComprehension()
      ? finish('set_comprehension', start, parseComprehension(first, Token.CloseBrace))
      : finish('set', start, parseElements(first, Token.CloseBrace));
  }
  if (atComprehension()) return finish('dictionary_comprehension', start, parseComprehension(first, Token.CloseBrace));
  const entries = [first];
  while (accept(Token.Comma) && !at(Token.CloseBrace))
    entries.push(at(Token.Power) ? parseSplat(Level.BitOr) : parsePair(parseSingle()));
  expect(Token.CloseBrace);
  return finish('dictionary', start, entries);
}

function parsePair(key: Node): Node {
  if (needsBrackets(key)) giveUp();
  expect(Token.Colon);
  return finish('pair', key.start, [inField('key', key), inField('value', parseSingle())]);
}

/** Whether an element cannot stand before a colon. */
function needsBrackets(element: Node): boolean {
  return element.type === 'list_splat' || element.type === 'dictionary_splat' || element.type === 'named_expression';
}

/** An `argument_list`, or the `generator_expression` that is a call's only argument. */
export function parseArguments(): Node {
  const start = advance();
  if (accept(Token.CloseParen)) return finish('argument_list', start, NO_CHILDREN);
  const first = parseArgument();
  if (atComprehension() && first.type !== 'keyword_argument')
    return finish('generator_expression', start, parseComprehension(first, Token.CloseParen));
  const args = [first];
  while (accept(Token.Comma) && kind !== Token.CloseParen) args.push(parseArgument());
  expect(Token.CloseParen);
  return finish('argument_list', start, args);
}

function parseArgument(): Node {
  if (kind === Token.Star || kind === Token.Power) return parseSplat(Level.Conditional);
  if (peek(1) !== Token.Assign) return parseNamed();
  const name = identifier('name');
  advance();
  return finish('keyword_argument', name.start, [name, inField('value', parseSingle())]);
}

function parseSubscript(value: Node): Node {
  advance();
  const children = [inField('value', value), inField('subscript', parseIndex())];
  while (accept(Token.Comma) && kind !== Token.CloseBracket) children.push(inField('subscript', parseIndex()));
  expect(Token.CloseBracket);
  return finish('subscript', value.start, children);
}

function parseIndex(): Node {
  if (at(Token.Star)) return parseBareItem(Level.BitOr);
  const start = nextStart();
  const lower = at(Token.Colon) ? undefined : parseNamed();
  if (lower !== undefined && (!at(Token.Colon) || needsBrackets(lower))) return lower;
  const bounds = lower === undefined ? [] : [lower];
  advance();
  if (atExpression()) bounds.push(parseSingle());
  if (accept(Token.Colon) && atExpression()) bounds.push(parseSingle());
  return finish('slice', start, bounds);
}
