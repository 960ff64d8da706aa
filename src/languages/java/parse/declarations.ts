/** Types and their members. A function that takes `start` and `mark` goes on with a node whose modifiers are read. */
import { giveUp, inField, wrap, type Node } from '../../common/direct-nodes.js';
import { parseArguments, parseInitializer } from './expressions.js';
import { Place, type Parser } from './parser.js';
import { parseBlock, parseConstructorStatement } from './statements.js';
import { Token } from './tokens.js';
import {
  parseDimensions,
  parseElementValue,
  parseModifiers,
  parseType,
  parseTypeParameters,
  parseTypesAfter,
  parseUnannotatedType,
  skipAnnotations,
} from './types.js';

/** What a member stands in. Records and enums count as classes. */
export type Holder = 'class' | 'interface' | 'annotation' | 'file';

export function addVariableName(p: Parser): void {
  p.add(p.takeName('name'));
  p.add(parseDimensions(p));
}

function parseDeclarator(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  addVariableName(p);
  if (p.skip(Token.Assign)) p.add(parseInitializer(p), 'value');
  return p.close('variable_declarator', start, mark);
}

/** Up to the semicolon, which it reads too. */
export function addDeclarators(p: Parser): void {
  p.addEach(parseDeclarator, Token.Comma, 'declarator');
  p.expect(Token.Semicolon);
}

/** Undefined for the receiver, which is written only to be annotated. */
function parseParameter(p: Parser): Node | undefined {
  const { mark } = p;
  const start = p.start();
  const isFirst = p.peek(-1) === Token.OpenParen;
  const modifiers = parseModifiers(p);
  const type = inField('type', parseUnannotatedType(p));
  if (isFirst && (p.at(Token.This) || p.peek(1) === Token.Dot)) {
    while (p.skip(Token.Name)) p.expect(Token.Dot);
    p.expect(Token.This);
    return undefined;
  }
  p.add(modifiers);
  p.add(type);
  if (p.at(Token.Name)) {
    addVariableName(p);
    return p.close('formal_parameter', start, mark);
  }
  skipAnnotations(p);
  p.expect(Token.Ellipsis);
  p.add(wrap('variable_declarator', p.takeName('name')));
  return p.close('spread_parameter', start, mark);
}

export function parseFormalParameters(p: Parser): Node {
  return inField('parameters', p.list('formal_parameters', Token.OpenParen, parseParameter, Token.CloseParen));
}

function parseConstructor(p: Parser, start: number, mark: number): Node {
  p.add(p.takeName('name'));
  p.add(parseFormalParameters(p));
  p.add(parseTypesAfter(p, Token.Throws, 'throws'));
  p.add(parseBlock(p, parseConstructorStatement), 'body');
  return p.close('constructor_declaration', start, mark);
}

function parseMethod(p: Parser, holder: Holder, start: number, mark: number): Node {
  p.add(p.takeName('name'));
  if (holder === 'annotation' && p.peek(1) !== Token.CloseParen) giveUp();
  p.add(parseFormalParameters(p));
  p.add(parseDimensions(p));
  if (holder !== 'annotation') p.add(parseTypesAfter(p, Token.Throws, 'throws'));
  else if (p.skip(Token.Default)) p.add(parseElementValue(p), 'value');
  if (holder !== 'annotation' && p.at(Token.OpenBrace)) p.add(parseBlock(p), 'body');
  else p.expect(Token.Semicolon);
  return p.close('method_declaration', start, mark);
}

export function parseMemberFrom(p: Parser, holder: Holder, start: number, mark: number): Node {
  if (startsTypeDeclaration(p)) return parseTypeDeclaration(p, start, mark);
  const typeParameters = holder === 'annotation' ? undefined : parseTypeParameters(p);
  p.add(typeParameters);
  if (holder === 'class' && p.at(Token.Name)) {
    if (p.peek(1) === Token.OpenParen) return parseConstructor(p, start, mark);
    if (p.peek(1) === Token.OpenBrace && !typeParameters) {
      p.add(p.takeName('name'));
      p.add(parseBlock(p), 'body');
      return p.close('compact_constructor_declaration', start, mark);
    }
  }
  skipAnnotations(p);
  p.add(parseUnannotatedType(p), 'type');
  if (typeParameters || p.peek(1) === Token.OpenParen) return parseMethod(p, holder, start, mark);
  addDeclarators(p);
  return p.close(holder === 'file' ? 'local_variable_declaration' : 'field_declaration', start, mark);
}

