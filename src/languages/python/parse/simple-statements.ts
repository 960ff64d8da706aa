/** The statements that hold no block. */
import { parseType } from './annotations.js';
import {
  accept,
  advance,
  ascend,
  atWord,
  descend,
  expect,
  finish,
  identifier,
  kind,
  leaf,
  peek,
  tokenText,
} from './cursor.js';
import {
  atExpression,
  isSingleTarget,
  Level,
  parseExpressions,
  parseSingle,
  parseValue,
  toTarget,
} from './expressions.js';
import { parseFromImport, parseImport } from './imports.js';
import { inField, NO_CHILDREN, wrap, type Node } from '../../common/direct-nodes.js';
import { giveUp, Token } from './tokens.js';

/** Adds the statements up to the end of the line. */
export function parseSimpleStatements(statements: Node[]): void {
  do statements.push(parseSimpleStatement());
  while (accept(Token.Semicolon) && kind !== Token.Newline);
  expect(Token.Newline);
}

function parseSimpleStatement(): Node {
  switch (kind) {
    case Token.Name:
      if (peek(1) === Token.Name && atWord('type')) return parseTypeAlias();
      // Python 2's `print >>file`.
      return peek(1) === Token.Shift && atWord('print') ? giveUp() : parseExpressionStatement();
    case Token.Return:
      return finish(
        'return_statement',
        advance(),
        atExpression() ? [parseExpressions(Level.Conditional)] : NO_CHILDREN,
      );
    case Token.Pass:
      return leaf('pass_statement', '');
    case Token.Break:
      return leaf('break_statement', '');
    case Token.Continue:
      return leaf('continue_statement', '');
    case Token.Import:
      return parseImport();
    case Token.From:
      return parseFromImport();
    case Token.Raise:
      return parseRaise();
    case Token.Assert:
      return parseAssert();
    case Token.Del:
      return finish('delete_statement', advance(), [parseExpressions(Level.BitOr)]);
    case Token.Global:
      return parseNames('global_statement');
    case Token.Nonlocal:
      return parseNames('nonlocal_statement');
    default:
      return parseExpressionStatement();
  }
}

function parseExpressionStatement(): Node {
  const first = parseValue();
  if (kind === Token.Assign) return wrap('expression_statement', parseAssignment(first));
  if (kind === Token.Colon || kind === Token.AugmentedAssign) {
    if (!isSingleTarget(first)) giveUp();
    inField('left', first);
    return wrap('expression_statement', kind === Token.Colon ? parseAnnotated(first) : parseAugmented(first));
  }
  return finish('expression_statement', first.start, first.type === 'expression_list' ? first.children : [first]);
}

function parseAssignment(left: Node): Node {
  descend();
  advance();
  const value = parseValue();
  const right = kind === Token.Assign ? parseAssignment(value) : value;
  ascend();
  return finish('assignment', left.start, [inField('left', toTarget(left)), inField('right', right)]);
}

function parseAnnotated(left: Node): Node {
  advance();
  const type = inField('type', parseType());
  const children = accept(Token.Assign) ? [left, type, inField('right', parseValue())] : [left, type];
  return finish('assignment', left.start, children);
}

function parseAugmented(left: Node): Node {
  const operator = leaf(tokenText(), 'operator');
  return finish('augmented_assignment', left.start, [left, operator, inField('right', parseValue())]);
}

function parseTypeAlias(): Node {
  const start = advance();
  if (peek(1) !== Token.Assign && peek(1) !== Token.OpenBracket) giveUp();
  const left = inField('left', parseType());
  expect(Token.Assign);
  return finish('type_alias_statement', start, [left, inField('right', parseType())]);
}

function parseRaise(): Node {
  const start = advance();
  if (!atExpression()) return finish('raise_statement', start, NO_CHILDREN);
  const error = parseSingle();
  return finish('raise_statement', start, accept(Token.From) ? [error, inField('cause', parseSingle())] : [error]);
}

function parseAssert(): Node {
  const start = advance();
  const condition = parseSingle();
  return finish('assert_statement', start, accept(Token.Comma) ? [condition, parseSingle()] : [condition]);
}

function parseNames(type: string): Node {
  const start = advance();
  const names = [identifier('')];
  while (accept(Token.Comma)) names.push(identifier(''));
  return finish(type, start, names);
}
