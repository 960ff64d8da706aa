/**
 * Annotations and type parameters. In tree-sitter's trees, one that starts with `name[` is a `generic_type`, and so
 * are such types among its arguments and after its `|`. Any other is an ordinary expression.
 */
import { accept, advance, ascend, at, atWord, descend, expect, finish, identifier, peek } from './cursor.js';
import { Level, parseExpression } from './expressions.js';
import { wrap, type Node } from '../../common/direct-nodes.js';
import { giveUp, Token } from './tokens.js';

export function parseType(): Node {
  if (at(Token.Star) || at(Token.Power))
    return wrap(
      'type',
      finish('splat_type', advance(), [atReservedName() || atWord('type') ? giveUp() : identifier('')]),
    );
  if (!atGenericType()) return wrap('type', parseExpression(Level.Conditional));
  let type = parseGenericType();
  while (accept(Token.Dot)) type = wrap('type', finish('member_type', type.start, [type, identifier('')]));
  while (accept(Token.Pipe)) {
    const option = atGenericType() ? parseGenericType() : wrap('type', parseExpression(Level.BitOr));
    type = wrap('type', finish('union_type', type.start, [type, option]));
  }
  return type;
}

function atGenericType(): boolean {
  return at(Token.Name) && peek(1) === Token.OpenBracket && !atReservedName();
}

/** Tree-sitter takes these for names only in an ordinary expression. */
function atReservedName(): boolean {
  return atWord('match') || atWord('print') || atWord('exec');
}

function parseGenericType(): Node {
  const name = identifier('');
  return wrap('type', finish('generic_type', name.start, [name, parseTypeList()]));
}

/** The brackets of `dict[str, int]`, and of `def first[T: Base]`. */
export function parseTypeList(): Node {
  descend();
  const start = advance();
  const types = [parseBoundedType()];
  while (accept(Token.Comma) && !at(Token.CloseBracket)) types.push(parseBoundedType());
  expect(Token.CloseBracket);
  ascend();
  return finish('type_parameter', start, types);
}

function parseBoundedType(): Node {
  const isBounded = at(Token.Name) && peek(1) === Token.Colon;
  const type = parseType();
  if (!isBounded) return type;
  advance();
  return wrap('type', finish('constrained_type', type.start, [type, parseType()]));
}
