/** Import statements. */
import { accept, advance, at, atWord, expect, finish, identifier, leaf, nextStart } from './cursor.js';
import { inField, NO_CHILDREN, type Node } from '../../common/direct-nodes.js';
import { Token } from './tokens.js';

export function parseImport(): Node {
  const start = advance();
  const names = [parseImported()];
  while (accept(Token.Comma)) names.push(parseImported());
  return finish('import_statement', start, names);
}

export function parseFromImport(): Node {
  const start = advance();
  const isFuture = atWord('__future__');
  if (isFuture) advance();
  const children = isFuture ? [] : [inField('module_name', parseModuleName())];
  expect(Token.Import);
  if (!isFuture && at(Token.Star)) children.push(leaf('wildcard_import', ''));
  else {
    const isBracketed = accept(Token.OpenParen);
    do children.push(parseImported());
    while (accept(Token.Comma) && !(isBracketed && at(Token.CloseParen)));
    if (isBracketed) expect(Token.CloseParen);
  }
  return finish(isFuture ? 'future_import_statement' : 'import_from_statement', start, children);
}

function parseModuleName(): Node {
  if (!atDots()) return parseDottedName();
  const start = nextStart();
  while (atDots()) advance();
  const prefix = finish('import_prefix', start, NO_CHILDREN);
  return finish('relative_import', start, at(Token.Name) ? [prefix, parseDottedName()] : [prefix]);
}

function atDots(): boolean {
  return at(Token.Dot) || at(Token.Ellipsis);
}

function parseImported(): Node {
  const name = inField('name', parseDottedName());
  return accept(Token.As) ? inField('name', finish('aliased_import', name.start, [name, identifier('alias')])) : name;
}

export function parseDottedName(): Node {
  const start = nextStart();
  const parts = [identifier('')];
  while (accept(Token.Dot)) parts.push(identifier(''));
  return finish('dotted_name', start, parts);
}
