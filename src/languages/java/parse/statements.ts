/** Blocks and statements. */
import { giveUp, inField, type Node } from '../../common/direct-nodes.js';
import { addDeclarators, addVariableName, parseTypeDeclaration, startsTypeDeclaration } from './declarations.js';
import { parseArguments, parseExpression, parseParenthesized } from './expressions.js';
import { Place, type Parser } from './parser.js';
import { parseSwitch } from './switches.js';
import { Token } from './tokens.js';
import { lengthOfSealing, parseModifiers, parseTypeArguments, parseUnannotatedType, tokenAfterType } from './types.js';

export function parseBlock(p: Parser, statement: (p: Parser) => Node | undefined = parseStatement): Node {
  const start = p.start();
  const mark = p.mark;
  p.expect(Token.OpenBrace);
  while (!p.skip(Token.CloseBrace)) p.add(statement(p));
  return p.close('block', start, mark);
}

/** A statement of a constructor's body, which may call another constructor. */
export function parseConstructorStatement(p: Parser): Node | undefined {
  const hasObject = p.at(Token.Name) && p.peek(1) === Token.Dot && p.peek(2) === Token.Super;
  const keyword = hasObject ? 2 : 0;
  const isCall = p.peek(keyword) === Token.This || p.peek(keyword) === Token.Super;
  if (!p.at(Token.Less) && !(isCall && p.peek(keyword + 1) === Token.OpenParen)) return parseStatement(p);
  const start = p.start();
  const mark = p.mark;
  if (hasObject) {
    p.add(p.takeName('object'));
    p.next();
  } else if (p.at(Token.Less)) parseTypeArguments(p);
  p.add(p.at(Token.This) || p.at(Token.Super) ? p.takeKeyword('constructor') : giveUp());
  p.add(parseArguments(p));
  p.expect(Token.Semicolon);
  return p.close('explicit_constructor_invocation', start, mark);
}

export function parseExpressionStatement(p: Parser): Node {
  const expression = parseExpression(p);
  p.expect(Token.Semicolon);
  return p.finish('expression_statement', expression.start, [expression]);
}

/** Undefined for a lone semicolon. */
export function parseStatement(p: Parser): Node | undefined {
  if (p.skip(Token.Semicolon)) return undefined;
  p.descend();
  const start = p.start();
  const mark = p.mark;
  const type = addCompoundParts(p);
  const statement = type === undefined ? parseSimpleStatement(p) : p.close(type, start, mark);
  p.ascend();
  return statement;
}

function startsVariable(p: Parser): boolean {
  return p.at(Token.Modifier) || p.at(Token.At) || tokenAfterType(p) === Token.Name;
}

function parseSimpleStatement(p: Parser): Node {
  const token = p.peek();
  if (token === Token.OpenBrace) return parseBlock(p);
  if (token === Token.If) return parseIf(p);
  if (token === Token.Switch) return parseSwitch(p);
  if (!startsVariable(p) && token !== Token.Static && !startsTypeDeclaration(p) && lengthOfSealing(p) === 0)
    return parseExpressionStatement(p);
  const start = p.start();
  const mark = p.mark;
  p.add(parseModifiers(p));
  if (startsTypeDeclaration(p)) return parseTypeDeclaration(p, start, mark);
  p.add(parseUnannotatedType(p), 'type');
  addDeclarators(p);
  return p.close('local_variable_declaration', start, mark);
}

/** Old code can have a variable or a method of this name. */
function isYield(p: Parser): boolean {
  if (!p.atWord('yield')) return false;
  const following = p.peek(1);
  if (following === Token.OpenParen) return p.peek(2) !== Token.CloseParen || p.peek(3) === Token.Arrow;
  if (following === Token.Step) return p.peek(2) !== Token.Semicolon;
  return following === Token.Sign || (following >= Token.Name && following <= Token.Primitive);
}

/** Reads a keyword, an expression unless it is left out, and the semicolon. */
function addValue(p: Parser, type: string): string {
  p.next();
  if (type !== 'return_statement' || !p.at(Token.Semicolon)) p.add(parseExpression(p));
  if (type === 'assert_statement' && p.skip(Token.Colon)) p.add(parseExpression(p));
  p.expect(Token.Semicolon);
  return type;
}

