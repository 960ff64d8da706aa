/** Types, and the parameter lists that are part of them. */
import { parseNestedExpression } from './expressions.js';
import { giveUp, inField, node, wrap, type Node } from '../../common/direct-nodes.js';
import type { Parser } from './parser.js';
import type { Scanner } from './scanner.js';
import { Token } from './tokens.js';

function startsType(token: Token): boolean {
  switch (token) {
    case Token.Name:
    case Token.Star:
    case Token.OpenBracket:
    case Token.OpenParen:
    case Token.Func:
    case Token.Map:
    case Token.Chan:
    case Token.Arrow:
    case Token.Struct:
    case Token.Interface:
      return true;
    default:
      return false;
  }
}

/** After a name, tells the brackets of `name [n]T` from those of `Generic[T]`. It reads on, so look ahead with it. */
export function bracketsPrecedeType(scanner: Scanner): boolean {
  let depth = 0;
  do {
    if (scanner.token === Token.OpenBracket) depth++;
    else if (scanner.token === Token.CloseBracket) depth--;
    else if (scanner.token === Token.End) giveUp();
    scanner.next();
  } while (depth > 0);
  return startsType(scanner.token);
}

export function parseType(p: Parser): Node {
  if (p.token === Token.Name) return parseNamedType(p, p.take('type_identifier'));
  p.descend();
  const type = parseTypeLiteral(p);
  p.ascend();
  return type;
}

function parseTypeLiteral(p: Parser): Node {
  const start = p.start;
  const token = p.token;
  p.next();
  switch (token) {
    case Token.Star:
      return p.finish('pointer_type', start, [parseType(p)]);
    case Token.OpenBracket:
      return parseArrayOrSlice(p, start);
    case Token.Map: {
      p.expect(Token.OpenBracket);
      const key = inField('key', parseType(p));
      p.expect(Token.CloseBracket);
      return p.finish('map_type', start, [key, inField('value', parseType(p))]);
    }
    case Token.Chan:
      p.skip(Token.Arrow);
      return p.finish('channel_type', start, [inField('value', parseType(p))]);
    case Token.Arrow:
      return parseReceivingChannel(p, start);
    case Token.Func: {
      const mark = p.mark;
      addSignature(p);
      return p.close('function_type', start, mark);
    }
    case Token.Struct:
      return p.finish('struct_type', start, [parseMembers(p, 'field_declaration_list', p.start, parseField)]);
    case Token.Interface:
      return parseMembers(p, 'interface_type', start, parseInterfaceElement);
    case Token.OpenParen: {
      const inner = parseType(p);
      p.expect(Token.CloseParen);
      return p.finish('parenthesized_type', start, [inner]);
    }
    default:
      return giveUp();
  }
}

/** What follows the opening bracket. */
export function parseArrayOrSlice(p: Parser, start: number): Node {
  if (p.skip(Token.CloseBracket)) return p.finish('slice_type', start, [inField('element', parseType(p))]);
  const length = inField('length', parseNestedExpression(p));
  p.expect(Token.CloseBracket);
  return p.finish('array_type', start, [length, inField('element', parseType(p))]);
}

/** What follows the arrow. */
export function parseReceivingChannel(p: Parser, start: number): Node {
  p.expect(Token.Chan);
  return p.finish('channel_type', start, [inField('value', parseType(p))]);
}

export function qualifiedType(qualifier: Node, name: Node): Node {
  qualifier.type = 'package_identifier';
  name.type = 'type_identifier';
  return node('qualified_type', qualifier.start, name.end, [inField('package', qualifier), inField('name', name)]);
}

export function genericType(name: Node, typeArguments: Node): Node {
  const children = [inField('type', name), inField('type_arguments', typeArguments)];
  return node('generic_type', name.start, typeArguments.end, children);
}

/** `first` is a name that was already read. */
function parseNamedType(p: Parser, first: Node): Node {
  first.type = 'type_identifier';
  const name = p.skip(Token.Dot) ? qualifiedType(first, p.takeName('type_identifier')) : first;
  if (p.token !== Token.OpenBracket) return name;
  const start = p.start;
  const mark = p.mark;
  p.descend();
  p.next();
  do p.add(parseUnion(p, 'type_elem', parseTerm(p)));
  while (p.skip(Token.Comma) && !p.at(Token.CloseBracket));
  p.expect(Token.CloseBracket);
  p.ascend();
  return genericType(name, p.close('type_arguments', start, mark));
}

function parseTerm(p: Parser): Node {
  const start = p.start;
  return p.skip(Token.Tilde) ? p.finish('negated_type', start, [parseType(p)]) : parseType(p);
}

