/** Operators, by precedence climbing, and the lists that commas make of their results. */
import {
  accept,
  advance,
  ascend,
  at,
  descend,
  expect,
  finish,
  identifier,
  kind,
  leaf,
  peek,
  tokenText,
} from './cursor.js';
import { inField, NO_CHILDREN, type Node } from '../../common/direct-nodes.js';
import { parseLambdaParameters } from './parameters.js';
import { parsePrimary } from './primaries.js';
import { giveUp, Token } from './tokens.js';

/** As in tree-sitter, and unlike in Python, `^` binds tighter than `&`, and `**` tighter than `await`. */
export enum Level {
  Conditional = 1,
  Or,
  And,
  Not,
  Comparison,
  BitOr,
  BitAnd,
  BitXor,
  Shift,
  Sum,
  Product,
  Unary,
  Power,
}

/** By token: its level after an operand, or 0 where it ends the expression. */
const LEVELS = new Uint8Array(Token.End + 1);
LEVELS[Token.If] = Level.Conditional;
LEVELS[Token.Or] = Level.Or;
LEVELS[Token.And] = Level.And;
LEVELS[Token.Comparison] = LEVELS[Token.In] = LEVELS[Token.Is] = LEVELS[Token.Not] = Level.Comparison;
LEVELS[Token.Pipe] = Level.BitOr;
LEVELS[Token.Ampersand] = Level.BitAnd;
LEVELS[Token.Caret] = Level.BitXor;
LEVELS[Token.Shift] = Level.Shift;
LEVELS[Token.Plus] = LEVELS[Token.Minus] = Level.Sum;
LEVELS[Token.Star] = LEVELS[Token.Slash] = LEVELS[Token.Division] = LEVELS[Token.At] = Level.Product;
LEVELS[Token.Power] = Level.Power;

export function atExpression(): boolean {
  return kind <= Token.Star;
}

/** Takes the operators of `lowest` and above. */
export function parseExpression(lowest: Level): Node {
  descend();
  let left = kind < Token.Lambda ? parsePrimary() : parsePrefixed(lowest);
  for (let level: Level = LEVELS[kind]!; level >= lowest; level = LEVELS[kind]!) {
    if (level === Level.Conditional) left = parseConditional(left);
    else if (level === Level.Comparison) left = parseComparison(left);
    else {
      const operator = leaf(tokenText(), 'operator');
      const right = parseExpression(level === Level.Power ? Level.Unary : level + 1);
      const children = [inField('left', left), operator, inField('right', right)];
      left = finish(level <= Level.And ? 'boolean_operator' : 'binary_operator', left.start, children);
    }
  }
  ascend();
  return left;
}

/** What the language reference calls an expression: no comma, star or `:=` outside brackets. */
export function parseSingle(): Node {
  return parseExpression(Level.Conditional);
}

function parsePrefixed(lowest: Level): Node {
  switch (kind) {
    case Token.Not:
      if (lowest > Level.Not) giveUp();
      return finish('not_operator', advance(), [inField('argument', parseExpression(Level.Not))]);
    case Token.Minus:
    case Token.Plus:
    case Token.Tilde: {
      const operator = leaf(tokenText(), 'operator');
      return finish('unary_operator', operator.start, [operator, inField('argument', parseExpression(Level.Unary))]);
    }
    case Token.Await:
      if (peek(1) >= Token.Lambda) giveUp();
      return finish('await', advance(), [parseExpression(Level.Power)]);
    case Token.Lambda:
      return lowest === Level.Conditional ? parseLambda() : giveUp();
    default:
      return giveUp();
  }
}

function parseLambda(): Node {
  const start = advance();
  const children = at(Token.Colon) ? [] : [inField('parameters', parseLambdaParameters())];
  expect(Token.Colon);
  children.push(inField('body', parseSingle()));
  return finish('lambda', start, children);
}

function parseConditional(value: Node): Node {
  advance();
  const condition = parseExpression(Level.Or);
  expect(Token.Else);
  return finish('conditional_expression', value.start, [value, condition, parseSingle()]);
}

function parseComparison(first: Node): Node {
  const children = [first, parseComparer(), parseExpression(Level.BitOr)];
  while (LEVELS[kind] === Level.Comparison) children.push(parseComparer(), parseExpression(Level.BitOr));
  return finish('comparison_operator', first.start, children);
}

function parseComparer(): Node {
  const isNotIn = at(Token.Not);
  if (!isNotIn && !(at(Token.Is) && peek(1) === Token.Not)) return leaf(tokenText(), 'operators');
  const start = advance();
  expect(isNotIn ? Token.In : Token.Not);
  return inField('operators', finish(isNotIn ? 'not in' : 'is not', start, NO_CHILDREN));
}

/** An expression, or `name := expression`. */
export function parseNamed(): Node {
  if (peek(1) !== Token.Walrus) return parseExpression(Level.Conditional);
  const name = identifier('name');
  advance();
  return finish('named_expression', name.start, [name, inField('value', parseSingle())]);
}

export function parseSplat(lowest: Level): Node {
  return finish(at(Token.Star) ? 'list_splat' : 'dictionary_splat', advance(), [parseExpression(lowest)]);
}

/** An item of a tuple without brackets, where tree-sitter allows a star only before a name. */
export function parseBareItem(lowest: Level): Node {
  if (kind !== Token.Star) return parseExpression(lowest);
  return peek(1) === Token.Name ? parseSplat(Level.BitOr) : giveUp();
}

/** One expression, or an `expression_list` of those that commas join. */
export function parseExpressions(lowest: Level): Node {
  const first = parseBareItem(lowest);
  if (kind !== Token.Comma) return first.type === 'list_splat' ? giveUp() : first;
  const items = [first];
  while (accept(Token.Comma) && atExpression()) items.push(parseBareItem(lowest));
  return finish('expression_list', first.start, items);
}

export function parseYield(): Node {
  const start = advance();
  if (accept(Token.From)) return finish('yield', start, [parseSingle()]);
  return finish('yield', start, atExpression() ? [parseExpressions(Level.Conditional)] : NO_CHILDREN);
}

/** What may stand on the right of an assignment. */
export function parseValue(): Node {
  if (kind === Token.Yield) return parseYield();
  const value = parseExpressions(Level.Conditional);
  // Tree-sitter may join such a list to the targets of an assignment on the next line.
  const mayRunOn = value.type === 'expression_list' && at(Token.Newline);
  return mayRunOn && (peek(-1) === Token.Comma || peek(1) === Token.OpenBracket) ? giveUp() : value;
}

/** Turns what was read as an expression into the target that it proved to be. */
export function toTarget(target: Node): Node {
  switch (target.type) {
    case 'identifier':
    case 'attribute':
    case 'subscript':
      return target;
    case 'expression_list':
      target.type = 'pattern_list';
      break;
    case 'tuple':
    case 'parenthesized_expression':
      target.type = 'tuple_pattern';
      break;
    case 'list':
      target.type = 'list_pattern';
      break;
    case 'list_splat':
      target.type = 'list_splat_pattern';
      return isSingleTarget(target.children[0]!) ? target : giveUp();
    default:
      giveUp();
  }
  for (const part of target.children) toTarget(part);
  return target;
}

export function isSingleTarget(target: Node): boolean {
  return target.type === 'identifier' || target.type === 'attribute' || target.type === 'subscript';
}

/** From `for` to `in`, in a loop or a comprehension. */
export function parseLoopTarget(): Node {
  expect(Token.For);
  const target = toTarget(parseExpressions(Level.BitOr));
  expect(Token.In);
  return inField('left', target);
}
