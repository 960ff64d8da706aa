/** Blocks and simple statements. */
import { parseFor, parseIf, parseSelect, parseSwitch } from './control-flow.js';
import { parseDeclaration } from './declarations.js';
import { parseExpression, parseExpressionList } from './expressions.js';
import { giveUp, inField, NO_CHILDREN, wrap, type Node } from '../../common/direct-nodes.js';
import type { Parser } from './parser.js';
import { Token } from './tokens.js';
import { isAllocator } from './type-or-value.js';

export function parseBlock(p: Parser): Node {
  const start = p.start;
  const inHeader = p.inHeader;
  p.inHeader = false;
  p.expect(Token.OpenBrace);
  const children = p.token === Token.CloseBrace ? NO_CHILDREN : [parseStatementList(p)];
  p.expect(Token.CloseBrace);
  p.inHeader = inHeader;
  return p.finish('block', start, children);
}

export function endsStatementList(token: Token): boolean {
  return token === Token.CloseBrace || token === Token.Case || token === Token.Default;
}

/** The list includes its last terminator. */
export function parseStatementList(p: Parser): Node {
  const start = p.start;
  const mark = p.mark;
  p.descend();
  do {
    p.add(parseStatement(p));
    if (!p.skipTerminator() && p.token !== Token.CloseBrace) giveUp();
  } while (!endsStatementList(p.token));
  p.ascend();
  return p.close('statement_list', start, mark);
}

function parseStatement(p: Parser): Node {
  const start = p.start;
  switch (p.token) {
    case Token.If:
      return parseIf(p);
    case Token.Return:
      p.next();
      return p.finish('return_statement', start, atEnd(p) ? NO_CHILDREN : [parseExpressionList(p, parseExpression(p))]);
    case Token.For:
      return parseFor(p);
    case Token.Var:
    case Token.Const:
    case Token.Type:
      return parseDeclaration(p);
    case Token.Switch:
      return parseSwitch(p);
    case Token.Select:
      return parseSelect(p);
    case Token.OpenBrace:
      return parseBlock(p);
    case Token.Defer:
      p.next();
      return p.finish('defer_statement', start, [parseExpression(p)]);
    case Token.Go:
      p.next();
      return p.finish('go_statement', start, [parseExpression(p)]);
    case Token.Break:
      return parseJump(p, 'break_statement');
    case Token.Continue:
      return parseJump(p, 'continue_statement');
    case Token.Goto:
      p.next();
      return p.finish('goto_statement', start, [p.takeName('label_name')]);
    case Token.Fallthrough:
      return p.take('fallthrough_statement');
    default: {
      const first = parseExpression(p);
      return p.at(Token.Colon) ? parseLabeled(p, first) : parseSimpleStatement(p, first, false);
    }
  }
}

function atEnd(p: Parser): boolean {
  return p.token === Token.LineEnd || p.token === Token.Semicolon || p.token === Token.CloseBrace;
}

function parseJump(p: Parser, type: string): Node {
  const start = p.start;
  p.next();
  return p.finish(type, start, atEnd(p) ? NO_CHILDREN : [p.takeName('label_name')]);
}

function parseLabeled(p: Parser, label: Node): Node {
  if (label.type !== 'identifier' || isAllocator(p, label)) giveUp();
  label.type = 'label_name';
  label.field = 'label';
  p.next();
  if (p.token === Token.CloseBrace) return p.finish('labeled_statement', label.start, [label]);
  p.descend();
  const statement = parseStatement(p);
  p.ascend();
  // Tree-sitter allows only one label at the end of a block.
  if (statement.type === 'labeled_statement' && statement.children.length === 1) giveUp();
  return p.finish('labeled_statement', label.start, [label, statement]);
}

/** `first` is the expression that the statement starts with. */
export function parseSimpleStatement(p: Parser, first: Node, allowsRange: boolean): Node {
  const start = first.start;
  switch (p.token) {
    case Token.Define:
    case Token.Assign:
    case Token.Comma:
    case Token.Update:
      return parseAssignment(p, inField('left', parseExpressionList(p, first)), allowsRange);
    case Token.Increment:
      p.next();
      return p.finish('inc_statement', start, [first]);
    case Token.Decrement:
      p.next();
      return p.finish('dec_statement', start, [first]);
    case Token.Arrow:
      p.next();
      return p.finish('send_statement', start, [inField('channel', first), inField('value', parseExpression(p))]);
    default:
      return wrap('expression_statement', first);
  }
}

function parseAssignment(p: Parser, left: Node, allowsRange: boolean): Node {
  const token = p.token;
  if (token !== Token.Define && token !== Token.Assign && token !== Token.Update) giveUp();
  const operator = inField('operator', p.take(p.spelling));
  if (allowsRange && token !== Token.Update && p.skip(Token.Range))
    return p.finish('range_clause', left.start, [left, inField('right', parseExpression(p))]);
  const right = inField('right', parseExpressionList(p, parseExpression(p)));
  return token === Token.Define
    ? p.finish('short_var_declaration', left.start, [left, right])
    : p.finish('assignment_statement', left.start, [left, operator, right]);
}
