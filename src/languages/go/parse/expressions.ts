/** Expressions. A type may stand for an operand here, and counts as `unplaced` until something uses it. */
import { giveUp, inField, NO_CHILDREN, node, wrap, type Node } from '../../common/direct-nodes.js';
import type { Parser } from './parser.js';
import { parseBlock } from './statements.js';
import { precedenceOf, Token } from './tokens.js';
import {
  asType,
  asTypeElement,
  canBeType,
  isAllocator,
  isTypeName,
  looksLikeConversion,
  looksLikeTypeArgument,
  mustBeType,
  typeArgumentsOf,
} from './type-or-value.js';
import { addSignature, genericType, parseArrayOrSlice, parseReceivingChannel, parseType } from './types.js';

export function parseExpression(p: Parser): Node {
  const first = parseUnary(p);
  return precedenceOf(p.token) === 0 ? first : parseBinary(p, first, 1);
}

/** Inside brackets of any kind, a brace cannot open the block of a statement. */
export function parseNestedExpression(p: Parser): Node {
  const inHeader = p.inHeader;
  p.inHeader = false;
  const value = parseExpression(p);
  p.inHeader = inHeader;
  return value;
}

export function parseExpressionList(p: Parser, first: Node): Node {
  if (p.token !== Token.Comma) return wrap('expression_list', first);
  const mark = p.mark;
  p.add(first);
  while (p.skip(Token.Comma)) p.add(parseExpression(p));
  return p.close('expression_list', first.start, mark);
}

function parseBinary(p: Parser, first: Node, lowest: number): Node {
  let left = first;
  for (let precedence = precedenceOf(p.token); precedence >= lowest; precedence = precedenceOf(p.token)) {
    const operator = inField('operator', p.take(p.spelling));
    const right = parseBinary(p, parseUnary(p), precedence + 1);
    left = p.finish('binary_expression', left.start, [inField('left', left), operator, inField('right', right)]);
  }
  return left;
}

function parseUnary(p: Parser): Node {
  p.descend();
  const token = p.token;
  let value: Node;
  if (token === Token.Name) value = parseSuffixes(p, p.take(p.spelling === '' ? 'identifier' : p.spelling));
  else if (
    token === Token.Ampersand ||
    token === Token.Not ||
    token === Token.Star ||
    token === Token.Sign ||
    token === Token.Arrow
  )
    value = parsePrefixed(p);
  else value = parseSuffixes(p, parseOperand(p));
  p.ascend();
  return value;
}

function parsePrefixed(p: Parser): Node {
  const token = p.token;
  const operator = p.take(p.spelling);
  const start = operator.start;
  if (token === Token.Arrow && p.token === Token.Chan)
    return parseSuffixes(p, unplaced(p, parseReceivingChannel(p, start)));
  const operand = parseUnary(p);
  if (token === Token.Star) {
    if (operand.type === 'type_instantiation_expression')
      return unplaced(p, p.finish('pointer_type', start, [asType(p, operand)]));
    // Tree-sitter reads `*(*[4]T)(p)` as a conversion to a pointer to `*[4]T`.
    if (operand.type === 'type_conversion_expression') {
      const target = inField('', operand.children[0]!);
      const pointer = inField('type', node('pointer_type', start, target.end, [target]));
      return p.finish('type_conversion_expression', start, [pointer, operand.children[1]!]);
    }
  }
  return p.finish('unary_expression', start, [inField('operator', operator), inField('operand', operand)]);
}

function unplaced(p: Parser, type: Node): Node {
  p.unplaced++;
  return type;
}

function parseOperand(p: Parser): Node {
  const start = p.start;
  switch (p.token) {
    case Token.Integer:
      return p.take('int_literal');
    case Token.String:
    case Token.RawString:
      return p.takeString();
    case Token.Rune:
      return p.take('rune_literal');
    case Token.Float:
      return p.take('float_literal');
    case Token.Imaginary:
      return p.take('imaginary_literal');
    case Token.OpenParen: {
      p.next();
      const inner = parseNestedExpression(p);
      p.expect(Token.CloseParen);
      return p.finish('parenthesized_expression', start, [inner]);
    }
    case Token.Func:
      return parseFunctionLiteral(p);
    case Token.OpenBracket:
      p.next();
      if (!p.skip(Token.Ellipsis)) return parseAfterType(p, parseArrayOrSlice(p, start));
      p.expect(Token.CloseBracket);
      return parseComposite(p, p.finish('implicit_length_array_type', start, [inField('element', parseType(p))]));
    case Token.Map:
    case Token.Struct:
      return parseAfterType(p, parseType(p));
    default:
      return unplaced(p, parseType(p));
  }
}

function parseAfterType(p: Parser, type: Node): Node {
  return p.token === Token.OpenBrace ? parseComposite(p, type) : unplaced(p, type);
}

function parseFunctionLiteral(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  addSignature(p);
  if (p.token !== Token.OpenBrace) return unplaced(p, p.close('function_type', start, mark));
  p.addField('body', parseBlock(p));
  return p.close('func_literal', start, mark);
}

function parseSuffixes(p: Parser, operand: Node): Node {
  for (let value = operand; ;) {
    const token = p.token;
    if (token === Token.Dot) value = parseSelection(p, value);
    else if (token === Token.OpenParen) value = parseCall(p, value);
    else if (token === Token.OpenBracket) value = parseSubscript(p, value);
    else if (token === Token.OpenBrace && !p.inHeader) value = parseComposite(p, asLiteralType(p, value));
    else return value;
  }
}

