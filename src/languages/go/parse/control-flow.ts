/** `if`, `for`, `switch` and `select`. */
import { parseExpression, parseExpressionList } from './expressions.js';
import { giveUp, inField, type Node } from '../../common/direct-nodes.js';
import type { Parser } from './parser.js';
import { endsStatementList, parseBlock, parseSimpleStatement, parseStatementList } from './statements.js';
import { Token } from './tokens.js';
import { parseType } from './types.js';

function parseHeaderStatement(p: Parser): Node {
  return parseSimpleStatement(p, parseExpression(p), false);
}

function expressionOf(statement: Node): Node {
  return statement.type === 'expression_statement' ? statement.children[0]! : giveUp();
}

export function parseIf(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  p.inHeader = true;
  let condition = parseExpression(p);
  if (p.token !== Token.OpenBrace) {
    p.addField('initializer', parseSimpleStatement(p, condition, false));
    p.expect(Token.Semicolon);
    condition = parseExpression(p);
  }
  p.inHeader = false;
  p.addField('condition', condition);
  p.addField('consequence', parseBlock(p));
  if (p.skip(Token.Else)) {
    p.descend();
    p.addField('alternative', p.token === Token.If ? parseIf(p) : parseBlock(p));
    p.ascend();
  }
  return p.close('if_statement', start, mark);
}

export function parseFor(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  p.inHeader = true;
  if (p.token !== Token.OpenBrace) p.add(parseLoopHeader(p));
  p.inHeader = false;
  p.addField('body', parseBlock(p));
  return p.close('for_statement', start, mark);
}

function parseLoopHeader(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  if (p.skip(Token.Range)) return p.finish('range_clause', start, [inField('right', parseExpression(p))]);
  if (!p.at(Token.Semicolon)) {
    const first = parseSimpleStatement(p, parseExpression(p), true);
    if (first.type === 'range_clause') return first;
    if (p.at(Token.OpenBrace)) return expressionOf(first);
    p.addField('initializer', first);
  }
  p.expect(Token.Semicolon);
  if (!p.at(Token.Semicolon)) p.addField('condition', parseExpression(p));
  p.expect(Token.Semicolon);
  if (!p.at(Token.OpenBrace)) p.addField('update', parseHeaderStatement(p));
  return p.close('for_clause', start, mark);
}

export function parseSwitch(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  p.inHeader = true;
  let subject = p.at(Token.OpenBrace) ? undefined : parseHeaderStatement(p);
  if (subject !== undefined && p.skip(Token.Semicolon)) {
    p.addField('initializer', subject);
    subject = p.at(Token.OpenBrace) ? undefined : parseHeaderStatement(p);
  }
  p.inHeader = false;
  if (subject !== undefined && addTypeGuard(p, subject)) {
    addClauses(p, 'type_case', addCaseTypes);
    return p.close('type_switch_statement', start, mark);
  }
  if (subject !== undefined) p.addField('value', expressionOf(subject));
  addClauses(p, 'expression_case', addCaseValues);
  return p.close('expression_switch_statement', start, mark);
}

/** Adds the parts of `x.(type)` or `v := x.(type)`, if that is what the subject is. */
function addTypeGuard(p: Parser, subject: Node): boolean {
  const declares = subject.type === 'short_var_declaration';
  if (!declares && subject.type !== 'expression_statement') return false;
  const values = declares ? subject.children[1]!.children : subject.children;
  if (values.length !== 1 || values[0]!.type !== 'type_guard') return false;
  p.unplaced--;
  if (declares) p.addField('alias', subject.children[0]!);
  p.addField('value', values[0]!.children[0]!);
  return true;
}

export function parseSelect(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.next();
  addClauses(p, 'communication_case', addCommunication);
  return p.close('select_statement', start, mark);
}

function addClauses(p: Parser, type: string, addHead: (p: Parser) => void): void {
  p.expect(Token.OpenBrace);
  while (!p.skip(Token.CloseBrace)) {
    const start = p.start;
    const mark = p.mark;
    const isCase = p.skip(Token.Case);
    if (isCase) addHead(p);
    else p.expect(Token.Default);
    p.expect(Token.Colon);
    if (!endsStatementList(p.token)) p.add(parseStatementList(p));
    p.add(p.close(isCase ? type : 'default_case', start, mark));
  }
}

function addCaseValues(p: Parser): void {
  p.addField('value', parseExpressionList(p, parseExpression(p)));
}

function addCaseTypes(p: Parser): void {
  p.addField('type', parseType(p));
  while (p.token === Token.Comma) {
    p.addField('type', p.take(','));
    p.addField('type', parseType(p));
  }
}

function addCommunication(p: Parser): void {
  const first = parseExpression(p);
  if (p.at(Token.Arrow)) return p.addField('communication', parseSimpleStatement(p, first, false));
  const mark = p.mark;
  if (p.at(Token.Colon)) p.addField('right', first);
  else {
    p.addField('left', parseExpressionList(p, first));
    if (!p.skip(Token.Define)) p.expect(Token.Assign);
    p.addField('right', parseExpression(p));
  }
  p.addField('communication', p.close('receive_statement', first.start, mark));
}