/** Reads the children of a statement that starts with a keyword or a label, and gives its type. */
function addCompoundParts(p: Parser): string | undefined {
  switch (p.peek()) {
    case Token.Name:
      if (p.peek(1) !== Token.Colon) return isYield(p) ? addValue(p, 'yield_statement') : undefined;
      p.add(p.takeName());
      p.next();
      p.add(parseStatement(p));
      return 'labeled_statement';
    case Token.Return:
      return addValue(p, 'return_statement');
    case Token.Throw:
      return addValue(p, 'throw_statement');
    case Token.Assert:
      return addValue(p, 'assert_statement');
    case Token.Jump:
      p.next();
      p.skip(Token.Name);
      p.expect(Token.Semicolon);
      return 'break_statement';
    case Token.While:
      p.next();
      p.add(parseParenthesized(p));
      p.add(parseStatement(p));
      return 'while_statement';
    case Token.Do:
      p.next();
      p.add(parseStatement(p));
      p.expect(Token.While);
      p.add(parseParenthesized(p));
      p.expect(Token.Semicolon);
      return 'do_statement';
    case Token.Synchronized:
      p.next();
      p.add(parseParenthesized(p));
      p.add(parseBlock(p));
      return 'synchronized_statement';
    case Token.For:
      return addForParts(p);
    case Token.Try:
      return addTryParts(p);
    default:
      return undefined;
  }
}

/** A chain of `else if` is read in a loop, since it can be longer than the stack is deep. */
function parseIf(p: Parser): Node {
  const chain: { start: number; children: Node[] }[] = [];
  let last: Node | undefined;
  for (;;) {
    const start = p.start();
    p.next();
    const condition = parseParenthesized(p);
    const consequence = parseStatement(p);
    chain.push({ start, children: consequence ? [condition, consequence] : [condition] });
    if (!p.skip(Token.Else)) break;
    if (p.at(Token.If)) continue;
    last = parseStatement(p);
    break;
  }
  for (let link = chain.pop(); link; link = chain.pop()) {
    if (last) link.children.push(inField('alternative', last));
    last = p.finish('if_statement', link.start, link.children);
  }
  return last!;
}

function addForParts(p: Parser): string {
  p.next();
  p.expect(Token.OpenParen);
  const { mark } = p;
  const start = p.start();
  let type = 'for_statement';
  if (startsVariable(p)) {
    p.add(parseModifiers(p));
    p.add(parseUnannotatedType(p), 'type');
    let place = p.place + Place.Next;
    while (p.kindAt(place) === Token.OpenBracket || p.kindAt(place) === Token.CloseBracket) place += Place.Next;
    if (p.kindAt(place) === Token.Colon) type = 'enhanced_for_statement';
    else {
      addDeclarators(p);
      p.add(p.close('local_variable_declaration', start, mark));
    }
  } else {
    if (!p.at(Token.Semicolon)) p.addEach(parseExpression);
    p.expect(Token.Semicolon);
  }
  if (type === 'for_statement') {
    if (!p.at(Token.Semicolon)) p.add(parseExpression(p));
    p.expect(Token.Semicolon);
    if (!p.at(Token.CloseParen)) p.addEach(parseExpression);
  } else {
    addVariableName(p);
    p.expect(Token.Colon);
    p.add(parseExpression(p), 'value');
  }
  p.expect(Token.CloseParen);
  p.add(parseStatement(p), 'body');
  return type;
}

function parseResource(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  if (startsVariable(p)) {
    p.add(parseModifiers(p));
    p.add(parseUnannotatedType(p), 'type');
    addVariableName(p);
    p.expect(Token.Assign);
    p.add(parseExpression(p), 'value');
  } else {
    const variable = parseExpression(p);
    p.add(variable.type === 'identifier' || variable.type === 'field_access' ? variable : giveUp());
  }
  return p.close('resource', start, mark);
}

function parseCatch(p: Parser): Node {
  const start = p.start();
  const mark = p.mark;
  p.next();
  p.expect(Token.OpenParen);
  parseModifiers(p);
  const first = p.start();
  p.addEach(parseUnannotatedType, Token.Pipe);
  p.add(p.close('catch_type', first, mark));
  addVariableName(p);
  const parameter = p.close('catch_formal_parameter', first, mark);
  p.expect(Token.CloseParen);
  return p.finish('catch_clause', start, [parameter, parseBlock(p)]);
}

function addTryParts(p: Parser): string {
  p.next();
  const hasResources = p.skip(Token.OpenParen);
  if (hasResources) {
    do p.add(parseResource(p));
    while (p.skip(Token.Semicolon) && !p.at(Token.CloseParen));
    p.expect(Token.CloseParen);
  }
  p.add(parseBlock(p));
  if (!hasResources && !p.at(Token.Catch) && !p.at(Token.Finally)) giveUp();
  while (p.at(Token.Catch)) p.add(parseCatch(p));
  if (p.skip(Token.Finally)) p.add(parseBlock(p));
  return hasResources ? 'try_with_resources_statement' : 'try_statement';
}