function parseUnion(p: Parser, type: string, first: Node): Node {
  const mark = p.mark;
  p.add(first);
  while (p.skip(Token.Pipe)) p.add(parseTerm(p));
  return p.close(type, first.start, mark);
}

function parseMembers(p: Parser, type: string, start: number, parseMember: (p: Parser) => Node): Node {
  const mark = p.mark;
  p.expect(Token.OpenBrace);
  while (p.token !== Token.CloseBrace) {
    p.add(parseMember(p));
    if (!p.skipTerminator()) break;
  }
  p.expect(Token.CloseBrace);
  return p.close(type, start, mark);
}

/** Whether the name just read declares something, rather than being the start of a type. */
function typeFollows(p: Parser): boolean {
  if (p.token !== Token.OpenBracket) return startsType(p.token);
  return p.text[p.end] === ']' || p.lookAhead(bracketsPrecedeType);
}

function parseField(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  const isPointer = p.skip(Token.Star);
  const first = p.takeName('field_identifier');
  if (!isPointer && (p.token === Token.Comma || typeFollows(p))) {
    p.addField('name', first);
    while (p.skip(Token.Comma)) p.addField('name', p.takeName('field_identifier'));
    p.addField('type', parseType(p));
  } else p.addField('type', parseNamedType(p, first));
  if (p.atString()) p.addField('tag', p.takeString());
  return p.close('field_declaration', start, mark);
}

function parseInterfaceElement(p: Parser): Node {
  if (p.token !== Token.Name) return parseUnion(p, 'type_elem', parseTerm(p));
  const name = p.take('field_identifier');
  if (!p.at(Token.OpenParen)) return parseUnion(p, 'type_elem', parseNamedType(p, name));
  const mark = p.mark;
  p.addField('name', name);
  addSignature(p);
  return p.close('method_elem', name.start, mark);
}

/** Adds the parameters and the result to the open node. */
export function addSignature(p: Parser): void {
  p.addField('parameters', parseParameters(p));
  if (p.token === Token.OpenParen) p.addField('result', parseParameters(p));
  else if (startsType(p.token)) p.addField('result', parseType(p));
}

export function parseParameters(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  // Names share the type that follows them. If none does, they are types themselves.
  const undecided: Node[] = [];
  p.expect(Token.OpenParen);
  while (p.token !== Token.CloseParen) {
    const name = p.token === Token.Name ? p.take('identifier') : undefined;
    if (name !== undefined && (p.at(Token.Comma) || p.at(Token.CloseParen))) undecided.push(name);
    else if (name !== undefined && typeFollows(p)) p.add(parseNamedParameters(p, undecided, name));
    else {
      addAsTypes(p, undecided);
      if (p.token === Token.Ellipsis) p.add(parseVariadicParameter(p, name));
      else p.add(unnamedParameter(name === undefined ? parseType(p) : parseNamedType(p, name)));
    }
    if (!p.skip(Token.Comma)) break;
  }
  addAsTypes(p, undecided);
  p.expect(Token.CloseParen);
  return p.close('parameter_list', start, mark);
}

function unnamedParameter(type: Node): Node {
  return wrap('parameter_declaration', inField('type', type));
}

function addAsTypes(p: Parser, undecided: Node[]): void {
  if (undecided.length === 0) return;
  for (const name of undecided.splice(0)) {
    name.type = 'type_identifier';
    p.add(unnamedParameter(name));
  }
}

function parseNamedParameters(p: Parser, undecided: Node[], last: Node): Node {
  const mark = p.mark;
  let start = last.start;
  if (undecided.length > 0) {
    start = undecided[0]!.start;
    for (const name of undecided.splice(0)) p.addField('name', name);
  }
  p.addField('name', last);
  p.addField('type', parseType(p));
  return p.close('parameter_declaration', start, mark);
}

function parseVariadicParameter(p: Parser, name: Node | undefined): Node {
  const start = name === undefined ? p.start : name.start;
  const mark = p.mark;
  if (name !== undefined) p.addField('name', name);
  p.next();
  p.addField('type', parseType(p));
  return p.close('variadic_parameter_declaration', start, mark);
}

export function parseTypeParameters(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  do {
    const groupStart = p.start;
    const groupMark = p.mark;
    do p.addField('name', p.takeName('identifier'));
    while (p.skip(Token.Comma));
    p.addField('type', parseUnion(p, 'type_constraint', parseTerm(p)));
    p.add(p.close('type_parameter_declaration', groupStart, groupMark));
  } while (p.skip(Token.Comma) && p.token !== Token.CloseBracket);
  p.expect(Token.CloseBracket);
  return p.close('type_parameter_list', start, mark);
}
