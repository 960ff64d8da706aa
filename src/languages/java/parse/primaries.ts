/** Operands, and the members, calls and subscripts that follow them. */
import { giveUp, inField, type Node } from '../../common/direct-nodes.js';
import { parseClassBody } from './declarations.js';
import { parseArguments, parseExpression, parseInitializer, parseParenthesized } from './expressions.js';
import { Place, type Parser } from './parser.js';
import { Token } from './tokens.js';
import {
  afterType,
  parseDimensions,
  parseSimpleType,
  parseTypeArguments,
  parseUnannotatedType,
  skipAnnotations,
} from './types.js';

/** Whether the dotted name here is a type: that of `A.class`, `A[]::new` or `A<B>::c`. */
function startsType(p: Parser): boolean {
  let place = p.place + Place.Next;
  while (p.kindAt(place) === Token.Dot && p.kindAt(place + Place.Next) === Token.Name) place += 2 * Place.Next;
  const token = p.kindAt(place);
  if (token === Token.Dot) return p.kindAt(place + Place.Next) === Token.Class;
  if (token === Token.OpenBracket) return p.kindAt(place + Place.Next) === Token.CloseBracket;
  if (token !== Token.Less) return false;
  const end = afterType(p, p.place);
  return end >= 0 && p.kindAt(end) === Token.DoubleColon;
}

function parseAfterType(p: Parser): Node {
  const type = parseUnannotatedType(p);
  if (p.at(Token.DoubleColon)) return parseMethodReference(p, type);
  p.expect(Token.Dot);
  p.expect(Token.Class);
  return p.finish('class_literal', type.start, [type]);
}

function parseOperand(p: Parser): Node {
  switch (p.peek()) {
    case Token.Name: {
      if (p.peek(1) !== Token.OpenParen) return startsType(p) ? parseAfterType(p) : p.take('identifier');
      const name = p.take('identifier', 'name');
      return p.finish('method_invocation', name.start, [name, parseArguments(p)]);
    }
    case Token.Integer:
      return p.take('integer_literal');
    case Token.Float:
      return p.take('floating_point_literal');
    case Token.Character:
      return p.take('character_literal');
    case Token.String:
      return p.take('string_literal');
    case Token.Null:
      return p.take('null_literal');
    case Token.Boolean:
    case Token.This:
      return p.takeKeyword();
    case Token.Super:
      return p.peek(1) === Token.Dot || p.peek(1) === Token.DoubleColon ? p.takeKeyword() : giveUp();
    case Token.OpenParen:
      return parseParenthesized(p);
    case Token.New:
      return parseNew(p, undefined);
    case Token.Primitive:
      return parseAfterType(p);
    default:
      return giveUp();
  }
}

export function parsePrimary(p: Parser): Node {
  let result = parseOperand(p);
  for (;;) {
    if (p.skip(Token.Dot)) result = parseSelection(p, result);
    else if (p.skip(Token.OpenBracket)) {
      const index = inField('index', parseExpression(p));
      p.expect(Token.CloseBracket);
      result = p.finish('array_access', result.start, [result, index]);
    } else return p.at(Token.DoubleColon) ? parseMethodReference(p, result) : result;
  }
}

function parseSelection(p: Parser, object: Node): Node {
  const { start } = object;
  const token = p.peek();
  if (token === Token.New) return object.type === 'super' ? giveUp() : parseNew(p, object);
  object.field = 'object';
  if (token === Token.Name) {
    if (p.peek(1) !== Token.OpenParen) return p.finish('field_access', start, [object, p.take('identifier', 'field')]);
    return p.finish('method_invocation', start, [object, p.take('identifier', 'name'), parseArguments(p)]);
  }
  if (token === Token.This || (token === Token.Super && p.peek(1) === Token.DoubleColon))
    return p.finish('field_access', start, [object, p.takeKeyword('field')]);
  const mark = p.mark;
  p.add(object);
  if (token === Token.Super) {
    p.add(p.takeKeyword());
    p.expect(Token.Dot);
    if (p.at(Token.Name) && p.peek(1) !== Token.OpenParen) {
      p.add(p.takeName('field'));
      return p.close('field_access', start, mark);
    }
  }
  if (p.at(Token.Less)) p.add(parseTypeArguments(p), 'type_arguments');
  p.add(p.takeName('name'));
  p.add(parseArguments(p));
  return p.close('method_invocation', start, mark);
}

function parseMethodReference(p: Parser, receiver: Node): Node {
  p.next();
  if (p.at(Token.Less)) parseTypeArguments(p);
  return p.finish('method_reference', receiver.start, [receiver, p.at(Token.New) ? p.takeKeyword() : p.takeName()]);
}

function parseNew(p: Parser, outer: Node | undefined): Node {
  const start = outer?.start ?? p.start();
  const mark = p.mark;
  p.add(outer);
  p.add(p.takeKeyword());
  const hasTypeArguments = p.at(Token.Less);
  if (hasTypeArguments) parseTypeArguments(p);
  skipAnnotations(p);
  p.add(parseSimpleType(p), 'type');
  if (p.at(Token.OpenParen)) {
    p.add(parseArguments(p));
    if (p.at(Token.OpenBrace)) p.add(parseClassBody(p, 'class'));
    return p.close('object_creation_expression', start, mark);
  }
  if (outer || hasTypeArguments) giveUp();
  const empty = parseDimensions(p);
  if (empty) {
    p.add(empty);
    p.add(p.at(Token.OpenBrace) ? parseInitializer(p) : giveUp(), 'value');
  } else {
    do p.add(parseLength(p), 'dimensions');
    while (p.at(Token.OpenBracket) && p.peek(1) !== Token.CloseBracket);
    p.add(parseDimensions(p));
  }
  return p.close('array_creation_expression', start, mark);
}

function parseLength(p: Parser): Node {
  const start = p.start();
  skipAnnotations(p);
  p.expect(Token.OpenBracket);
  const length = parseExpression(p);
  p.expect(Token.CloseBracket);
  return p.finish('dimensions_expr', start, [length]);
}
