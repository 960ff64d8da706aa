/** Operators, casts and lambdas. */
import { giveUp, inField, type Node } from '../../common/direct-nodes.js';
import { parseFormalParameters } from './declarations.js';
import { Place, type Parser } from './parser.js';
import { parsePrimary } from './primaries.js';
import { parseBlock } from './statements.js';
import { parseRecordPattern, parseSwitch } from './switches.js';
import { precedenceOf, SHIFT_PRECEDENCE, Token } from './tokens.js';
import { afterType, parseType, tokenAfterType } from './types.js';

const OPERATORS_OF_GREATER = ['>', '>>', '>>>'];

/** How many `>` stand here without a space between them. */
function countGreater(p: Parser): number {
  let count = 1;
  while (count < 3 && p.peek(count) === Token.Greater && p.isJoined(p.place + count * Place.Next)) count++;
  return count;
}

function hasJoinedAssign(p: Parser, ahead: number): boolean {
  return p.peek(ahead) === Token.Assign && p.isJoined(p.place + ahead * Place.Next);
}

export function parseExpression(p: Parser): Node {
  p.descend();
  let result = parseBinary(p, 1);
  const token = p.peek();
  if (token === Token.Question) {
    p.next();
    const consequence = parseExpression(p);
    p.expect(Token.Colon);
    result = p.finish('ternary_expression', result.start, [result, consequence, parseExpression(p)]);
  } else if (token === Token.Assign || token === Token.Update || token === Token.Greater) {
    const { type } = result;
    if (type !== 'identifier' && type !== 'field_access' && type !== 'array_access') giveUp();
    // The only `>` that an operand leaves is that of `>>=` or `>>>=`.
    p.place += (token === Token.Greater ? countGreater(p) + 1 : 1) * Place.Next;
    const children = [inField('left', result), inField('right', parseExpression(p))];
    result = p.finish('assignment_expression', result.start, children);
  }
  p.ascend();
  return result;
}

function parseBinary(p: Parser, least: number): Node {
  let left = parseUnary(p);
  for (;;) {
    const token = p.peek();
    const count = token === Token.Greater ? countGreater(p) : 0;
    const precedence = count > 1 ? SHIFT_PRECEDENCE : precedenceOf(token);
    if (precedence < least || (count > 1 && hasJoinedAssign(p, count))) return left;
    if (token === Token.Instanceof) {
      left = parseTypeTest(p, left);
      if (precedenceOf(p.peek()) >= precedence) giveUp();
      continue;
    }
    const isOrEqual = count === 1 && hasJoinedAssign(p, 1);
    const operator = count === 0 ? p.takeKeyword() : p.take(isOrEqual ? '>=' : OPERATORS_OF_GREATER[count - 1]!);
    if (count > 0) p.place += (isOrEqual ? 1 : count - 1) * Place.Next;
    left = p.finish('binary_expression', left.start, [left, operator, parseBinary(p, precedence + 1)]);
  }
}

function parseTypeTest(p: Parser, left: Node): Node {
  const mark = p.mark;
  p.add(left, 'left');
  p.next();
  if (p.at(Token.Modifier) && p.spellingAt(p.place) === 'final') p.next();
  if (tokenAfterType(p) === Token.OpenParen) p.add(parseRecordPattern(p), 'pattern');
  else {
    p.add(parseType(p), 'right');
    if (p.at(Token.Name)) p.add(p.takeName('name'));
  }
  return p.close('instanceof_expression', left.start, mark);
}

function isLambdaArrow(p: Parser, place: number): boolean {
  return p.kindAt(place) === Token.Arrow && place !== p.labelArrow;
}

function parseUnary(p: Parser): Node {
  const token = p.peek();
  if (token === Token.Name) {
    if (isLambdaArrow(p, p.place + Place.Next)) return parseLambda(p, p.takeName());
  } else if (token === Token.OpenParen) {
    if (isLambdaArrow(p, p.afterGroup(p.place))) return parseLambda(p, parseLambdaParameters(p));
    if (isCast(p)) return parseCast(p);
  } else if (token === Token.Not || token === Token.Sign || token === Token.Step) {
    const start = p.start();
    p.next();
    const type = token === Token.Step ? 'update_expression' : 'unary_expression';
    return p.finish(type, start, [inField('operand', parseOperand(p))]);
  } else if (token === Token.Switch) return parseSwitch(p);
  const operand = parsePrimary(p);
  return p.skip(Token.Step) ? p.finish('update_expression', operand.start, [operand]) : operand;
}

function parseOperand(p: Parser): Node {
  p.descend();
  const operand = parseUnary(p);
  p.ascend();
  return operand;
}

/** `(a) - b` is a difference, and `(int) - b` a cast. */
function isCast(p: Parser): boolean {
  const after = p.afterGroup(p.place);
  const following = p.kindAt(after);
  const isPrimitive = p.peek(1) === Token.Primitive && p.peek(2) === Token.CloseParen;
  if (isPrimitive || following < Token.Name || following > Token.Primitive) return isPrimitive;
  let place = p.place;
  do place = afterType(p, place + Place.Next);
  while (place >= 0 && p.kindAt(place) === Token.Ampersand);
  return place + Place.Next === after;
}

function parseCast(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  p.next();
  p.addEach(parseType, Token.Ampersand, 'type');
  p.expect(Token.CloseParen);
  p.add(parseOperand(p), 'value');
  return p.close('cast_expression', start, mark);
}

function parseLambdaParameters(p: Parser): Node {
  const isInferred = p.peek(1) === Token.Name && (p.peek(2) === Token.Comma || p.peek(2) === Token.CloseParen);
  if (!isInferred) return parseFormalParameters(p);
  return p.list('inferred_parameters', Token.OpenParen, (each) => each.takeName(), Token.CloseParen);
}

function parseLambda(p: Parser, parameters: Node): Node {
  p.expect(Token.Arrow);
  const body = p.at(Token.OpenBrace) ? parseBlock(p) : parseExpression(p);
  if (precedenceOf(p.peek()) > 0 || p.at(Token.Question)) giveUp();
  return p.finish('lambda_expression', parameters.start, [inField('parameters', parameters), inField('body', body)]);
}

export function parseParenthesized(p: Parser): Node {
  const start = p.start();
  p.expect(Token.OpenParen);
  const inner = parseExpression(p);
  p.expect(Token.CloseParen);
  return p.finish('parenthesized_expression', start, [inner]);
}

export function parseArguments(p: Parser): Node {
  return inField('arguments', p.list('argument_list', Token.OpenParen, parseExpression, Token.CloseParen));
}

/** It may end in a comma. */
export function parseBracedList(p: Parser, type: string, item: (p: Parser) => Node): Node {
  const start = p.start();
  const mark = p.mark;
  p.expect(Token.OpenBrace);
  p.descend();
  if (!p.skip(Token.Comma)) {
    while (!p.at(Token.CloseBrace)) {
      p.add(item(p));
      if (!p.skip(Token.Comma)) break;
    }
  }
  p.ascend();
  p.expect(Token.CloseBrace);
  return p.close(type, start, mark);
}

export function parseInitializer(p: Parser): Node {
  return p.at(Token.OpenBrace) ? parseBracedList(p, 'array_initializer', parseInitializer) : parseExpression(p);
}
