/** Declarations, at the top of a file or in a block. */
import { parseExpression, parseExpressionList } from './expressions.js';
import { giveUp, type Node } from '../../common/direct-nodes.js';
import type { Parser } from './parser.js';
import type { Scanner } from './scanner.js';
import { parseBlock } from './statements.js';
import { Token } from './tokens.js';
import { addSignature, bracketsPrecedeType, parseParameters, parseType, parseTypeParameters } from './types.js';

export function parseDeclaration(p: Parser): Node {
  switch (p.token) {
    case Token.Func:
      return parseFunction(p);
    case Token.Var:
      return parseSpecs(p, 'var_declaration', 'var_spec_list', parseVariable);
    case Token.Const:
      return parseSpecs(p, 'const_declaration', '', parseConstant);
    case Token.Type:
      return parseSpecs(p, 'type_declaration', '', parseTypeSpec);
    case Token.Import:
      return parseSpecs(p, 'import_declaration', 'import_spec_list', parseImport);
    default:
      return giveUp();
  }
}

function parseFunction(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  const isMethod = p.at(Token.OpenParen);
  if (isMethod) p.addField('receiver', parseParameters(p));
  p.addField('name', p.takeName(isMethod ? 'field_identifier' : 'identifier'));
  if (!isMethod && p.at(Token.OpenBracket)) p.addField('type_parameters', parseTypeParameters(p));
  addSignature(p);
  if (p.at(Token.OpenBrace)) p.addField('body', parseBlock(p));
  return p.close(isMethod ? 'method_declaration' : 'function_declaration', start, mark);
}

/** One spec, or a group in parentheses. A group has a node of its own unless `groupType` is empty. */
function parseSpecs(p: Parser, type: string, groupType: string, parseSpec: (p: Parser) => Node): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  const groupStart = p.start;
  if (!p.skip(Token.OpenParen)) return p.finish(type, start, [parseSpec(p)]);
  while (p.token !== Token.CloseParen) {
    p.add(parseSpec(p));
    if (!p.skipTerminator()) break;
  }
  p.expect(Token.CloseParen);
  if (groupType !== '') p.add(p.close(groupType, groupStart, mark));
  return p.close(type, start, mark);
}

function parseImport(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  if (p.token === Token.Dot) p.addField('name', p.take('dot'));
  else if (p.token === Token.Name) {
    const isBlank = p.end === start + 1 && p.text[start] === '_';
    p.addField('name', p.take(isBlank ? 'blank_identifier' : 'package_identifier'));
  }
  p.addField('path', p.takeString());
  return p.close('import_spec', start, mark);
}

function parseVariable(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  do p.addField('name', p.takeName('identifier'));
  while (p.skip(Token.Comma));
  if (p.token !== Token.Assign) p.addField('type', parseType(p));
  if (p.skip(Token.Assign)) p.addField('value', parseExpressionList(p, parseExpression(p)));
  return p.close('var_spec', start, mark);
}

function parseConstant(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.addField('name', p.takeName('identifier'));
  while (p.at(Token.Comma)) {
    p.addField('name', p.take(','));
    p.addField('name', p.takeName('identifier'));
  }
  if (p.token !== Token.LineEnd && p.token !== Token.Semicolon && p.token !== Token.CloseParen) {
    if (p.token !== Token.Assign) p.addField('type', parseType(p));
    p.expect(Token.Assign);
    p.addField('value', parseExpressionList(p, parseExpression(p)));
  }
  return p.close('const_spec', start, mark);
}

function parseTypeSpec(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.addField('name', p.takeName('type_identifier'));
  if (p.token === Token.OpenBracket && p.lookAhead(opensTypeParameters))
    p.addField('type_parameters', parseTypeParameters(p));
  const isAlias = p.skip(Token.Assign);
  p.addField('type', parseType(p));
  return p.close(isAlias ? 'type_alias' : 'type_spec', start, mark);
}

/** Tells `type T[P any] U` from `type T [N * 2]U`. What could be either is an array, by the specification. */
function opensTypeParameters(scanner: Scanner): boolean {
  scanner.next();
  if (!scanner.at(Token.Name)) return false;
  scanner.next();
  if (scanner.at(Token.OpenBracket)) return bracketsPrecedeType(scanner);
  if (scanner.at(Token.Name)) return true;
  for (let depth = 0, previous = Token.Name; !scanner.at(Token.End); previous = scanner.token, scanner.next()) {
    switch (scanner.token) {
      case Token.OpenBracket:
        if (depth++ === 0 && (previous === Token.Star || previous === Token.Pipe)) return true;
        break;
      case Token.OpenParen:
        depth++;
        break;
      case Token.CloseBracket:
      case Token.CloseParen:
        if (depth-- === 0) return false;
        break;
      case Token.Comma:
      case Token.Tilde:
      case Token.Interface:
      case Token.Struct:
      case Token.Func:
      case Token.Map:
      case Token.Chan:
        if (depth === 0) return true;
        break;
      default:
    }
  }
  return false;
}