/** Up to the closing brace, which it reads too. */
function addMembers(p: Parser, holder: Holder): void {
  while (!p.skip(Token.CloseBrace)) {
    if (p.skip(Token.Semicolon)) continue;
    if (p.at(Token.Static) && p.peek(1) === Token.OpenBrace) p.next();
    const start = p.start();
    const mark = p.mark;
    if (holder === 'class' && p.at(Token.OpenBrace)) p.add(parseBlock(p));
    else {
      p.add(parseModifiers(p));
      p.add(parseMemberFrom(p, holder, start, mark));
    }
  }
}

export function parseClassBody(p: Parser, holder: Holder): Node {
  const start = p.start();
  const mark = p.mark;
  p.expect(Token.OpenBrace);
  addMembers(p, holder);
  return inField('body', p.close('class_body', start, mark));
}

function parseEnumConstant(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  p.add(parseModifiers(p));
  p.add(p.takeName('name'));
  if (p.at(Token.OpenParen)) p.add(parseArguments(p));
  if (p.at(Token.OpenBrace)) p.add(parseClassBody(p, 'class'));
  return p.close('enum_constant', start, mark);
}

function parseEnumBody(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  p.expect(Token.OpenBrace);
  if (!p.skip(Token.Comma)) {
    while (!p.at(Token.Semicolon) && !p.at(Token.CloseBrace)) {
      p.add(parseEnumConstant(p));
      if (!p.skip(Token.Comma)) break;
    }
  }
  if (p.skip(Token.Semicolon)) addMembers(p, 'class');
  else p.expect(Token.CloseBrace);
  return inField('body', p.close('enum_body', start, mark));
}

export function startsTypeDeclaration(p: Parser): boolean {
  const token = p.peek();
  if (token === Token.Class || token === Token.Interface || token === Token.Enum) return true;
  if (token === Token.At) return p.peek(1) === Token.Interface && p.isJoined(p.place + Place.Next);
  return p.atWord('record') && p.peek(1) === Token.Name && (p.peek(2) === Token.OpenParen || p.peek(2) === Token.Less);
}

function addTypeList(p: Parser, keyword: Token, clause: string): void {
  const list = parseTypesAfter(p, keyword, 'type_list');
  if (list) p.add(wrap(clause, list));
}

export function parseTypeDeclaration(p: Parser, start: number, mark: number): Node {
  const isAnnotation = p.skip(Token.At);
  const keyword = p.spellingAt(p.place);
  p.next();
  p.add(p.takeName('name'));
  p.descend();
  if (!isAnnotation) addTypeHead(p, keyword);
  if (keyword === 'enum') p.add(parseEnumBody(p));
  else p.add(parseClassBody(p, isAnnotation ? 'annotation' : keyword === 'interface' ? 'interface' : 'class'));
  p.ascend();
  return p.close(isAnnotation ? 'annotation_type_declaration' : `${keyword}_declaration`, start, mark);
}

function addTypeHead(p: Parser, keyword: string): void {
  if (keyword !== 'enum') p.add(parseTypeParameters(p));
  if (keyword === 'record') p.add(parseFormalParameters(p));
  if (keyword === 'class' && p.skip(Token.Extends)) p.add(wrap('superclass', parseType(p)), 'superclass');
  if (keyword === 'interface') addTypeList(p, Token.Extends, 'extends_interfaces');
  else addTypeList(p, Token.Implements, 'super_interfaces');
  if ((keyword === 'class' || keyword === 'interface') && p.atWord('permits')) addTypeList(p, Token.Name, 'permits');
}
