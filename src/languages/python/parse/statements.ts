/** Blocks, and the statements that hold them. */
import { parseType, parseTypeList } from './annotations.js';
import { accept, advance, at, atWord, expect, finish, identifier, kind, nextStart, peek } from './cursor.js';
import { Level, parseExpression, parseExpressions, parseLoopTarget, parseNamed } from './expressions.js';
import { atMatch, parseMatch } from './match.js';
import { inField, wrap, type Node } from '../../common/direct-nodes.js';
import { parseParameters } from './parameters.js';
import { parseArguments } from './primaries.js';
import { parseSimpleStatements } from './simple-statements.js';
import { giveUp, Token } from './tokens.js';

/** Stops before `closer`. */
export function parseStatements(closer: Token): Node[] {
  const statements: Node[] = [];
  while (kind !== closer) {
    const compound = parseCompound();
    if (compound === undefined) parseSimpleStatements(statements);
    else statements.push(compound);
  }
  return statements;
}

function parseCompound(): Node | undefined {
  switch (kind) {
    case Token.Name:
      return atWord('match') && atMatch() ? parseMatch() : undefined;
    case Token.Def:
      return parseFunction(nextStart());
    case Token.Class:
      return parseClass();
    case Token.At:
      return parseDecorated();
    case Token.If:
      return parseIf();
    case Token.For:
      return parseFor(nextStart());
    case Token.While:
      return finish('while_statement', advance(), withElse([inField('condition', parseNamed()), parseBlock('body')]));
    case Token.Try:
      return parseTry();
    case Token.With:
      return parseWith(nextStart());
    case Token.Async: {
      const start = advance();
      return at(Token.For) ? parseFor(start) : at(Token.With) ? parseWith(start) : parseFunction(start);
    }
    default:
      return undefined;
  }
}

/** From the colon on. */
export function parseBlock(field: string): Node {
  expect(Token.Colon);
  let statements: Node[];
  if (accept(Token.Newline)) {
    expect(Token.Indent);
    statements = parseStatements(Token.Dedent);
    advance();
  } else parseSimpleStatements((statements = []));
  return inField(field, finish('block', statements[0]!.start, statements));
}

function parseFunction(start: number): Node {
  expect(Token.Def);
  const children = parseDefinedName();
  children.push(inField('parameters', parseParameters()));
  if (accept(Token.Arrow)) {
    children.push(inField('return_type', parseType()));
    // Tree-sitter reads `-> T: name[` as more of the type.
    if (peek(1) === Token.Name && peek(2) === Token.OpenBracket) giveUp();
  }
  children.push(parseBlock('body'));
  return finish('function_definition', start, children);
}

function parseClass(): Node {
  const start = advance();
  const children = parseDefinedName();
  if (at(Token.OpenParen)) {
    const bases = parseArguments();
    children.push(bases.type === 'argument_list' ? inField('superclasses', bases) : giveUp());
  }
  children.push(parseBlock('body'));
  return finish('class_definition', start, children);
}

function parseDefinedName(): Node[] {
  const name = identifier('name');
  return at(Token.OpenBracket) ? [name, inField('type_parameters', parseTypeList())] : [name];
}

function parseDecorated(): Node {
  const start = nextStart();
  const children: Node[] = [];
  while (at(Token.At)) {
    const decoratorStart = advance();
    const decorator = parseNamed();
    expect(Token.Newline);
    children.push(finish('decorator', decoratorStart, [decorator]));
  }
  const definition = at(Token.Class) ? parseClass() : parseFunction(at(Token.Async) ? advance() : nextStart());
  children.push(inField('definition', definition));
  return finish('decorated_definition', start, children);
}

function parseIf(): Node {
  const start = advance();
  const children = parseBranch();
  while (at(Token.Elif)) children.push(inField('alternative', finish('elif_clause', advance(), parseBranch())));
  return finish('if_statement', start, withElse(children));
}

function parseBranch(): Node[] {
  return [inField('condition', parseNamed()), parseBlock('consequence')];
}

function parseElse(): Node {
  return finish('else_clause', advance(), [parseBlock('body')]);
}

function withElse(children: Node[]): Node[] {
  if (at(Token.Else)) children.push(inField('alternative', parseElse()));
  return children;
}

function parseFor(start: number): Node {
  const children = [parseLoopTarget(), inField('right', parseExpressions(Level.Conditional)), parseBlock('body')];
  return finish('for_statement', start, withElse(children));
}

function parseTry(): Node {
  const start = advance();
  const children = [parseBlock('body')];
  while (at(Token.Except)) children.push(parseExcept());
  if (children.length > 1 && at(Token.Else)) children.push(parseElse());
  if (at(Token.Finally)) children.push(finish('finally_clause', advance(), [parseBlock('')]));
  return children.length > 1 ? finish('try_statement', start, children) : giveUp();
}

function parseExcept(): Node {
  const start = advance();
  if (at(Token.Colon)) return finish('except_clause', start, [parseBlock('')]);
  accept(Token.Star);
  return finish('except_clause', start, [inField('value', parseAliased()), parseBlock('')]);
}

/** An expression, and the `as target` that may follow it. */
function parseAliased(): Node {
  const value = parseNamed();
  if (!accept(Token.As)) return value;
  if (value.type === 'lambda' || value.type === 'named_expression') giveUp();
  const alias = inField('alias', wrap('as_pattern_target', parseExpression(Level.Power)));
  return finish('as_pattern', value.start, [value, alias]);
}

function parseWith(start: number): Node {
  advance();
  return finish('with_statement', start, [parseWithClause(), parseBlock('body')]);
}

function parseWithClause(): Node {
  const start = nextStart();
  const isBracketed = atBracketedItems();
  if (isBracketed) advance();
  const values = [parseAliased()];
  while (accept(Token.Comma) && !(isBracketed && at(Token.CloseParen))) values.push(parseAliased());
  const endsInComma = peek(-1) === Token.Comma;
  if (isBracketed) expect(Token.CloseParen);
  // The brackets of a lone item belong to its value.
  if (isBracketed && values.length === 1)
    return wrap('with_clause', toWithItem(finish(endsInComma ? 'tuple' : 'parenthesized_expression', start, values)));
  return finish('with_clause', start, values.map(toWithItem));
}

function toWithItem(value: Node): Node {
  return wrap('with_item', inField('value', value));
}

/** Whether a bracket here holds all the items of a `with`, rather than starting the first of them. */
function atBracketedItems(): boolean {
  if (!at(Token.OpenParen)) return false;
  let holdsItems = false;
  let distance = 1;
  for (let depth = 1; depth > 0; distance++) {
    const next = peek(distance);
    if (next === Token.Newline) giveUp();
    if (next >= Token.OpenParen && next <= Token.OpenBrace) depth++;
    else if (next >= Token.CloseParen && next <= Token.CloseBrace) depth--;
    else if (depth === 1 && (next === Token.Comma || next === Token.As)) holdsItems = true;
  }
  return holdsItems && peek(distance) === Token.Colon;
}
