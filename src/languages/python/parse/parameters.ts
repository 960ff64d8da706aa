/** The parameters of functions and lambdas. */
import { parseType } from './annotations.js';
import { accept, advance, at, expect, finish, identifier, leaf, nextStart, peek } from './cursor.js';
import { parseSingle } from './expressions.js';
import { inField, type Node } from '../../common/direct-nodes.js';
import { Token } from './tokens.js';

export function parseParameters(): Node {
  const start = expect(Token.OpenParen);
  const parameters = parseUntil(Token.CloseParen);
  expect(Token.CloseParen);
  return finish('parameters', start, parameters);
}

export function parseLambdaParameters(): Node {
  return finish('lambda_parameters', nextStart(), parseUntil(Token.Colon));
}

function parseUntil(closer: Token): Node[] {
  if (at(closer)) return [];
  const mayHaveTypes = closer !== Token.Colon;
  const parameters = [parseParameter(mayHaveTypes)];
  while (accept(Token.Comma) && !at(closer)) parameters.push(parseParameter(mayHaveTypes));
  return parameters;
}

function parseParameter(mayHaveType: boolean): Node {
  if (at(Token.Slash)) return leaf('positional_separator', '');
  if (at(Token.Star) && peek(1) === Token.Comma) return leaf('keyword_separator', '');
  const isSplat = at(Token.Star) || at(Token.Power);
  const name = isSplat
    ? finish(at(Token.Star) ? 'list_splat_pattern' : 'dictionary_splat_pattern', advance(), [identifier('')])
    : identifier('');
  const type = mayHaveType && accept(Token.Colon) ? inField('type', parseType()) : undefined;
  if (isSplat || !accept(Token.Assign))
    return type === undefined ? name : finish('typed_parameter', name.start, [name, type]);
  name.field = 'name';
  const value = inField('value', parseSingle());
  return type === undefined
    ? finish('default_parameter', name.start, [name, value])
    : finish('typed_default_parameter', name.start, [name, type, value]);
}