function asLiteralType(p: Parser, value: Node): Node {
  const isGeneric = value.type === 'index_expression' || value.type === 'type_instantiation_expression';
  return (isGeneric ? canBeType(p, value) : isTypeName(p, value)) ? asType(p, value) : giveUp();
}

function parseSelection(p: Parser, operand: Node): Node {
  const start = operand.start;
  operand.field = 'operand';
  p.next();
  if (p.token === Token.Name)
    return p.finish('selector_expression', start, [operand, inField('field', p.take('field_identifier'))]);
  p.expect(Token.OpenParen);
  const type = p.skip(Token.Type) ? undefined : parseType(p);
  p.expect(Token.CloseParen);
  if (type === undefined) return unplaced(p, p.finish('type_guard', start, [operand]));
  return p.finish('type_assertion_expression', start, [operand, inField('type', type)]);
}

function parseArguments(p: Parser, startsWithType: boolean): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  while (p.token !== Token.CloseParen) {
    const value = parseNestedExpression(p);
    if (p.skip(Token.Ellipsis)) {
      if (startsWithType) giveUp();
      p.add(p.finish('variadic_argument', value.start, [value]));
    } else p.add(startsWithType && p.mark === mark && canBeType(p, value) ? asType(p, value) : value);
    if (!p.skip(Token.Comma)) break;
  }
  p.expect(Token.CloseParen);
  return p.close('argument_list', start, mark);
}

function holdsOneValue(list: Node): boolean {
  return list.children.length === 1 && list.children[0]!.type !== 'variadic_argument';
}

function parseCall(p: Parser, callee: Node): Node {
  const list = parseArguments(p, isAllocator(p, callee));
  if (callee.type !== 'selector_expression' && callee.type !== 'identifier') {
    if (holdsOneValue(list) && looksLikeConversion(p, callee)) return conversion(p, asType(p, callee), list);
    if (callee.type === 'index_expression' && looksLikeTypeArgument(p, callee.children[1]!))
      return genericCall(p, callee.children[0]!, typeArgumentsOf(p, callee), list);
  }
  return p.finish('call_expression', callee.start, [inField('function', callee), inField('arguments', list)]);
}

function conversion(p: Parser, type: Node, list: Node): Node {
  const children = [inField('type', type), inField('operand', list.children[0]!)];
  return p.finish('type_conversion_expression', type.start, children);
}

function genericCall(p: Parser, callee: Node, typeArguments: Node, list: Node): Node {
  const children = [inField('function', callee), inField('type_arguments', typeArguments), inField('arguments', list)];
  return p.finish('call_expression', callee.start, children);
}

function parseSubscript(p: Parser, operand: Node): Node {
  const bracket = p.start;
  p.next();
  if (p.token === Token.Colon) return parseSlice(p, operand, undefined);
  const first = parseNestedExpression(p);
  if (p.at(Token.Colon)) return parseSlice(p, operand, first);
  if (p.token === Token.Comma || mustBeType(p, first)) return parseInstantiation(p, operand, bracket, first);
  p.expect(Token.CloseBracket);
  return p.finish('index_expression', operand.start, [inField('operand', operand), inField('index', first)]);
}

function parseSlice(p: Parser, operand: Node, low: Node | undefined): Node {
  const mark = p.mark;
  p.addField('operand', operand);
  if (low !== undefined) p.addField('start', low);
  p.next();
  if (p.token !== Token.CloseBracket) {
    p.addField('end', parseNestedExpression(p));
    if (p.skip(Token.Colon)) p.addField('capacity', parseNestedExpression(p));
  }
  p.expect(Token.CloseBracket);
  return p.close('slice_expression', operand.start, mark);
}

/** The rest of a subscript that can only hold types, and the call after it if there is one. */
function parseInstantiation(p: Parser, operand: Node, bracket: number, first: Node): Node {
  const mark = p.mark;
  p.add(asTypeElement(p, first));
  while (p.skip(Token.Comma) && p.token !== Token.CloseBracket) p.add(asTypeElement(p, parseNestedExpression(p)));
  p.expect(Token.CloseBracket);
  const typeArguments = p.close('type_arguments', bracket, mark);
  if (!isTypeName(p, operand)) giveUp();
  if (p.token === Token.OpenParen) {
    const list = parseArguments(p, false);
    return holdsOneValue(list)
      ? conversion(p, genericType(asType(p, operand), typeArguments), list)
      : genericCall(p, operand, typeArguments, list);
  }
  p.addField('type', asType(p, operand));
  for (const element of typeArguments.children) p.add(element.children.length === 1 ? element.children[0]! : giveUp());
  return p.close('type_instantiation_expression', operand.start, mark);
}

function parseComposite(p: Parser, type: Node): Node {
  const body = inField('body', parseLiteralValue(p));
  return p.finish('composite_literal', type.start, [inField('type', type), body]);
}

function parseLiteralValue(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.expect(Token.OpenBrace);
  if (p.skip(Token.CloseBrace)) return p.finish('literal_value', start, NO_CHILDREN);
  const inHeader = p.inHeader;
  p.inHeader = false;
  p.descend();
  do {
    const first = parseElement(p);
    if (p.skip(Token.Colon))
      p.add(p.finish('keyed_element', first.start, [inField('key', first), inField('value', parseElement(p))]));
    else p.add(first);
  } while (p.skip(Token.Comma) && p.token !== Token.CloseBrace);
  p.ascend();
  p.inHeader = inHeader;
  p.expect(Token.CloseBrace);
  return p.close('literal_value', start, mark);
}

function parseElement(p: Parser): Node {
  return wrap('literal_element', p.token === Token.OpenBrace ? parseLiteralValue(p) : parseExpression(p));
}
